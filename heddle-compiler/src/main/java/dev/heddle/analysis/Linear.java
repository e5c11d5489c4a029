package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Match;
import dev.heddle.ir.Op;

/**
 * Sees an integer or an address as {@code base + scale * index + constant}, in the arithmetic of
 * its own width. A narrower index is widened first, and only what {@link #isExact cannot wrap} is
 * taken out from under the extension.
 *
 * <pre>
 *   k = add nsw i32 i, 1
 *   q = getelementptr p, (sext k) * 4   =>   p + 4 * sext(i) + 4
 * </pre>
 */
public final class Linear extends Match {
  /** The folder merges constants, so a longer chain does not last. */
  private static final int STEPS = 8;

  /** How a number reaches the width in which it is used. */
  public enum Widening {
    /** It has that width, so that wrapping does no harm. */
    NONE(0),
    SIGNED(Flag.NSW),
    UNSIGNED(Flag.NUW),
    /** Signed, and known not to be negative. Only {@link Linear#ofOperands} gives it. */
    NON_NEGATIVE(Flag.NSW);

    private final int flag;

    Widening(int flag) {
      this.flag = flag;
    }

    /** The {@link Flag} by which arithmetic promises that it may be widened in this way. */
    public int flag() {
      return flag;
    }

    public boolean isSigned() {
      return flag == Flag.NSW;
    }
  }

  /**
   * A value's linear form.
   *
   * @param base a pointer, or none in the form of an integer
   * @param index none if nothing but the base varies
   */
  public record Form(int base, long scale, int index, Widening widening, long constant) {}

  public Linear(Body body) {
    super(body);
  }

  /** The form of a scalar of up to 64 bits. Any further run-time offsets stay in the base. */
  public Form of(int value) {
    if (!body.type(value).isPointer()) {
      return scaled(NONE, value, 0);
    }
    int sum = variablePart(value, Widening.NONE);
    long constant = constantPart(value, Widening.NONE);
    if (!body.is(sum, Op.PTR_ADD)) {
      return new Form(sum, 0, NONE, Widening.NONE, constant);
    }
    constant += constantPart(left(sum), Widening.NONE);
    return scaled(variablePart(left(sum), Widening.NONE), right(sum), constant);
  }

  /** Whether the widened value is its widened first operand plus a constant. */
  public boolean addsConstant(int value, Widening widening) {
    Op op = body.op(value);
    return (op == Op.ADD || op == Op.PTR_ADD || op == Op.OR)
        && body.isConstant(right(value))
        && isExact(value, widening);
  }

  /** The x of {@code x + constant}, and any other value itself. */
  public int variablePart(int value, Widening widening) {
    return addsConstant(value, widening) ? left(value) : value;
  }

  /** What the widened value has beyond its widened {@link #variablePart}. */
  public long constantPart(int value, Widening widening) {
    return addsConstant(value, widening) ? number(right(value), widening) : 0;
  }

  /** The x of {@code x + c1 + c2}, since the folder may keep two such sums apart. */
  public int root(int value) {
    return variablePart(variablePart(value, Widening.NONE), Widening.NONE);
  }

  /** What the value has beyond its {@link #root}. */
  public long beyondRoot(int value) {
    int inner = variablePart(value, Widening.NONE);
    return constantPart(value, Widening.NONE) + constantPart(inner, Widening.NONE);
  }

  /** What a multiplication or left shift by a constant multiplies by; 0 for any other value. */
  public long factor(int value, Widening widening) {
    if (isWithConstant(value, Op.MUL)) {
      return number(right(value), widening);
    }
    // A longer shift makes no factor that a 32-bit multiplication could take.
    boolean shifts =
        isWithConstant(value, Op.SHL) && Long.compareUnsigned(constantOf(value), 31) < 0;
    return shifts ? 1L << constantOf(value) : 0;
  }

  /** A constant, widened. */
  public long number(int constant, Widening widening) {
    return widening == Widening.UNSIGNED ? body.immediate(constant) : body.signed(constant);
  }

  /**
   * Whether a sum, difference or product, once widened, is the same operation on its widened
   * operands. An {@code or} counts as a sum where it is one.
   */
  public boolean isExact(int value, Widening widening) {
    Op op = body.op(value);
    if (op == Op.OR) {
      return KnownBits.isDisjoint(body, value);
    }
    if (body.hasAll(value, widening.flag)) {
      return true;
    }
    // No flag says so, but small numbers cannot wrap, and nor can a sum without carries.
    if (op == Op.ADD) {
      return (KnownBits.isNonNegative(body, left(value))
              && (widening == Widening.UNSIGNED || KnownBits.isNonNegative(body, value))
              && KnownBits.isNonNegative(body, right(value)))
          || (body.isConstant(right(value)) && KnownBits.isDisjoint(body, value));
    }
    long factor = factor(value, widening);
    long largest = body.type(value).mask() >>> 1;
    return factor > 0
        && Long.compareUnsigned(KnownBits.possibleOnes(body, left(value)), largest / factor) <= 0;
  }

  /** Whether the widened value is a sum, difference, product or extension of widened operands. */
  public boolean distributes(int value, Widening widening) {
    return switch (body.op(value)) {
      case PTR_ADD -> true;
      case SEXT, ZEXT -> widening == Widening.NONE && isExtendedWord(value);
      case SUB, OR -> isExact(value, widening);
      case ADD, MUL -> onlyGrows(value, widening) || isExact(value, widening);
      case SHL ->
          factor(value, widening) != 0 && (onlyGrows(value, widening) || isExact(value, widening));
      default -> false;
    };
  }

  /** How the operands of a value that {@link #distributes} are widened. */
  public Widening ofOperands(int value, Widening widening) {
    if (body.is(value, Op.ZEXT)) {
      return body.hasAll(value, Flag.NNEG) ? Widening.NON_NEGATIVE : Widening.UNSIGNED;
    }
    if (body.is(value, Op.SEXT)) {
      return Widening.SIGNED;
    }
    boolean keepsSign =
        body.is(value, Op.OR)
            || (onlyGrows(value, widening)
                && (body.is(value, Op.ADD) || factor(value, widening) > 0));
    return widening == Widening.NON_NEGATIVE && !keepsSign ? Widening.SIGNED : widening;
  }

  /** What ends below the sign bit, and did not wrap as an unsigned number, never reached it. */
  private boolean onlyGrows(int value, Widening widening) {
    return widening == Widening.NON_NEGATIVE && body.hasAll(value, Flag.NUW);
  }

  private Form scaled(int base, int offset, long outer) {
    int index = offset;
    Widening widening = Widening.NONE;
    long scale = 1;
    long constant = outer;
    for (int step = 0; step < STEPS; step++, index = left(index)) {
      if (body.isConstant(index)) {
        return new Form(base, 0, NONE, Widening.NONE, constant + scale * number(index, widening));
      } else if (addsConstant(index, widening)) {
        constant += scale * number(right(index), widening);
      } else if (factor(index, widening) != 0 && isExact(index, widening)) {
        scale *= factor(index, widening);
      } else if (widening == Widening.NONE && isExtension(index)) {
        widening = extendsAs(index, true) ? Widening.SIGNED : Widening.UNSIGNED;
      } else {
        break;
      }
    }
    return new Form(base, scale, index, widening, constant);
  }
}
