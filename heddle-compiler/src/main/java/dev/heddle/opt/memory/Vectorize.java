package dev.heddle.opt.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Aliases;
import dev.heddle.analysis.Alignments;
import dev.heddle.analysis.Effects;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.AliasTags;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.StatedBits;
import dev.heddle.ir.Type;
import dev.heddle.opt.Costs;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntList;
import dev.heddle.util.LongIntMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Load and store vectorisation: joins a block's adjacent loads, and its adjacent stores, into
 * vector accesses. Loads move up to the first of their group and stores down to the last. It works
 * on a lowered body.
 *
 * <pre>
 *   x = load p, align 8   =>   x, y = load.v2 p
 *   y = load p + 4
 * </pre>
 */
public final class Vectorize {

  /** How many other accesses may stand within a group. */
  private static final int REACH = 128;

  private static final int TOUCHES_MEMORY =
      Effect.READS | Effect.WRITES | Effect.ORDERS | Effect.VOLATILE;

  private final Body body;
  private final Builder out;
  private final Aliases aliases;
  private final Alignments alignments;

  /** The block's instructions that touch memory, in order; none where one has moved away. */
  private final IntList events = new IntList();

  /** By event: how many earlier ones may end the thread. */
  private final IntList stopsBefore = new IntList();

  private final LongIntMap familyOf = new LongIntMap();

  /** Indices of events that have the same base, space and size. */
  private final List<IntList> families = new ArrayList<>();

  private @Nullable LongIntMap loadedPlaces;
  private boolean changed;

  private Vectorize(Body body) {
    this.body = body;
    out = new FoldingBuilder(body);
    aliases = Aliases.withinBlocks(body);
    alignments = new Alignments(aliases.origins());
  }

  public static boolean run(Body body) {
    if (!body.mayContain(Op.PTR_ADD)) {
      return false;
    }
    Vectorize pass = new Vectorize(body);
    body.setPhisComplete(true);
    for (int block = 0; block < body.blockCount(); block++) {
      if (pass.listEvents(block) > 1) {
        pass.joinAll(Op.STORE);
        pass.joinAll(Op.LOAD);
      }
    }
    body.setPhisComplete(false);
    return pass.changed;
  }

  private int listEvents(int block) {
    events.clear();
    stopsBefore.clear();
    int stops = 0;
    for (int value = body.first(block); value != body.last(block); value = body.next(value)) {
      if ((Effects.of(body, value) & TOUCHES_MEMORY) != 0) {
        events.add(value);
        stopsBefore.add(stops);
        stops += Effects.mayStop(body, value) ? 1 : 0;
      }
    }
    return events.size();
  }

  private void joinAll(Op kind) {
    familyOf.clear();
    families.clear();
    for (int index = 0; index < events.size(); index++) {
      int access = events.get(index);
      if (body.is(access, kind) && isJoinable(access)) {
        addToFamily(access, index);
      }
    }
    for (IntList family : families) {
      if (family.size() > 1) {
        joinFamily(family);
      }
    }
  }

  private boolean isJoinable(int access) {
    Type type = Addresses.accessedType(body, access);
    return Access.isPlain(body.immediate(access))
        && type.bits() >= 8
        && (type.isScalar() ? type.bits() <= 64 : type.bits() == 32)
        && offset(access) == (int) offset(access)
        && !isShortInSmallSlot(access);
  }

  /** ptxas indexes such an array in registers, but only if no access joins two of its elements. */
  private boolean isShortInSmallSlot(int access) {
    int slot = size(access) == Short.BYTES ? aliases.origins().of(body.operand(access, 0)) : NONE;
    return body.is(slot, Op.ALLOCA)
        && Access.slotSize(body.immediate(slot)) <= Costs.SHORT_ARRAY_BYTES;
  }

  private void addToFamily(int access, int index) {
    int pointer = body.operand(access, 0);
    AddressSpace space = body.type(pointer).space();
    long key = LongIntMap.key(Addresses.base(body, pointer), space.number() << 8 | size(access));
    if (familyOf.get(key) == 0) {
      families.add(new IntList(4));
      familyOf.put(key, families.size());
    }
    families.get(familyOf.get(key) - 1).add(index);
  }

