package dev.heddle.opt.scalar;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.util.HashMap;
import java.util.Map;

/**
 * Turns NVVM intrinsics that mean an ordinary operation into that, so that the folder sees through
 * libdevice, as in {@code powf(x, 5)}. The meaning depends on the function's denormal mode, so this
 * waits until the code is in the function that it will stay in.
 */
public final class PlainArithmetic {
  private static final String PREFIX = "llvm.nvvm.";

  private static final Map<String, Op> SAME =
      Map.of(
          "fabs", Op.FABS,
          "floor", Op.FLOOR,
          "ceil", Op.CEIL,
          "trunc", Op.FTRUNC,
          "round", Op.ROUND_EVEN,
          "fmin", Op.MINNUM,
          "fmax", Op.MAXNUM,
          "fma.rn", Op.FMA,
          "i2f.rn", Op.SITOFP,
          "ui2f.rn", Op.UITOFP);

  /** These forbid fusing or approximating, which only makes no difference for constants. */
  private static final Map<String, Op> SAME_FOR_CONSTANTS =
      Map.of("add.rn", Op.FADD, "mul.rn", Op.FMUL, "div.rn", Op.FDIV, "sqrt.rn", Op.SQRT);

  private final Body body;
  private final FoldingBuilder builder;

  /** By intrinsic: its name without prefix and type, or "" if its denormal mode is another. */
  private final Map<Intrinsic, String> stems = new HashMap<>();

  private PlainArithmetic(Body body) {
    this.body = body;
    builder = new FoldingBuilder(body);
  }

  public static boolean run(Body body) {
    if (!body.mayContain(Op.INTRINSIC)) {
      return false;
    }
    PlainArithmetic pass = new PlainArithmetic(body);
    boolean changed = false;
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        Type type = body.type(value);
        if (body.is(value, Op.INTRINSIC) && (type == Type.FLOAT || type == Type.DOUBLE)) {
          changed |= pass.convert(value);
        }
      }
    }
    return changed;
  }

  private boolean convert(int call) {
    String stem = stems.computeIfAbsent(body.payload(call, Intrinsic.class), this::stemOf);
    Op op = SAME.getOrDefault(stem, SAME_FOR_CONSTANTS.get(stem));
    // An ordinary fabs only clears a bit, even in a function that flushes.
    boolean flushes = body.type(call) == Type.FLOAT && body.function().hasAny(Attribute.FLUSH_F32);
    if (op == null || (op == Op.FABS && flushes)) {
      return false;
    }
    Object intrinsic = body.payload(call);
    body.setOp(call, op);
    body.setPayload(call, null);
    builder.before(call);
    int folded = builder.simplify(call);
    if (folded != NONE && body.isConstant(folded)) {
      body.replace(call, folded);
    } else if (!SAME.containsKey(stem)) {
      body.setOp(call, Op.INTRINSIC);
      body.setPayload(call, intrinsic);
      return false;
    }
    return true;
  }

  private String stemOf(Intrinsic intrinsic) {
    String name = intrinsic.name().substring(PREFIX.length());
    boolean isDouble = name.endsWith(".d") || name.endsWith(".f64");
    if (isDouble || name.endsWith(".f") || name.endsWith(".f32")) {
      name = name.substring(0, name.lastIndexOf('.'));
    }
    if (isDouble || !body.function().hasAny(Attribute.FLUSH_F32)) {
      return name;
    }
    return name.endsWith(".ftz") ? name.substring(0, name.lastIndexOf('.')) : "";
  }
}
