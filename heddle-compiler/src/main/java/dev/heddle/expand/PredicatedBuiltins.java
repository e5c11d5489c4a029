package dev.heddle.expand;

import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Values;

/**
 * The {@code llvm.vp} intrinsics, which end in a mask and a count of the lanes to work on. The
 * other lanes of a result are poison, so most of these simply work on every lane.
 */
final class PredicatedBuiltins {
  private static final String REDUCE = "reduce.";

  private final Builtins builtins;
  private final Builtin call;
  private final Builder b;

  PredicatedBuiltins(Builtins builtins, Builtin call) {
    this.builtins = builtins;
    this.call = call;
    b = call.b;
  }

  int expand(String name) {
    if (name.startsWith(REDUCE)) {
      Op op = VectorBuiltins.reducer(name.substring(REDUCE.length()));
      return op == null ? Builtin.UNKNOWN : reduce(op);
    }
    return switch (name) {
      case "select", "merge" ->
          b.select(enabled(0), call.expect("VbVVn").argument(1), call.argument(2));
      case "load", "gather" ->
          builtins.expand(
              "masked." + name, call.with(call.argument(0), enabled(1), b.body().undef(call.type)));
      case "store", "scatter" ->
          builtins.expand(
              "masked." + name, call.with(call.argument(0), call.argument(1), enabled(2)));
      case "udiv", "sdiv", "urem", "srem" -> {
        int one = b.constant(call.expect("IIIbn").type, 1);
        int divisor = b.select(enabled(2), call.argument(1), one);
        yield builtins.operation(name, call.with(call.argument(0), divisor));
      }
      default ->
          builtins.operation(
              name, call.with(Values.each(Math.max(call.count() - 2, 0), call::argument)));
    };
  }

  private int enabled(int maskIndex) {
    int mask = call.argument(maskIndex);
    Type type = call.typeOf(maskIndex);
    call.require(type.lane() == Type.I1 && call.typeOf(call.count() - 1).isInteger());
    int count = call.argument(call.count() - 1);
    return b.binary(Op.AND, mask, VectorBuiltins.firstLanes(b, type, count));
  }

  private int reduce(Op op) {
    call.expect(op.isIntArithmetic() ? "eeIbn" : "eeFbn");
    int enabled = enabled(2);
    int result = call.argument(0);
    for (int i = 0; i < call.typeOf(1).lanes(); i++) {
      int next = b.binary(op, result, Values.lane(b, call.argument(1), i), call.flags);
      result = b.select(Values.lane(b, enabled, i), next, result);
    }
    return result;
  }
}