  /** A family is cut where an address comes again, so that each part has every address once. */
  private void joinFamily(IntList family) {
    LongIntMap seen = new LongIntMap();
    int start = 0;
    for (int i = 0; i < family.size(); i++) {
      long offset = offset(events.get(family.get(i)));
      if (seen.get(offset) > start) {
        joinPart(family, start, i);
        start = i;
      }
      seen.put(offset, i + 1);
    }
    joinPart(family, start, family.size());
  }

  private void joinPart(IntList family, int start, int end) {
    long[] byOffset = new long[end - start];
    for (int i = start; i < end; i++) {
      byOffset[i - start] = LongIntMap.key((int) offset(events.get(family.get(i))), family.get(i));
    }
    Arrays.sort(byOffset);
    for (int first = 0; first < byOffset.length - 1; ) {
      first += joinWidest(byOffset, first);
    }
  }

  /** Joins the widest group that starts at an index, and returns how many accesses that took. */
  private int joinWidest(long[] byOffset, int first) {
    int size = size(events.get((int) byOffset[first]));
    int joined = joinAroundGaps(byOffset, first);
    if (joined > 0) {
      return joined;
    }
    for (int count = Access.WIDEST / size;
        count > 1 && WideAccess.exists(size, count);
        count /= 2) {
      int last = first + count - 1;
      if (last < byOffset.length
          && (byOffset[last] >> 32) - (byOffset[first] >> 32) == (count - 1L) * size) {
        int[] group = new int[count];
        for (int i = 0; i < count; i++) {
          group[i] = (int) byOffset[first + i];
        }
        if (isAligned(byOffset, first, count * size) && tryToJoin(group, count * size)) {
          return count;
        }
      }
    }
    return 1;
  }

  /**
   * Joins loads that fill most of an aligned group of the widest size, the first among them, and
   * returns how many. A GPU cannot fault on a part of such a group.
   */
  private int joinAroundGaps(long[] byOffset, int first) {
    int load = events.get((int) byOffset[first]);
    if (!body.is(load, Op.LOAD)
        || body.type(body.operand(load, 0)).space() != AddressSpace.GLOBAL) {
      return 0;
    }
    int size = size(load);
    int present = 0;
    for (int i = first; i < byOffset.length; i++) {
      long distance = (byOffset[i] >> 32) - (byOffset[first] >> 32);
      if (distance >= Access.WIDEST || distance % size != 0) {
        break;
      }
      present |= 1 << (int) (distance / size);
    }
    int count = Integer.bitCount(present);
    if (count * size < Costs.USED_BYTES_OF_WIDE_LOAD
        || count * size == Access.WIDEST
        || (size < Integer.BYTES && !mayReadGaps(load, present))) {
      return 0;
    }
    int[] group = new int[count];
    Arrays.setAll(group, i -> (int) byOffset[first + i]);
    return isAligned(byOffset, first, Access.WIDEST) && tryToJoin(group, Access.WIDEST) ? count : 0;
  }

  /**
   * The simulator ignores a word that nothing uses, but not a part of one. So such a gap must lie
   * between two loads, and have no writer or be what the thread reads on some other path.
   *
   * @param present a bit for each element from the given load's on
   */
  private boolean mayReadGaps(int load, int present) {
    int elements = Access.WIDEST / size(load);
    for (int i = 1; i < elements && !body.hasAll(load, Flag.INVARIANT); i++) {
      if ((present >> i & 1) == 0 && loadedPlaces().get(place(load, i * size(load))) == 0) {
        return false;
      }
    }
    return present >> (elements - 1) != 0;
  }

  private LongIntMap loadedPlaces() {
    if (loadedPlaces == null) {
      loadedPlaces = new LongIntMap();
      for (int value = 1; value < body.valueCount(); value++) {
        if (isPlainLoad(value)) {
          loadedPlaces.put(place(value, 0), 1);
        }
      }
    }
    return loadedPlaces;
  }

  private long place(int access, int further) {
    return LongIntMap.key(
        Addresses.base(body, body.operand(access, 0)), (int) offset(access) + further);
  }

