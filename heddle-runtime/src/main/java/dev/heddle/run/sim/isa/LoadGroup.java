package dev.heddle.run.sim.isa;

import static dev.heddle.run.sim.isa.LoopClass.call;
import static dev.heddle.run.sim.isa.LoopClass.callStatic;

import dev.heddle.run.sim.isa.LaneStep.Load;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Window;
import dev.heddle.run.sim.memory.Words;
import dev.heddle.run.sim.ptx.Space;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;

/**
 * Loads of a compiled loop at fixed distances from one address, as unrolling leaves them. The first
 * checks the bounds and the alignment for all.
 */
final class LoadGroup {
  private static final int MAX_DISTANCE = 1 << 24;

  private final LoopClass owner;
  private final CodeBuilder code;
  private final Load leader;
  private final Access access;
  private final boolean guarded;

  /** Whether the loads ask their region, since the memory may be the host's. */
  private final boolean peeks;

  /** Where the loads' bytes begin and end, counted from the leader's address. */
  private int low;

  private int high;

  // The JVM's variables: set before the loop, and then for each lane.
  private final int window;
  private final int words;
  private final int start;
  private final int firstIndex;
  private final int room;

  /** How many times the alignment the address lies after the start. */
  private final int steps;

  LoadGroup(
      LoopClass owner, CodeBuilder code, Load leader, boolean guarded, boolean hasMappedMemory) {
    this.owner = owner;
    this.code = code;
    this.leader = leader;
    this.guarded = guarded;
    access = leader.access();
    peeks = hasMappedMemory && (access.space() == Space.GLOBAL || access.space() == Space.GENERIC);
    high = access.site().bytes();
    window = code.allocateLocal(TypeKind.REFERENCE);
    words = code.allocateLocal(TypeKind.REFERENCE);
    start = code.allocateLocal(TypeKind.LONG);
    firstIndex = code.allocateLocal(TypeKind.LONG);
    room = code.allocateLocal(TypeKind.LONG);
    steps = code.allocateLocal(TypeKind.LONG);
  }

  /**
   * Takes in a later load, whose base register has the leader's value, if the check can cover it.
   */
  boolean admit(Load load) {
    Access other = load.access();
    long distance = distanceOf(load);
    boolean fits =
        other.space() == access.space()
            && access.pointer().mask() >>> (Integer.SIZE - 1) != 0
            && distance > -MAX_DISTANCE
            && distance < MAX_DISTANCE
            && other.alignment() <= access.alignment()
            && distance % other.alignment() == 0
            && !isCached(access)
            && !isCached(other);
    if (fits) {
      low = Math.min(low, (int) distance);
      high = Math.max(high, (int) distance + other.site().bytes());
    }
    return fits;
  }

  CompiledLoop.Reach reach() {
    return new CompiledLoop.Reach(access, low, high, guarded);
  }

  /** Emits the reading of the group's window, which has some place among the loop's. */
  void open(int place) {
    code.aload(LoopVariables.WINDOWS).loadConstant(place).aaload().astore(window);
    call(code.aload(window), Window.class, "words", int[].class).astore(words);
    call(code.aload(window), Window.class, "first", long.class).lstore(start);
    call(code.aload(window), Window.class, "count", long.class).lstore(room);
    call(code.aload(window), Window.class, "firstIndex", long.class).lstore(firstIndex);
  }

  /** Emits one of the loads for a lane, which goes to a label if the interpreter has to do it. */
  @SuppressWarnings("ReferenceEquality")
  void write(Load load, LoopVariables variables, Label giveUp) {
    if (load == leader) {
      check(variables, giveUp);
    }
    int distance = (int) distanceOf(load);
    for (int target : load.targets()) {
      read(distance, load.bytes());
      if (load.unused() != 0) {
        code.loadConstant(load.unused());
        callStatic(code, MemoryOps.class, "widen", long.class, long.class, int.class);
      }
      variables.pop(target);
      distance += load.bytes();
    }
  }

  /** Rotating takes a misaligned address's low bits to the top, so one comparison tests both. */
  private void check(LoopVariables variables, Label giveUp) {
    owner.push(code, access.pointer(), Access.Pointer.class);
    variables.push(access.pointer().slot());
    call(code, Access.Pointer.class, "from", long.class, long.class);
    code.lload(start).lsub().loadConstant(alignmentBits());
    callStatic(code, Long.class, "rotateRight", long.class, long.class, int.class).lstore(steps);
    code.lload(steps).lload(room);
    callStatic(code, Long.class, "compareUnsigned", int.class, long.class, long.class).ifge(giveUp);
    if (isCached(access)) {
      pushIndex(code.aload(window), 0).loadConstant(access.site().touched());
      call(code, Window.class, "markCached", boolean.class, long.class, int.class).ifeq(giveUp);
    }
  }

  private void read(int distance, int bytes) {
    if (peeks) {
      pushIndex(code.aload(window), distance).loadConstant(bytes);
      call(code, Window.class, "load", long.class, long.class, int.class);
    } else if (bytes < Integer.BYTES) {
      pushIndex(code.aload(words), distance).loadConstant(bytes);
      callStatic(code, Words.class, "part", long.class, int[].class, long.class, int.class);
    } else {
      code.aload(words).lload(steps).l2i().loadConstant(alignmentBits() - 2).ishl();
      code.lload(firstIndex).iconst_2().lushr().l2i().iadd();
      code.loadConstant(distance / Integer.BYTES).iadd();
      String width = bytes == Long.BYTES ? "pair" : "whole";
      callStatic(code, Words.class, width, long.class, int[].class, int.class);
    }
  }

  private CodeBuilder pushIndex(CodeBuilder builder, long distance) {
    builder.lload(steps).loadConstant(alignmentBits()).lshl().lload(firstIndex).ladd();
    return builder.loadConstant(distance).ladd();
  }

  private int alignmentBits() {
    return Integer.numberOfTrailingZeros(access.alignment());
  }

  private long distanceOf(Load load) {
    return load.access().pointer().offset() - access.pointer().offset();
  }

  private static boolean isCached(Access access) {
    return access.site().role() == Site.Role.NON_COHERENT;
  }
}
