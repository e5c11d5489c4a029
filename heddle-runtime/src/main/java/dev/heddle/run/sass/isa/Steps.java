package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.isa.MoveOps;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Warp;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * Builds one instruction from the machine's simple steps. Each takes slots and returns the slot of
 * its result, so a decoder reads like the formula that it computes. Constants are folded.
 */
final class Steps {
  private static final int NO_SLOT = -1;

  private final RegisterFile file;
  private final List<Instruction> steps = new ArrayList<>();
  private int temporaries;

  // The latest step, kept so that it can be made to write straight into a register.
  private int latestResult = NO_SLOT;
  private IntFunction<Instruction> latest = _ -> Instruction.sequence(List.of());

  Steps(RegisterFile file) {
    this.file = file;
  }

  /** Returns the 32 bits of a register as an unsigned number. */
  static long unsigned(long word) {
    return word & 0xffff_ffffL;
  }

  /** Returns the 32 bits of a register as a signed or unsigned number. */
  static long extend(long word, boolean signed) {
    return signed ? (int) word : unsigned(word);
  }

  static long join(long low, long high) {
    return unsigned(low) | (high << Integer.SIZE);
  }

  int constant(long value) {
    return file.constant(value);
  }

  boolean isZero(int slot) {
    return file.constantAt(slot).equals(OptionalLong.of(0));
  }

  int map(int a, LongUnaryOperator function) {
    OptionalLong known = file.constantAt(a);
    return known.isPresent()
        ? constant(function.applyAsLong(known.getAsLong()))
        : compute(target -> Lanewise.unary(target, a, function));
  }

  int map(int a, int b, LongBinaryOperator function) {
    OptionalLong x = file.constantAt(a);
    OptionalLong y = file.constantAt(b);
    return x.isPresent() && y.isPresent()
        ? constant(function.applyAsLong(x.getAsLong(), y.getAsLong()))
        : compute(target -> Lanewise.binary(target, a, b, function));
  }

  int map(int a, int b, int c, Lanewise.Ternary function) {
    OptionalLong x = file.constantAt(a);
    OptionalLong y = file.constantAt(b);
    OptionalLong z = file.constantAt(c);
    return x.isPresent() && y.isPresent() && z.isPresent()
        ? constant(function.apply(x.getAsLong(), y.getAsLong(), z.getAsLong()))
        : compute(target -> Lanewise.ternary(target, a, b, c, function));
  }

  /** Returns a predicate. */
  int test(int a, int b, Lanewise.Condition condition) {
    return compute(target -> Lanewise.test(target, a, b, condition));
  }

  /** Returns a bitwise function of two predicates. */
  int logic(int a, int b, LongBinaryOperator function) {
    return compute(target -> Lanewise.logic(target, a, b, function));
  }

  int not(int predicate) {
    return switch (predicate) {
      case Instruction.ALWAYS -> RegisterFile.NEVER;
      case RegisterFile.NEVER -> Instruction.ALWAYS;
      default -> logic(predicate, predicate, (p, _) -> ~p);
    };
  }

  int select(int predicate, int yes, int no) {
    return switch (predicate) {
      case Instruction.ALWAYS -> yes;
      case RegisterFile.NEVER -> no;
      default -> compute(target -> MoveOps.select(target, yes, no, predicate));
    };
  }

  /** Returns 1 where a predicate holds, and 0 elsewhere. */
  int bit(int predicate) {
    return select(predicate, constant(1), constant(0));
  }

  /** Returns a value that a function finds for each lane. */
  int ofLane(LaneFunction function) {
    return compute(target ->
        Lanewise.each((warp, r, lane) -> r[target + lane] = function.apply(warp, r, lane)));
  }

  int temporary() {
    return file.temporary(temporaries++);
  }

  void add(Instruction step) {
    steps.add(step);
    latestResult = NO_SLOT;
  }

  /** Adds a step that acts once for all the executing lanes. */
  void run(Lanewise.WarpAction action) {
    add(Lanewise.once(action));
  }

  /** Writes a value to a slot. Later steps must not read the value. */
  void assign(int target, int value) {
    if (!redirect(target, value)) {
      add(Lanewise.unary(target, value, bits -> bits));
    }
  }

  /** Does as {@link #assign} does, for a predicate. */
  void assignPredicate(int target, int value) {
    if (!redirect(target, value)) {
      add(Lanewise.logic(target, value, value, (p, _) -> p));
    }
  }

  Instruction finish() {
    return Instruction.sequence(steps);
  }

  private int compute(IntFunction<Instruction> step) {
    latest = step;
    latestResult = temporary();
    steps.add(step.apply(latestResult));
    return latestResult;
  }

  private boolean redirect(int target, int value) {
    if (value != latestResult) {
      return false;
    }
    steps.removeLast();
    add(latest.apply(target));
    return true;
  }

  /** Finds one lane's value. */
  interface LaneFunction {
    long apply(Warp warp, long[] registers, int lane);
  }
}