  /**
   * Any access of the family that is aligned well enough proves it for those at a like distance,
   * unless the thread may end before it gets there.
   */
  private boolean isAligned(long[] byOffset, int first, int bytes) {
    long start = byOffset[first] >> 32;
    int stops = stopsBefore.get((int) byOffset[first]);
    for (int i = first; i >= 0 && i > first - REACH; i--) {
      int witness = events.get((int) byOffset[i]);
      boolean inStep = witness != NONE && (start - offset(witness)) % bytes == 0;
      if (inStep
          && body.alignment(witness) >= bytes
          && stopsBefore.get((int) byOffset[i]) <= stops) {
        return true;
      }
    }
    int pointer = body.operand(events.get((int) byOffset[first]), 0);
    alignments.raiseSlot(pointer, bytes);
    return alignments.of(pointer) >= bytes;
  }

  private boolean tryToJoin(int[] group, int bytes) {
    int earliest = group[0];
    int latest = group[0];
    for (int index : group) {
      earliest = Math.min(earliest, index);
      latest = Math.max(latest, index);
    }
    boolean loads = body.is(events.get(earliest), Op.LOAD);
    if (latest - earliest > REACH + group.length) {
      return false;
    }
    for (int index : group) {
      if (loads ? !canPass(index, earliest + 1, index) : !canPass(index, index + 1, latest)) {
        return false;
      }
    }
    join(group, loads ? earliest : latest, bytes);
    return true;
  }

  /** Whether an access may change places with each of the events in a range. */
  private boolean canPass(int index, int start, int end) {
    int access = events.get(index);
    boolean store = body.is(access, Op.STORE);
    for (int i = start; i < end; i++) {
      int other = events.get(i);
      if (other != NONE && (store || !isPlainLoad(other))) {
        if (Effects.mayStop(body, other)
            || aliases.mayWrite(other, access)
            || (store && aliases.mayRead(other, access))) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean isPlainLoad(int value) {
    return body.is(value, Op.LOAD) && Access.isPlain(body.immediate(value));
  }

  private void join(int[] group, int anchorIndex, int bytes) {
    int anchor = events.get(anchorIndex);
    int lowest = events.get(group[0]);
    out.before(anchor);
    int pointer = out.pointerAt(body.operand(anchor, 0), offset(lowest) - offset(anchor));
    WideAccess wide =
        new WideAccess(out, Addresses.accessedType(body, lowest), bytes / size(lowest));
    long hint = Access.STREAMING;
    AliasTags tags = AliasTags.of(body, lowest);
    int[] members = new int[group.length];
    for (int i = 0; i < group.length; i++) {
      members[i] = events.get(group[i]);
      events.set(group[i], NONE);
      hint &= body.immediate(members[i]);
      tags = AliasTags.common(tags, AliasTags.of(body, members[i]));
    }
    boolean loads = body.is(anchor, Op.LOAD);
    long access = Access.aligned(bytes) | hint;
    int whole =
        loads
            ? joinLoads(members, wide, pointer, access)
            : joinStores(members, wide, pointer, access);
    if (body.op(whole).form() == Op.Form.MEMORY) {
      body.setPayload(whole, tags);
    }
    events.set(anchorIndex, whole);
    changed = true;
  }

  private int joinLoads(int[] loads, WideAccess wide, int pointer, long access) {
    int flags = ~StatedBits.FLAGS;
    for (int load : loads) {
      flags &= body.flags(load);
    }
    int whole = out.load(wide.type(), pointer, access, flags);
    long start = offset(loads[0]);
    for (int load : loads) {
      out.before(load);
      int index = (int) (offset(load) - start) / size(load);
      body.replace(load, wide.extract(whole, index, body.type(load)));
    }
    return whole;
  }

  private int joinStores(int[] stores, WideAccess wide, int pointer, long access) {
    int[] values = new int[stores.length];
    for (int i = 0; i < stores.length; i++) {
      values[i] = body.operand(stores[i], 1);
    }
    int whole = out.store(pointer, wide.combine(values), access);
    for (int store : stores) {
      body.remove(store);
    }
    return whole;
  }

  private long offset(int access) {
    return Addresses.offset(body, body.operand(access, 0));
  }

  private int size(int access) {
    return (int) Addresses.accessedBytes(body, access);
  }
}
