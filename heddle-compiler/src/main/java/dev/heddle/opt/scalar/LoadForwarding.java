package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Aliases;
import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Loops;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.StatedBits;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;
import dev.heddle.util.LongIntMap;

/**
 * Gives a load the value of the last load or store of its address, if nothing between may write
 * there. Blocks must be visited in the dominator tree's preorder. Only a load that has such a
 * predecessor pays for a search.
 */
final class LoadForwarding {
  /** How many writers and blocks any search may pass. */
  private static final int BUDGET = 160;

  /** Longer searches share so many steps for each value, which keeps the pass linear. */
  private static final int RESERVE_PER_VALUE = 4;

  private static final int NO_WRITER = -1;

  private final Body body;
  private final Dominators dominators;
  private final Aliases aliases;
  private final LongIntMap lastAccessAt = new LongIntMap();
  private final IntTable shadowed;

  // Each block's writers as a list that runs backwards, made when a search first comes there.
  private final IntTable writerBefore;
  private final int[] lastWriter;
  private final IntList work = new IntList();

  /** By block: the number of the last search that came there. One load may start several. */
  private final int[] lastSearch;

  private int search;

  /** By access: the block of the last load that it served whole, and the writer before that. */
  private final IntTable servedIn = new IntTable(0);

  private final IntTable servedAfter = new IntTable(0);
  private int budget;
  private int reserve;

  LoadForwarding(Body body, Dominators dominators) {
    this.body = body;
    this.dominators = dominators;
    aliases = new Aliases(body);
    shadowed = new IntTable(body.valueCount());
    writerBefore = new IntTable(body.valueCount());
    lastWriter = new int[body.blockCount()];
    lastSearch = new int[body.blockCount()];
    reserve = (int) Math.min((long) RESERVE_PER_VALUE * body.valueCount(), 1 << 30);
  }

  /** Notes a load or store. Returns what a load must read, built before it, or none. */
  int visit(int access, Builder out) {
    int pointer = body.operand(access, 0);
    long offset = Addresses.offset(body, pointer);
    if (!Access.isPlain(body.immediate(access)) || offset != (int) offset) {
      return NONE;
    }
    int base = Addresses.base(body, pointer);
    long address = LongIntMap.key(base, (int) offset);
    int earlier = dominating(address, access);
    if (body.is(access, Op.LOAD)) {
      int known = earlier == NONE ? NONE : forward(earlier, 0, access, out);
      known = known == NONE ? fromWider(base, (int) offset, access, out) : known;
      if (known != NONE) {
        return known;
      }
    }
    if (earlier != NONE) {
      shadowed.set(access, earlier);
    }
    lastAccessAt.put(address, access);
    return NONE;
  }

  /** The last access at an address that dominates another, or none. */
  private int dominating(long address, int access) {
    int last = lastAccessAt.get(address);
    int earlier = last;
    while (earlier != NONE && !dominators.dominates(body.block(earlier), body.block(access))) {
      earlier = shadowed.get(earlier);
    }
    if (earlier != last) {
      shadowed.set(last, earlier); // The walk never returns to the blocks of those between.
    }
    return earlier;
  }

  /** Takes a byte or a half out of the word that holds it. */
  private int fromWider(int base, int offset, int load, Builder out) {
    int skipped = offset & (Integer.BYTES - 1);
    if (skipped == 0 || body.type(load).bits() >= Integer.SIZE) {
      return NONE;
    }
    int earlier = dominating(LongIntMap.key(base, offset - skipped), load);
    return earlier == NONE ? NONE : forward(earlier, skipped * Byte.SIZE, load, out);
  }

  /** The value of a load that starts so many bits into an earlier access, or none. */
  private int forward(int earlier, int skipped, int load, Builder out) {
    int known = body.is(earlier, Op.LOAD) ? earlier : body.operand(earlier, 1);
    Type from = body.type(known);
    Type to = body.type(load);
    if (!canConvert(from, to)
        || skipped + to.bits() > from.bits()
        || !isUnchangedSince(earlier, load)) {
      return NONE;
    }
    // The earlier load may make promises about its value only because nothing used it.
    int kept = from == to ? body.flags(load) : 0;
    body.setFlags(earlier, body.flags(earlier) & (kept | ~(Flag.NONZERO | StatedBits.FLAGS)));
    return convert(skipped == 0 ? known : out.binaryWith(Op.LSHR, known, skipped), to, out);
  }

