package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.emit.ptx.ModuleContext;
import dev.heddle.emit.ptx.Suffix;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import dev.heddle.target.Settings;

/** The {@link Selector}'s rules for floats: fusion, and the precision that the options ask for. */
public final class FloatSelection {
  // The levels of -nvptx-prec-divf32 that flags can choose.
  private static final int APPROXIMATE = 0;
  private static final int EXACT = 2;

  /** The level that never flushes. */
  private static final int WITH_SUBNORMALS = 3;

  /** The most products that are regrouped to fuse. */
  private static final int LONGEST_SUM = 16;

  // By level.
  private static final String[] DIVISIONS = {"div.approx", "div.full", "div.rn", "div.rn"};
  private static final String[] RECIPROCALS = {"rcp.approx", "rcp.approx", "rcp.rn", "rcp.rn"};

  private final Selector select;
  private final Body body;
  private final ModuleContext module;
  private final Settings settings;

  private final boolean refines;

  FloatSelection(Selector select, ModuleContext module) {
    this.select = select;
    this.body = select.body();
    this.module = module;
    settings = module.settings();
    refines = body.function().hasAny(Attribute.ESTIMATED_ROOTS);
  }

  /** Whether an addition or multiplication may become part of an {@code fma}. */
  public static boolean mayContract(Body body, int value, Settings settings) {
    return switch (settings.contraction()) {
      case NEVER -> false;
      case WHERE_FLAGGED -> body.hasAll(value, Flag.CONTRACT);
      case ALWAYS -> true;
    };
  }

  /** a * b + c is {@code fma}. Of two products, the one with fewer users is the likelier to go. */
  int sum(int sum) {
    int a = body.operand(sum, 0);
    int b = body.operand(sum, 1);
    boolean subtracts = body.is(sum, Op.FSUB);
    if (!mayContract(body, sum, settings) || (subtracts && !canNegate(body.type(sum)))) {
      return NONE;
    }
    if (isFusable(a) && !(isFusable(b) && select.uses(b) < select.uses(a))) {
      return fuse(a, false, subtracts ? negate(b) : b);
    }
    if (isFusable(b)) {
      return fuse(b, subtracts, a);
    }
    if (isLoose(sum) && isSumOfProducts(b, LONGEST_SUM)) {
      return addOneByOne(sum, a, b);
    }
    return isLoose(sum) && !subtracts && isSumOfProducts(a, LONGEST_SUM)
        ? addOneByOne(sum, b, a)
        : NONE;
  }

  private boolean isSumOfProducts(int value, int length) {
    boolean adds = select.isSole(value, Op.FADD) || select.isSole(value, Op.FSUB);
    return adds
        && length > 0
        && isLoose(value)
        && mayContract(body, value, settings)
        && isFusable(body.operand(value, lastProduct(value)))
        && isProductOrSum(body.operand(value, 1 - lastProduct(value)), length - 1);
  }

  private boolean isProductOrSum(int value, int length) {
    return isFusable(value) || isSumOfProducts(value, length);
  }

  /** Which operand of a sum of products is added last. */
  private int lastProduct(int sum) {
    return body.is(sum, Op.FADD) && !isFusable(body.operand(sum, 1)) ? 0 : 1;
  }

  private boolean isLoose(int sum) {
    return body.hasAll(sum, Flag.REASSOC | Flag.NSZ);
  }

  /** {@code s + (a * b + c * d)} is {@code (s + a * b) + c * d}, in which every product fuses. */
  private int addOneByOne(int sum, int start, int products) {
    int flags = body.flags(sum) & body.flags(products) & ~(Flag.NNAN | Flag.NINF);
    int rest = body.operand(products, 1 - lastProduct(products));
    int first =
        isFusable(rest)
            ? select.binary(body.op(sum), start, rest, flags)
            : addOneByOne(sum, start, rest);
    Op last = body.op(sum) == body.op(products) ? Op.FADD : Op.FSUB;
    return select.binary(last, first, body.operand(products, lastProduct(products)), flags);
  }

  /** {@code max(a * b + c, 0)} on halves is {@code fma.relu}, which keeps a NaN. */
  int rectifiedSum(int maximum) {
    Type type = body.type(maximum);
    int sum = body.operand(maximum, 0);
    int bound = body.operand(maximum, 1);
    if (isZero(sum)) {
      sum = bound;
    } else if (!isZero(bound)) {
      return NONE;
    }
    boolean sameForNan =
        body.is(maximum, Op.MAXIMUM)
            || body.hasAll(maximum, Flag.NNAN)
            || body.hasAll(sum, Flag.NNAN);
    if (type.lane().bits() != 16
        || !sameForNan
        || !body.hasAll(maximum, Flag.NSZ)
        || !select.has(Feature.F16_MIN_MAX)) {
      return NONE;
    }
    boolean addsProduct =
        select.isSole(sum, Op.FADD)
            && (isFusable(body.operand(sum, 0)) || isFusable(body.operand(sum, 1)));
    int fused = select.isSole(sum, Op.FMA) ? sum : addsProduct ? sum(sum) : NONE;
    if (fused == NONE) {
      return NONE;
    }
    String name = "fma.rn.relu".concat(Suffix.floating(type));
    return select.machine(
        name, type, body.operand(fused, 0), body.operand(fused, 1), body.operand(fused, 2));
  }

  private boolean isZero(int value) {
    return body.is(value, Op.BUILD)
        ? body.isConstant(body.operand(value, 0), 0) && body.isConstant(body.operand(value, 1), 0)
        : body.is(value, Op.ZERO) || body.isConstant(value, 0);
  }

