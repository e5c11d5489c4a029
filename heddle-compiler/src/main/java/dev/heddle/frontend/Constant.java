package dev.heddle.frontend;

import static java.util.Objects.requireNonNull;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Global;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A constant of LLVM, until it becomes a value in a body or the bytes of an initialiser. Its depth
 * and size are within the {@link Limits}, so code may recurse over it.
 */
public final class Constant {
  /** The sorts of constant. */
  enum Kind {
    /** A scalar, with its {@link #bits}, or its {@link #wide} bits if it has more than 64. */
    SCALAR,
    ZERO,
    UNDEF,
    SYMBOL,
    /** An array or vector of scalars of 1, 2, 4 or 8 bytes, as little-endian {@link #data}. */
    DATA,
    /** A vector, array or struct with one operand for each element. */
    AGGREGATE,
    /** A vector whose lanes are all the one operand. */
    SPLAT,
    /** An {@link #op} on the operands. A comparison's {@link #bits} are its condition's code. */
    EXPRESSION,
    /** A getelementptr over the {@link #source} type, whose {@link #bits} are its flags. */
    ELEMENT_ADDRESS,
    SHUFFLE
  }

  private static final Constant[] NO_OPERANDS = {};
  private static final byte[] NO_DATA = {};
  private static final int BYTES_PER_PART = 64;

  final Kind kind;
  final Type type;
  final long bits;
  final Constant[] operands;
  private final @Nullable Object detail;
  private final int depth;

  /** How many parts it has when shared operands are counted each time. */
  final int size;

  private Constant(Kind kind, Type type, long bits, @Nullable Object detail, Constant[] operands) {
    this.kind = kind;
    this.type = type;
    this.bits = bits;
    this.detail = detail;
    this.operands = operands;
    int deepest = 0;
    long nodes = kind == Kind.SPLAT ? type.lanes() : 1 + data().length / BYTES_PER_PART;
    for (Constant operand : operands) {
      deepest = Math.max(deepest, operand.depth);
      nodes += operand.size;
    }
    if (deepest >= Limits.NESTING) {
      throw tooDeep();
    }
    if (nodes > Limits.CONSTANT_PARTS) {
      throw new CompileError(
          "a constant has more parts than the limit of " + Limits.CONSTANT_PARTS);
    }
    depth = deepest + 1;
    size = (int) nodes;
  }

  public static CompileError tooDeep() {
    return new CompileError("constants nest deeper than the limit of " + Limits.NESTING);
  }

  /** A scalar from its bits. For a type of over 64 bits they are sign-extended. */
  public static Constant scalar(Type type, long bits) {
    if (!type.isScalar()) {
      throw new CompileError("a number cannot have type " + type);
    }
    return type.bits() > 64
        ? scalar(type, BigInteger.valueOf(bits))
        : new Constant(Kind.SCALAR, type, bits & type.mask(), null, NO_OPERANDS);
  }

  public static Constant scalar(Type type, BigInteger bits) {
    return type.bits() > 64 && type.isScalar()
        ? new Constant(Kind.SCALAR, type, bits.longValue(), bits, NO_OPERANDS)
        : scalar(type, bits.longValue());
  }

  public static Constant zero(Type type) {
    return type.isScalar() ? scalar(type, 0) : leaf(Kind.ZERO, type);
  }

  public static Constant undef(Type type) {
    return leaf(Kind.UNDEF, type);
  }

  public static Constant address(Global symbol) {
    return new Constant(Kind.SYMBOL, symbol.addressType(), 0, symbol, NO_OPERANDS);
  }

  /** Whether the elements of an array or vector type can be held as {@link #data}. */
  public static boolean fitsData(Type type) {
    if (!type.isVector() && type.kind() != Type.Kind.ARRAY) {
      return false;
    }
    Type element = type.element(0);
    int width = element.bits();
    return (element.isInteger() || element.isFloat())
        && (width == 8 || width == 16 || width == 32 || width == 64);
  }

  /** An array or vector from the little-endian bytes of its elements. Keeps the array. */
  public static Constant data(Type type, byte[] bytes) {
    if (!fitsData(type) || bytes.length != type.offset(type.count())) {
      throw new CompileError("a constant of " + bytes.length + " bytes cannot have type " + type);
    }
    return new Constant(Kind.DATA, type, 0, bytes, NO_OPERANDS);
  }

