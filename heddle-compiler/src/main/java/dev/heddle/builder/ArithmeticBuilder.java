package dev.heddle.builder;

import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;

/**
 * The part of a {@link CodeBuilder} that computes values from values.
 *
 * <p>Both operands have one type, and nothing is converted unasked. Vectors work lane by lane.
 * Integers wrap, and floats follow IEEE 754. As in LLVM, there is no defined result for an integer
 * division by zero or one that overflows, for a shift by the width or more, and for a float that is
 * converted to an integer type too small for it.
 */
public abstract sealed class ArithmeticBuilder permits LiteralBuilder {
  final OpenBody code;
  private int floatFlags;
  private int wrapFlags;

  ArithmeticBuilder(OpenBody code) {
    this.code = code;
  }

  /** Sets the freedoms for the float operations that are built from now on. None is the default. */
  public final void fastMath(FastMath... freedoms) {
    code.requireBuilding();
    floatFlags = 0;
    for (FastMath freedom : freedoms) {
      floatFlags |= freedom.flags;
    }
  }

  /**
   * Sets whether the signed sums, differences and products that are built from now on are promised
   * not to overflow, as in C. That makes for cheaper addresses and loops. By default they wrap.
   */
  public final void assumeNoOverflow(boolean assume) {
    code.requireBuilding();
    wrapFlags = assume ? Flag.NSW : 0;
  }

  /** Returns the sum of integers or floats. */
  public final Value add(Value a, Value b) {
    return arithmetic(a.isFloat() ? Op.FADD : Op.ADD, a, b);
  }

  /** Returns the difference of integers or floats. */
  public final Value sub(Value a, Value b) {
    return arithmetic(a.isFloat() ? Op.FSUB : Op.SUB, a, b);
  }

  /** Returns the product of integers or floats. */
  public final Value mul(Value a, Value b) {
    return arithmetic(a.isFloat() ? Op.FMUL : Op.MUL, a, b);
  }

  /** Returns the quotient of floats, or of signed integers rounded towards zero. */
  public final Value div(Value a, Value b) {
    return arithmetic(a.isFloat() ? Op.FDIV : Op.SDIV, a, b);
  }

  /** Returns the quotient of unsigned integers. */
  public final Value udiv(Value a, Value b) {
    return arithmetic(Op.UDIV, a, b);
  }

  /** Returns the remainder of floats or signed integers, which has the sign of {@code a}. */
  public final Value rem(Value a, Value b) {
    return arithmetic(a.isFloat() ? Op.FREM : Op.SREM, a, b);
  }

  /** Returns the remainder of unsigned integers. */
  public final Value urem(Value a, Value b) {
    return arithmetic(Op.UREM, a, b);
  }

  /** Returns the lesser of signed integers, or of floats that are not NaN. */
  public final Value min(Value a, Value b) {
    return arithmetic(a.isFloat() ? Op.MINNUM : Op.SMIN, a, b);
  }

  /** Returns the greater of signed integers, or of floats that are not NaN. */
  public final Value max(Value a, Value b) {
    return arithmetic(a.isFloat() ? Op.MAXNUM : Op.SMAX, a, b);
  }

  /** Returns the lesser of unsigned integers. */
  public final Value umin(Value a, Value b) {
    return arithmetic(Op.UMIN, a, b);
  }

  /** Returns the greater of unsigned integers. */
  public final Value umax(Value a, Value b) {
    return arithmetic(Op.UMAX, a, b);
  }

  /** Returns the bits that both integers have. */
  public final Value and(Value a, Value b) {
    return arithmetic(Op.AND, a, b);
  }

  /** Returns the bits that either integer has. */
  public final Value or(Value a, Value b) {
    return arithmetic(Op.OR, a, b);
  }

  /** Returns the bits in which two integers differ. */
  public final Value xor(Value a, Value b) {
    return arithmetic(Op.XOR, a, b);
  }

  /** Returns {@code a} shifted left by {@code b} bits. */
  public final Value shl(Value a, Value b) {
    return arithmetic(Op.SHL, a, b);
  }

  /** Returns {@code a} shifted right by {@code b} bits, keeping its sign. */
  public final Value shr(Value a, Value b) {
    return arithmetic(Op.ASHR, a, b);
  }

  /** Returns {@code a} shifted right by {@code b} bits, with zeros coming in. */
  public final Value ushr(Value a, Value b) {
    return arithmetic(Op.LSHR, a, b);
  }

  /** Returns an integer with each bit flipped, and so the opposite of a truth value. */
  public final Value not(Value a) {
    return code.emit(() -> code.ir.not(code.use(integer("not", a))));
  }

  /** Returns an integer or float with the opposite sign. */
  public final Value neg(Value a) {
    return a.isFloat() ? arithmetic(Op.FNEG, a) : sub(integer("neg", a).type().zero(), a);
  }

  /** Returns the magnitude of a signed integer or a float. */
  public final Value abs(Value a) {
    return arithmetic(a.isFloat() ? Op.FABS : Op.ABS, a);
  }

