package dev.heddle.fold;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.LaunchShape;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Op;

/**
 * A builder that folds constants and simplifies each instruction as it is added. It holds no
 * tables, so it costs nothing to make.
 */
public class FoldingBuilder extends Builder {
  /** What a rule builds is simplified in turn, to this depth, so no set of rules can loop. */
  private static final int DEPTH = 8;

  private final ArithmeticRules arithmetic = new ArithmeticRules(this);
  private final BitRules bits = new BitRules(this);
  private final FloatRules floats = new FloatRules(this);
  private final CastRules casts = new CastRules(this);
  private final CompareRules comparisons = new CompareRules(this);
  private final SelectRules selects = new SelectRules(this);
  private final ElementRules elements = new ElementRules(this);
  private final PointerRules pointers = new PointerRules(this);
  private int depth;

  public FoldingBuilder(Body body) {
    super(body);
  }

  @Override
  public int add(int instruction) {
    int simpler = simplify(instruction);
    if (simpler == NONE) {
      return place(instruction);
    }
    body().replace(instruction, simpler);
    return simpler;
  }

  /**
   * Another value that can stand for the instruction, built at the builder's point if need be, or
   * none. The instruction itself may have its operands put in their usual order.
   */
  public final int simplify(int instruction) {
    if (depth >= DEPTH) {
      return NONE;
    }
    depth++;
    int simpler = applyRules(instruction);
    depth--;
    return simpler == instruction ? NONE : simpler;
  }

  private int applyRules(int value) {
    Op op = body().op(value);
    return switch (op.form()) {
      case INT_UNARY, INT_BINARY, INT_COMMUTATIVE, INT_TERNARY -> integer(op, value);
      case FLOAT_UNARY, FLOAT_BINARY, FLOAT_COMMUTATIVE, FLOAT_TERNARY ->
          floats.simplify(op, value);
      case CAST -> casts.simplify(op, value);
      case MEMORY -> op == Op.LOAD ? pointers.load(value) : NONE;
      default ->
          switch (op) {
            case ICMP -> comparisons.integers(value);
            case FCMP -> floats.compare(value);
            case SELECT -> selects.select(value);
            case FREEZE -> selects.freeze(value);
            case PTR_ADD -> pointers.add(value);
            case INTRINSIC -> fixedResult(value);
            case BUILD, EXTRACT, INSERT, EXTRACT_LANE, INSERT_LANE -> elements.simplify(op, value);
            default -> NONE;
          };
    };
  }

  private int fixedResult(int call) {
    long result = LaunchShape.fixedResult(body().function(), body().payload(call, Intrinsic.class));
    return result < 0 ? NONE : body().constant(body().type(call), result);
  }

  /** Vectors are simplified once lowering has taken them apart. */
  private int integer(Op op, int value) {
    if (!arithmetic.isNarrowInteger(value)) {
      return arithmetic.simplifyWide(op, value);
    }
    int folded = arithmetic.foldConstants(op, value);
    if (folded != NONE || op.arity() == 1) {
      return folded;
    }
    int a = body().operand(value, 0);
    int b = body().operand(value, 1);
    return switch (op) {
      case AND, OR, XOR, SHL, LSHR, ASHR, FSHL, FSHR -> bits.simplify(op, value, a, b);
      default -> arithmetic.simplify(op, value, a, b);
    };
  }
}