  int quotient(int division) {
    Type type = body.type(division);
    int dividend = body.operand(division, 0);
    int divisor = body.operand(division, 1);
    boolean reciprocal = body.isConstant(dividend, bitsOf(type, 1));
    String root = inverseOfRoot(division, divisor, reciprocal);
    if (!root.isEmpty()) {
      int estimate = select.machine(root, type, body.operand(divisor, 0));
      return reciprocal
          ? estimate
          : select.binary(Op.FMUL, dividend, estimate, body.flags(division));
    }
    int level = type == Type.FLOAT ? divisionLevel(division) : EXACT;
    String suffix = level == WITH_SUBNORMALS ? ".f32" : suffix(division);
    if (reciprocal || body.isConstant(dividend, bitsOf(type, -1))) {
      return select.machine(
          RECIPROCALS[level].concat(suffix), type, reciprocal ? divisor : negate(divisor));
    }
    return select.machine(DIVISIONS[level].concat(suffix), type, dividend, divisor);
  }

  int squareRoot(int root) {
    Type type = body.type(root);
    int operand = body.operand(root, 0);
    boolean loose = body.hasAll(root, Flag.AFN | Flag.NINF);
    if (loose && refines) {
      return refinedRoot(root, operand);
    }
    if (type == Type.DOUBLE && loose && settings.sqrtPrecision() == 0) {
      int estimate = select.machine(reciprocalRoot(root), type, operand);
      return select.machine("rcp.approx.ftz.f64", type, estimate);
    }
    String name = type == Type.FLOAT && isApproximate(root) ? "sqrt.approx" : "sqrt.rn";
    return select.machine(name.concat(suffix(root)), type, operand);
  }

  /** Two floats are rounded and packed at once, the upper lane first. */
  int narrowing(int conversion) {
    Type type = body.type(conversion);
    if (!type.isVector()) {
      return NONE;
    }
    int pair = body.operand(conversion, 0);
    String name = type.lane() == Type.HALF ? "cvt.rn.f16x2.f32" : "cvt.rn.bf16x2.f32";
    return select.machine(name, type, select.extract(pair, 1), select.extract(pair, 0));
  }

  /** A predicate chooses between two constants. */
  int fromInteger(int conversion) {
    int predicate = body.operand(conversion, 0);
    if (body.type(predicate) != Type.I1) {
      return NONE;
    }
    Type type = body.type(conversion);
    int one = body.constant(type, bitsOf(type, body.is(conversion, Op.SITOFP) ? -1 : 1));
    return select.select(predicate, one, body.zero(type));
  }

  /** The {@code rsqrt} that may stand for dividing by a square root, or "". */
  private String inverseOfRoot(int division, int divisor, boolean reciprocal) {
    if (body.payload(divisor) instanceof Intrinsic intrinsic && reciprocal) {
      String name = intrinsic.flushes() ? "rsqrt.approx.ftz.f32" : "rsqrt.approx.f32";
      return intrinsic.operation(Intrinsic.Likeness.APPROXIMATE) == Op.SQRT ? name : "";
    }
    if (!body.is(divisor, Op.SQRT)) {
      return "";
    }
    Type type = body.type(division);
    boolean asked = (refines || settings.sqrtPrecision() == 0) && body.hasAll(division, Flag.ARCP);
    boolean implied = reciprocal && type == Type.FLOAT && isApproximate(divisor);
    return asked || implied ? reciprocalRoot(division) : "";
  }

  private int divisionLevel(int division) {
    if (settings.divisionPrecision() != Settings.UNSET) {
      return settings.divisionPrecision();
    }
    return body.hasAll(division, Flag.AFN) ? APPROXIMATE : EXACT;
  }

  private boolean isApproximate(int root) {
    int precision = settings.sqrtPrecision();
    return precision == Settings.UNSET ? body.hasAll(root, Flag.AFN) : precision == 0;
  }

  /** One step of Newton's method from x * rsqrt(x), which for a zero would be NaN. */
  private int refinedRoot(int value, int x) {
    Type type = body.type(x);
    int inverse = select.machine(reciprocalRoot(value), type, x);
    int root = select.binary(Op.FMUL, x, inverse);
    int error = select.ternary(Op.FMA, negate(root), root, x, 0);
    int half = body.constant(type, bitsOf(type, 1) - (1L << type.fractionBits()));
    int refined = select.ternary(Op.FMA, error, select.binary(Op.FMUL, inverse, half), root, 0);
    return select.select(select.compareWith(Condition.FOEQ, x, 0), x, refined);
  }

  private String reciprocalRoot(int value) {
    return "rsqrt.approx".concat(suffix(value));
  }

  private String suffix(int value) {
    Type type = body.type(value);
    return Suffix.flush(body, value, type).concat(Suffix.floating(type));
  }

  private boolean isFusable(int value) {
    return body.is(value, Op.FMUL)
        && body.block(value) == select.block()
        && mayContract(body, value, settings);
  }

  private int fuse(int product, boolean negated, int addend) {
    int a = body.operand(product, 0);
    int b = body.operand(product, 1);
    return select.ternary(Op.FMA, a, negated ? negate(b) : b, addend, 0);
  }

  private boolean canNegate(Type type) {
    return type.lane() == Type.HALF
        ? module.target().has(Feature.F16_NEG)
        : type.lane() == Type.BFLOAT || type.isScalar();
  }

  private int negate(int value) {
    Type type = body.type(value);
    if (body.isConstant(value)) {
      return body.constant(type, body.immediate(value) ^ (1L << (type.bits() - 1)));
    }
    return body.is(value, Op.FNEG) ? body.operand(value, 0) : select.unary(Op.FNEG, value);
  }

  /** The bits of 1 or -1. */
  private static long bitsOf(Type type, int sign) {
    long one = (type.mask() >>> 2) & (-1L << type.fractionBits());
    return sign < 0 ? one | 1L << (type.bits() - 1) : one;
  }
}