  /** Returns the square root of a float. */
  public final Value sqrt(Value a) {
    return arithmetic(Op.SQRT, a);
  }

  /** Returns {@code a * b + c} of floats, rounded once. */
  public final Value fma(Value a, Value b, Value c) {
    return arithmetic(Op.FMA, a, b, c);
  }

  /** Returns the value itself if it is defined, and otherwise some fixed value of its type. */
  public final Value freeze(Value a) {
    return code.emit(() -> code.ir.unary(Op.FREEZE, code.use(a)));
  }

  /** Returns whether a relation holds, as an {@link DataType#I1} or a vector of them. */
  public final Value compare(Comparison relation, Value a, Value b) {
    return code.emit(
        () -> code.ir.compare(relation.on(a.isFloat()), code.use(a), code.use(b), flags(a.type)));
  }

  /** Returns Java's {@code a == b}. */
  public final Value eq(Value a, Value b) {
    return compare(Comparison.EQ, a, b);
  }

  /** Returns Java's {@code a != b}. */
  public final Value ne(Value a, Value b) {
    return compare(Comparison.NE, a, b);
  }

  /** Returns Java's {@code a < b}. */
  public final Value lt(Value a, Value b) {
    return compare(Comparison.LT, a, b);
  }

  /** Returns Java's {@code a <= b}. */
  public final Value le(Value a, Value b) {
    return compare(Comparison.LE, a, b);
  }

  /** Returns Java's {@code a > b}. */
  public final Value gt(Value a, Value b) {
    return compare(Comparison.GT, a, b);
  }

  /** Returns Java's {@code a >= b}. */
  public final Value ge(Value a, Value b) {
    return compare(Comparison.GE, a, b);
  }

  /** Returns one of two values of any type, both of which are computed. */
  public final Value select(Value condition, Value ifTrue, Value ifFalse) {
    return code.emit(
        () -> code.ir.select(code.use(condition), code.use(ifTrue), code.use(ifFalse)));
  }

  /**
   * Returns a number or pointer as another type, as a cast in C does, with integers taken as
   * signed. An {@link DataType#I1} counts as 0 or 1, and a narrower integer keeps the low bits.
   * Pointers convert to and from integers, and to and from the generic pointer.
   */
  public final Value convert(Value a, DataType to) {
    return code.emit(() -> Casts.build(code.ir, code.use(a), to.sized(), true));
  }

  /** Returns what {@link #convert} does, with integers taken as unsigned. */
  public final Value convertUnsigned(Value a, DataType to) {
    return code.emit(() -> Casts.build(code.ir, code.use(a), to.sized(), false));
  }

  /** Returns the bits of a number or vector as another such type of the same width. */
  public final Value bitcast(Value a, DataType to) {
    return code.emit(() -> code.ir.convert(Op.BITCAST, code.use(a), to.sized(), 0));
  }

  /** Returns a vector, array or struct of the given elements. */
  public final Value compose(DataType type, Value... elements) {
    return code.emit(() -> code.ir.build(type.sized(), code.useAll(elements)));
  }

  /** Returns a vector with one scalar in each lane. */
  public final Value splat(Value lane, int lanes) {
    return code.emit(() -> code.ir.splat(DataType.vector(lane.type(), lanes).ir, code.use(lane)));
  }

  /** Returns an element of a vector, array or struct. */
  public final Value extract(Value whole, int index) {
    return code.emit(
        () -> code.ir.extract(code.use(whole), DataType.checkedIndex(whole.type, index)));
  }

  /** Returns the lane of a vector that is chosen at run time. */
  public final Value extract(Value vector, Value lane) {
    return code.emit(() -> code.ir.extractLane(code.use(vector), code.use(lane)));
  }

  /** Returns a vector, array or struct with one element replaced. */
  public final Value insert(Value whole, int index, Value element) {
    long checked = DataType.checkedIndex(whole.type, index);
    return code.emit(() -> code.ir.insert(code.use(whole), checked, code.use(element)));
  }

  /** Returns a vector with the lane that is chosen at run time replaced. */
  public final Value insert(Value vector, Value lane, Value element) {
    return code.emit(() -> code.ir.insertLane(code.use(vector), code.use(element), code.use(lane)));
  }

  /** The fast-math flags for an operation on a type. */
  final int flags(Type type) {
    return type.lane().isFloat() ? floatFlags : 0;
  }

  private Value arithmetic(Op op, Value... operands) {
    Type type = operands[0].type;
    int flags = op == Op.ADD || op == Op.SUB || op == Op.MUL ? wrapFlags : flags(type);
    return code.emit(() -> code.ir.instruction(op, type, flags, 0, null, code.useAll(operands)));
  }

  private Value integer(String operation, Value a) {
    if (!a.type.lane().isInteger()) {
      throw code.error(operation + " cannot take " + a.type);
    }
    return a;
  }
}
