package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Control;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Type;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * Instructions that apply a function in each lane. The commonest have loops of their own instead,
 * in which the JVM inlines the function. A function must depend on its arguments alone.
 */
public final class Lanewise {
  public interface Ternary {
    long apply(long a, long b, long c);
  }

  interface Quaternary {
    long apply(long a, long b, long c, long d);
  }

  public interface Condition {
    boolean holds(long a, long b);

    /** Returns the outcome as 1 or 0. */
    default int bit(long a, long b) {
      return holds(a, b) ? 1 : 0;
    }
  }

  public interface Action {
    void perform(Warp warp, long[] registers, int lane);
  }

  public interface WarpAction {
    void perform(Warp warp, long[] registers, int lanes);
  }

  private Lanewise() {}

  public static Instruction unary(int target, int a, LongUnaryOperator function) {
    return new LaneStep(new LaneStep.Apply(target, function, List.of(a))) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = function.applyAsLong(r[a + lane]);
        }
      }
    };
  }

  public static Instruction binary(int target, int a, int b, LongBinaryOperator function) {
    return new LaneStep(new LaneStep.Apply(target, function, List.of(a, b))) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = function.applyAsLong(r[a + lane], r[b + lane]);
        }
      }
    };
  }

  public static Instruction ternary(int target, int a, int b, int c, Ternary function) {
    return new LaneStep(new LaneStep.Apply(target, function, List.of(a, b, c))) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = function.apply(r[a + lane], r[b + lane], r[c + lane]);
        }
      }
    };
  }

  static Instruction quaternary(int target, int a, int b, int c, int d, Quaternary function) {
    return new LaneStep(new LaneStep.Apply(target, function, List.of(a, b, c, d))) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = function.apply(r[a + lane], r[b + lane], r[c + lane], r[d + lane]);
        }
      }
    };
  }

  /** Sets a predicate to a condition on two values. */
  public static Instruction test(int target, int a, int b, Condition condition) {
    return new LaneStep(new LaneStep.Test(target, condition, a, b)) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        int values = 0;
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          values |= condition.bit(r[a + lane], r[b + lane]) << lane;
        }
        Lanes.setPredicate(r, target, lanes, values);
      }
    };
  }

  /** Sets a predicate to a bitwise function of two others. */
  public static Instruction logic(int target, int a, int b, LongBinaryOperator function) {
    return new LaneStep(new LaneStep.Logic(target, function, a, b)) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        Lanes.setPredicate(r, target, lanes, (int) function.applyAsLong(r[a], r[b]));
      }
    };
  }

  public static Instruction each(Action action) {
    return new Instruction() {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          action.perform(warp, r, Lanes.first(rest));
        }
      }
    };
  }

  /** Acts once for all the executing lanes. */
  public static Instruction once(WarpAction action) {
    return new Instruction() {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        action.perform(warp, r, lanes);
      }
    };
  }

  /** Acts once for all the executing lanes, and may move, stop or end them. */
  public static Instruction control(WarpAction action) {
    return new Control() {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        action.perform(warp, r, lanes);
      }
    };
  }

  /** Applies a function to both halves of a packed type, or else to the whole. */
  public static Ternary packed(Type type, Ternary element) {
    if (type.elements() == 1) {
      return element;
    }
    int half = type.elementBits();
    return (a, b, c) ->
        (element.apply(a, b, c) & mask(half))
            | (element.apply(a >>> half, b >>> half, c >>> half) << half);
  }

  /** Returns so many low bits, from 0 to 64. */
  public static long mask(int bits) {
    return bits == 0 ? 0 : -1L >>> (Long.SIZE - bits);
  }
}
