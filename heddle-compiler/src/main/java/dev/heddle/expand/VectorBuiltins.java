package dev.heddle.expand;

import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Values;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reductions of vectors, and the intrinsics that rearrange their lanes. */
final class VectorBuiltins {
  private static final String REDUCE = "vector.reduce.";
  private static final String INTERLEAVE = "vector.interleave";
  private static final String DEINTERLEAVE = "vector.deinterleave";

  private VectorBuiltins() {}

  static int expand(String name, Builtin call) {
    if (name.startsWith(REDUCE)) {
      Op op = reducer(name.substring(REDUCE.length()));
      return op == null ? Builtin.UNKNOWN : reduce(op, call);
    }
    Builder b = call.b;
    String current = name.replace("experimental.", "");
    if (current.startsWith(INTERLEAVE)) {
      return interleave(call, factor(current, INTERLEAVE));
    }
    if (current.startsWith(DEINTERLEAVE)) {
      return deinterleave(call.expect("*V"), factor(current, DEINTERLEAVE));
    }
    return switch (current) {
      case "vector.reverse" ->
          gather(call.expect("VV"), lane -> lane(call, call.type.lanes() - 1 - lane));
      case "vector.splice" -> splice(call.expect("VVVc"), call.b.body().signed(call.argument(2)));
      case "vector.splice.left" -> splice(call.expect("VVVc"), call.constant(2));
      case "vector.splice.right" ->
          splice(call.expect("VVVc"), call.type.lanes() - call.constant(2));
      case "vector.extract" -> extract(call.expect("*Vc"));
      case "vector.insert" -> insert(call.expect("VV*c"));

      case "vector.compress" -> compress(call.expect("VVbV"));
      case "cttz.elts" -> leadingZeroLanes(call.expect("nIc"));
      case "stepvector" -> steps(b, call.expect("I").type);
      case "get.active.lane.mask" -> activeLanes(call);
      default -> Builtin.UNKNOWN;
    };
  }

  static @Nullable Op reducer(String name) {
    return switch (name) {
      case "add" -> Op.ADD;
      case "mul" -> Op.MUL;
      case "and" -> Op.AND;
      case "or" -> Op.OR;
      case "xor" -> Op.XOR;
      case "smin" -> Op.SMIN;
      case "smax" -> Op.SMAX;
      case "umin" -> Op.UMIN;
      case "umax" -> Op.UMAX;
      case "fadd" -> Op.FADD;
      case "fmul" -> Op.FMUL;
      case "fmin" -> Op.MINNUM;
      case "fmax" -> Op.MAXNUM;
      case "fminimum" -> Op.MINIMUM;
      case "fmaximum" -> Op.MAXIMUM;
      default -> null;
    };
  }

  /** Sums and products of floats have a starting value, and go in order unless flags free them. */
  private static int reduce(Op op, Builtin call) {
    Builder b = call.b;
    boolean hasStart = op == Op.FADD || op == Op.FMUL;
    call.expect(hasStart ? "eeF" : op.isIntArithmetic() ? "eI" : "eF");
    int vector = call.argument(call.count() - 1);
    int[] lanes = Values.each(b.body().type(vector).lanes(), i -> Values.lane(b, vector, i));
    if (hasStart && (call.flags & Flag.REASSOC) == 0) {
      int result = call.argument(0);
      for (int lane : lanes) {
        result = b.binary(op, result, lane, call.flags);
      }
      return result;
    }
    for (int count = lanes.length; count > 1; count = (count + 1) / 2) {
      for (int i = 0; i < count / 2; i++) {
        lanes[i] = b.binary(op, lanes[i], lanes[i + (count + 1) / 2], call.flags);
      }
    }
    return hasStart ? b.binary(op, call.argument(0), lanes[0], call.flags) : lanes[0];
  }

