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
import dev.heddle.ir.Op;
import dev.heddle.ir.StatedBits;
import dev.heddle.ir.Type;
import dev.heddle.opt.Costs;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import dev.heddle.util.IntList;
import dev.heddle.util.LongIntMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
  private final Target target;

  /** The block's instructions that touch memory, in order; none where one has moved away. */
  private final IntList events = new IntList();

  /** By event: how many earlier ones may end the thread. */
  private final IntList stopsBefore = new IntList();

  /** By event: how many bytes of later loads are read before it. */
  private final IntList earlyBytes = new IntList();

  private final LongIntMap familyOf = new LongIntMap();

  /** Indices of events that have the same base, space and size. */
  private final List<IntList> families = new ArrayList<>();

  private boolean changed;

  private Vectorize(Body body, Target target) {
    this.body = body;
    this.target = target;
    out = new FoldingBuilder(body);
    aliases = Aliases.withinBlocks(body);
    alignments = new Alignments(aliases.origins());
  }

  public static boolean run(Body body, Target target) {
    if (!body.mayContain(Op.PTR_ADD)) {
      return false;
    }
    Vectorize pass = new Vectorize(body, target);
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
    earlyBytes.clear();
    int stops = 0;
    for (int value = body.first(block); value != body.last(block); value = body.next(value)) {
      if ((Effects.of(body, value) & TOUCHES_MEMORY) != 0) {
        events.add(value);
        stopsBefore.add(stops);
        earlyBytes.add(0);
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
    for (int count = Access.WIDEST / size;
        count > 1 && WideAccess.exists(size, count);
        count /= 2) {
      int members = countWithin(byOffset, first, size, count * size);
      if (members == count || mayHaveGaps(byOffset, first, members, count * size)) {
        int[] group = new int[members];
        for (int i = 0; i < members; i++) {
          group[i] = (int) byOffset[first + i];
        }
        if (isAligned(byOffset, first, count * size) && tryToJoin(group, count * size)) {
          return members;
        }
      }
    }
    return 1;
  }

  /** How many accesses from an index on lie in step with it, and within so many bytes. */
  private static int countWithin(long[] byOffset, int first, int size, int bytes) {
    int end = first + 1;
    for (; end < byOffset.length; end++) {
      long distance = (byOffset[end] >> 32) - (byOffset[first] >> 32);
      if (distance >= bytes || distance % size != 0) {
        break;
      }
    }
    return end - first;
  }

  /**
   * A GPU cannot fault on a part of an aligned group, but checkers must know what is not meant to
   * be read. They see that nothing uses a whole word. A smaller gap takes a pragma, and must lie
   * inside the variable.
   */
  private boolean mayHaveGaps(long[] byOffset, int first, int members, int bytes) {
    int load = events.get((int) byOffset[first]);
    int size = size(load);
    if (members * size * 100 < bytes * Costs.USED_PERCENT_OF_WIDE_LOAD || !body.is(load, Op.LOAD)) {
      return false;
    }
    int pointer = body.operand(load, 0);
    int slot = aliases.origins().of(pointer);
    boolean inSlot =
        body.is(slot, Op.ALLOCA)
            && body.alignment(slot) >= bytes
            && Access.slotSize(body.immediate(slot)) % bytes == 0;
    if (!inSlot && body.type(pointer).space() != AddressSpace.GLOBAL) {
      return false;
    }
    long last = (byOffset[first + members - 1] >> 32) - (byOffset[first] >> 32);
    return size >= Integer.BYTES
        || (target.has(Feature.USED_BYTES_MASK) && (inSlot || last + size == bytes));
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
    if (latest - earliest > REACH + group.length || (loads && !hasRegistersFor(group, earliest))) {
      return false;
    }
    for (int index : group) {
      if (loads ? !canPass(index, earliest + 1, index) : !canPass(index, index + 1, latest)) {
        return false;
      }
    }
    if (loads) {
      countEarlyBytes(group, earliest, 1);
    }
    join(group, loads ? earliest : latest, bytes);
    return true;
  }

  /** A load from the chip's own memory is quick, so moving it far up only holds a register. */
  private boolean hasRegistersFor(int[] loads, int earliest) {
    int most = countEarlyBytes(loads, earliest, 1);
    countEarlyBytes(loads, earliest, -1);
    return most <= Costs.EARLY_LOAD_WORDS * Integer.BYTES;
  }

  /** Adds or takes away the loads over the events that they pass, and returns the highest sum. */
  private int countEarlyBytes(int[] loads, int earliest, int sign) {
    int first = events.get(earliest);
    AddressSpace space = body.type(body.operand(first, 0)).space();
    if (space == AddressSpace.GLOBAL || space == AddressSpace.GENERIC) {
      return 0;
    }
    int most = 0;
    for (int index : loads) {
      for (int i = earliest; i < index; i++) {
        earlyBytes.set(i, earlyBytes.get(i) + sign * size(first));
        most = Math.max(most, earlyBytes.get(i));
      }
    }
    return most;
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
    if (size(lowest) < Integer.BYTES && members.length * size(lowest) < bytes) {
      access = Access.withUsedBytes(access, usedBytes(members));
    }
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

  private int usedBytes(int[] loads) {
    int used = 0;
    for (int load : loads) {
      used |= ((1 << size(load)) - 1) << (int) (offset(load) - offset(loads[0]));
    }
    return used;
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