  private boolean canConvert(Type from, Type to) {
    if (from.matches(to)) {
      return true;
    }
    boolean registers = from.isScalar() && to.isScalar() && from.bits() <= 64;
    boolean narrows = from.isInteger() && to.isInteger() && to.bits() < from.bits();
    return registers
        && to.bits() % 8 == 0
        && from.bits() % 8 == 0
        && (from.bits() == to.bits() || narrows);
  }

  private int convert(int known, Type to, Builder out) {
    Type from = body.type(known);
    if (from.matches(to)) {
      return known;
    }
    return from.bits() == to.bits() ? out.reinterpret(known, to) : out.cast(Op.TRUNC, known, to);
  }

  /** A search ends at the earlier access, or at a later load that it has served. */
  private boolean isUnchangedSince(int earlier, int load) {
    if (aliases.readsConstantMemory(load)) {
      return true;
    }
    int block = body.block(load);
    listWriters(body.block(earlier));
    listWriters(block);
    int home = body.block(earlier);
    int stop = body.is(earlier, Op.STORE) ? earlier : writerBefore.get(earlier);
    if (servedAfter.get(earlier) != NONE && dominators.dominates(servedIn.get(earlier), block)) {
      home = servedIn.get(earlier);
      stop = servedAfter.get(earlier);
    }
    budget = BUDGET + reserve;
    boolean unchanged = sparesAllPaths(load, home, stop);
    reserve = Math.clamp(budget, 0, reserve);
    if (unchanged && body.type(load).bits() == Addresses.accessedType(body, earlier).bits()) {
      servedIn.set(earlier, block);
      servedAfter.set(earlier, writerBefore.get(load));
    }
    return unchanged;
  }

  /** Searches back from a load to the writer {@code stop} of a block that dominates it. */
  private boolean sparesAllPaths(int load, int home, int stop) {
    int block = body.block(load);
    if (!spares(writerBefore.get(load), block == home ? stop : NO_WRITER, load)) {
      return false;
    }
    work.clear();
    search++;
    if (block != home) {
      addPredecessors(block);
    }
    boolean reloads = block != home && dominators.cfg().isCyclic() && isCheapToRepeat(load);
    while (!work.isEmpty()) {
      int current = work.pop();
      listWriters(current);
      if ((reloads && isInLoopBetween(current, home, block))
          || !spares(lastWriter[current], current == home ? stop : NO_WRITER, load)) {
        return false;
      }
      if (current != home) {
        addPredecessors(current);
      }
    }
    return budget > 0;
  }

  /**
   * An array on the stack is quick to read again, and would take many registers through a loop. A
   * pointer is still forwarded, since its origin tells its space.
   */
  private boolean isCheapToRepeat(int load) {
    return !body.type(load).isPointer()
        && body.is(aliases.origins().of(body.operand(load, 0)), Op.ALLOCA);
  }

  private boolean isInLoopBetween(int block, int from, int to) {
    Loops loops = dominators.loops();
    int loop = loops.loopOf(block);
    return !loops.contains(loop, from) && !loops.contains(loop, to);
  }

  private void addPredecessors(int block) {
    Cfg cfg = dominators.cfg();
    for (int i = 0; i < cfg.predecessorCount(block) && --budget > 0; i++) {
      int predecessor = cfg.predecessor(block, i);
      if (lastSearch[predecessor] != search) {
        lastSearch[predecessor] = search;
        work.add(predecessor);
      }
    }
  }

  /** Whether the writers from one back to another, without that, leave the load's memory alone. */
  private boolean spares(int latest, int stop, int load) {
    for (int writer = latest; writer != stop; writer = writerBefore.get(writer)) {
      if (--budget <= 0 || aliases.mayWrite(writer, load)) {
        return false;
      }
    }
    return true;
  }

  private void listWriters(int block) {
    if (lastWriter[block] != NONE) {
      return;
    }
    int latest = NO_WRITER;
    for (int value = body.first(block); value != NONE; value = body.next(value)) {
      int effects = Effects.of(body, value);
      if (effects != Effect.NONE) {
        writerBefore.set(value, latest);
        latest =
            (effects & (Effect.WRITES | Effect.ORDERS | Effect.VOLATILE)) != 0 ? value : latest;
      }
    }
    lastWriter[block] = latest;
  }
}