  /** Writes an element of {@link #data}. */
  public static void put(byte[] bytes, int at, int width, long bits) {
    for (int i = 0; i < width; i++) {
      bytes[at + i] = (byte) (bits >> (8 * i));
    }
  }

  public static Constant aggregate(Type type, Constant[] elements) {
    if (type.isScalar() || type.isVoid() || elements.length != type.count()) {
      throw wrongCount(type, elements.length);
    }
    for (int i = 0; i < elements.length; i++) {
      if (!elements[i].type.matches(type.element(i))) {
        throw Types.mismatch("element " + i, elements[i].type, type.element(i));
      }
    }
    return elements.length == 0
        ? zero(type)
        : new Constant(Kind.AGGREGATE, type, 0, null, elements);
  }

  public static CompileError wrongCount(Type type, long elements) {
    return new CompileError("a constant of " + elements + " elements cannot have type " + type);
  }

  public static Constant splat(Type vector, Constant lane) {
    if (!vector.isVector() || vector.lane() != lane.type) {
      throw new CompileError("a splat of " + lane.type + " cannot have type " + vector);
    }
    return new Constant(Kind.SPLAT, vector, 0, null, new Constant[] {lane});
  }

  public static Constant cast(Op op, Constant operand, Type to) {
    return op == Op.BITCAST && operand.type == to ? operand : expression(op, to, operand);
  }

  /** Arithmetic, a select, or an access to a lane. */
  public static Constant expression(Op op, Type type, Constant... operands) {
    return new Constant(Kind.EXPRESSION, type, 0, op, operands);
  }

  public static Constant comparison(Condition condition, Constant a, Constant b) {
    Type type = a.type.withLane(Type.I1);
    return new Constant(Kind.EXPRESSION, type, condition.code(), Op.ICMP, new Constant[] {a, b});
  }

  /** A getelementptr whose operands are the pointer and the indices. */
  public static Constant elementAddress(Type type, Type source, int flags, Constant[] operands) {
    if (operands.length == 0) {
      throw new CompileError("a getelementptr needs a pointer");
    }
    return new Constant(Kind.ELEMENT_ADDRESS, type, flags, source, operands);
  }

  public static Constant shuffle(Type type, Constant a, Constant b, Constant mask) {
    return new Constant(Kind.SHUFFLE, type, 0, null, new Constant[] {a, b, mask});
  }

  public Type type() {
    return type;
  }

  /** The symbol that this is the address of, through any casts, or null. */
  public @Nullable Global symbol() {
    if (kind == Kind.EXPRESSION && op().isCast()) {
      return operands[0].symbol();
    }
    return detail instanceof Global symbol ? symbol : null;
  }

  /** What stands for this in {@link Metadata}: a number, a symbol or null. */
  public @Nullable Object asMetadata() {
    if (kind != Kind.SCALAR) {
      return symbol();
    }
    return type.isInteger() && type != Type.I1 ? signed() : bits;
  }

  /** The low 64 bits of a scalar, sign-extended. */
  long signed() {
    int unused = Math.max(64 - type.bits(), 0);
    return bits << unused >> unused;
  }

  /** An element of a constant that is no expression. */
  Constant element(int index) {
    Type element = type.element(index);
    return switch (kind) {
      case ZERO -> zero(element);
      case UNDEF -> undef(element);
      case AGGREGATE -> operands[index];
      case SPLAT -> operands[0];
      case DATA -> scalar(element, dataAt(index));
      default -> throw new CompileError("expected a list of constants, not an expression");
    };
  }

  BigInteger wide() {
    return detail instanceof BigInteger wide ? wide : BigInteger.valueOf(bits);
  }

  byte[] data() {
    return detail instanceof byte[] data ? data : NO_DATA;
  }

  Op op() {
    return (Op) requireNonNull(detail);
  }

  Type source() {
    return (Type) requireNonNull(detail);
  }

  private long dataAt(int index) {
    byte[] data = data();
    int width = type.element(0).bits() / 8;
    long value = 0;
    for (int i = 0; i < width; i++) {
      value |= (data[index * width + i] & 0xFFL) << (8 * i);
    }
    return value;
  }

  private static Constant leaf(Kind kind, Type type) {
    if (type.isVoid()) {
      throw new CompileError("a constant cannot have type void");
    }
    return new Constant(kind, type, 0, null, NO_OPERANDS);
  }
}