  /** A lane of the arguments, counted through the first and on into the second. */
  private static int lane(Builtin call, long index) {
    int first = call.typeOf(0).lanes();
    int argument = index < first ? 0 : 1;
    long within = index - (long) argument * first;
    call.require(within >= 0 && within < call.typeOf(argument).count());
    return call.b.extract(call.argument(argument), within);
  }

  private static int gather(Builtin call, IntUnaryOperator lane) {
    call.require(call.type.isVector() && call.type.lane() == call.typeOf(0).lane());
    return Values.ofLanes(call.b, call.type, lane);
  }

  /** A negative start counts back from the end of the first vector. */
  private static int splice(Builtin call, long start) {
    long first = start < 0 ? start + call.type.lanes() : start;
    return gather(call, lane -> lane(call, first + lane));
  }

  private static int extract(Builtin call) {
    return gather(call, lane -> lane(call, call.constant(1) + lane));
  }

  private static int insert(Builtin call) {
    Type part = call.typeOf(1);
    call.require(part.isVector() && part.lane() == call.type.lane());
    return gather(
        call,
        lane -> {
          long within = lane - call.constant(2);
          return lane(
              call, within >= 0 && within < part.lanes() ? call.type.lanes() + within : lane);
        });
  }

  /** The digit that follows a prefix, or a negative number. */
  private static int factor(String name, String prefix) {
    return name.length() > prefix.length() ? Character.digit(name.charAt(prefix.length()), 10) : -1;
  }

  private static int interleave(Builtin call, int factor) {
    call.require(factor > 1 && call.type.count() == factor * call.typeOf(0).count());
    call.expect("*" + "V".repeat(factor));
    return gather(call, lane -> call.b.extract(call.argument(lane % factor), lane / factor));
  }

  private static int deinterleave(Builtin call, int factor) {
    call.require(factor > 1 && call.typeOf(0).lanes() % factor == 0);
    Type part = Type.vector(call.typeOf(0).lane(), call.typeOf(0).lanes() / factor);
    return call.results(
        Values.each(
            factor,
            i -> Values.ofLanes(call.b, part, lane -> lane(call, (long) lane * factor + i))));
  }

  /** Moves each enabled lane to the next free place, over the lanes of the last argument. */
  private static int compress(Builtin call) {
    Builder b = call.b;
    int result = call.argument(2);
    int free = b.i32(0);
    for (int i = 0; i < call.type.lanes(); i++) {
      int enabled = b.extract(call.argument(1), i);
      int filled =
          b.instruction(Op.INSERT_LANE, call.type, 0, 0, null, result, lane(call, i), free);
      result = b.select(enabled, filled, result);
      free = b.binary(Op.ADD, free, b.resize(enabled, Type.I32, false));
    }
    return result;
  }

  private static int leadingZeroLanes(Builtin call) {
    Builder b = call.b;
    int count = b.constant(call.type, call.typeOf(0).lanes());
    for (int i = call.typeOf(0).lanes() - 1; i >= 0; i--) {
      int isSet = b.compareWith(Condition.NE, lane(call, i), 0);
      count = b.select(isSet, b.constant(call.type, i), count);
    }
    return count;
  }

  private static int steps(Builder b, Type type) {
    return Values.ofLanes(b, type, lane -> b.constant(type.lane(), lane));
  }

  private static int activeLanes(Builtin call) {
    Builder b = call.expect("*II").b;
    call.require(call.typeOf(0).isInteger() && call.type.lane() == Type.I1);
    int limit = b.binary(Op.UMAX, call.argument(1), call.argument(0));
    return firstLanes(b, call.type, b.binary(Op.SUB, limit, call.argument(0)));
  }

  /** The mask whose first so many lanes are true. */
  static int firstLanes(Builder b, Type mask, int count) {
    int wide = b.resize(count, RegisterTypes.rounded(b.body().type(count).bits()), false);
    return Values.ofLanes(b, mask, lane -> b.compareWith(Condition.UGT, wide, lane));
  }
}
