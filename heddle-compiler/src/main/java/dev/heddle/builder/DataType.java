package dev.heddle.builder;

import static dev.heddle.builder.BuildException.checked;

import dev.heddle.frontend.Constant;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The type of a value or of a piece of memory. Integers have no sign; operations do.
 *
 * <p>A type is laid out as in CUDA C++, and in the same way under all options. A vector, array,
 * struct or module variable therefore holds no pointer whose width depends on {@link
 * dev.heddle.Options#withShortPointers}: convert a shared, constant or local one to {@link #PTR}.
 */
public final class DataType extends Param {
  /** No value: the result of a function or intrinsic that returns nothing. */
  public static final DataType VOID = new DataType(Type.VOID);

  /** A truth value, which comparisons give and branches take. */
  public static final DataType I1 = new DataType(Type.I1);

  /** An integer of 8 bits. */
  public static final DataType I8 = new DataType(Type.I8);

  /** An integer of 16 bits. */
  public static final DataType I16 = new DataType(Type.I16);

  /** An integer of 32 bits. */
  public static final DataType I32 = new DataType(Type.I32);

  /** An integer of 64 bits. */
  public static final DataType I64 = new DataType(Type.I64);

  /** IEEE half precision. */
  public static final DataType F16 = new DataType(Type.HALF);

  /** The upper half of an {@link #F32}. */
  public static final DataType BF16 = new DataType(Type.BFLOAT);

  /** IEEE single precision. */
  public static final DataType F32 = new DataType(Type.FLOAT);

  /** IEEE double precision. */
  public static final DataType F64 = new DataType(Type.DOUBLE);

  /** The generic pointer, which suits a kernel's buffers. */
  public static final DataType PTR = new DataType(Type.PTR);

  final Type ir;

  DataType(Type ir) {
    super(Parameter.of(ir));
    this.ir = ir;
  }

  /** Returns the integer type of any width from 1 to 16,384. */
  public static DataType integer(int bits) {
    return new DataType(checked(() -> Type.integer(bits)));
  }

  /** Returns the type of pointers into one kind of memory. */
  public static DataType pointer(MemorySpace space) {
    return new DataType(Type.pointer(space.ir, false));
  }

  /** Returns a vector of scalars, on which arithmetic works lane by lane. */
  public static DataType vector(DataType lane, int lanes) {
    return new DataType(checked(() -> Type.vector(lane.stored(), lanes)));
  }

  /** Returns an array. */
  public static DataType array(DataType element, long length) {
    return new DataType(checked(() -> Type.array(element.stored(), length)));
  }

  /** Returns a struct in which each field has its natural alignment. */
  public static DataType struct(DataType... fields) {
    return struct(fields, false);
  }

  private static DataType struct(DataType[] fields, boolean packed) {
    Type[] types = new Type[fields.length];
    Arrays.setAll(types, i -> fields[i].stored());
    return new DataType(checked(() -> Type.struct(types, packed)));
  }

  /** Returns a struct without padding. */
  public static DataType packedStruct(DataType... fields) {
    return struct(fields, true);
  }

  /**
   * Returns a parameter whose argument is copied into memory, as C++ passes a struct. The function
   * reaches its copy through {@link CodeBuilder#parameterRef}; a caller passes the address of the
   * original, and a launch its bytes.
   */
  public Param byValue() {
    return new Param(new Parameter(Type.PTR, 0, ir.alignment(), 0, stored()));
  }

  /**
   * Returns a number of this type, or a vector with it in each lane. An integer must fit, as signed
   * or as unsigned.
   */
  public Value constant(long number) {
    return ir.lane().isFloat() ? constant((double) number) : constant(BigInteger.valueOf(number));
  }

  /** Returns an integer of any width, as {@link #constant(long)} does. */
  public Value constant(BigInteger number) {
    Type lane = ir.lane();
    int neededBits = number.bitLength() + (number.signum() < 0 ? 1 : 0);
    if (!lane.isInteger() || neededBits > lane.bits()) {
      throw new BuildException(number + " is not a value of type " + ir);
    }
    return inEachLane(Constant.scalar(lane, number));
  }

  /** Returns the nearest float of this type, or a vector with it in each lane. */
  public Value constant(double number) {
    Type lane = ir.lane();
    if (!lane.isFloat()) {
      throw new BuildException(number + " is not a value of type " + ir);
    }
    if (lane == Type.FLOAT) {
      return inEachLane(Constant.scalar(lane, Float.floatToRawIntBits((float) number)));
    }
    Constant exact = Constant.scalar(Type.DOUBLE, Double.doubleToRawLongBits(number));
    return inEachLane(lane == Type.DOUBLE ? exact : Constant.cast(Op.FPTRUNC, exact, lane));
  }

  /** Returns the value whose bits are all zero: false, 0, a null pointer, or a whole of those. */
  public Value zero() {
    return new Value(Constant.zero(sized()), null);
  }

  /** Returns a value that does not matter, and may differ at each use. */
  public Value undefined() {
    return new Value(Constant.undef(sized()), null);
  }

  /** Returns whether this is an integer type. */
  public boolean isInteger() {
    return ir.isInteger();
  }

  /** Returns whether this is a float type. */
  public boolean isFloat() {
    return ir.isFloat();
  }

  /** Returns whether this is a pointer type. */
  public boolean isPointer() {
    return ir.isPointer();
  }

  /** Returns the distance in bytes between two of these in an array. */
  public long size() {
    return ir.size();
  }

  /** Returns the natural alignment in bytes. */
  public int alignment() {
    return ir.alignment();
  }

  /** Returns how many lanes, elements or fields there are; 0 for a scalar. */
  public long count() {
    return ir.count();
  }

  /** Returns the type of a lane, element or field. */
  public DataType element(long index) {
    return new DataType(ir.element(checkedIndex(ir, index)));
  }

  /** Returns the offset in bytes of a lane, element or field. */
  public long offset(long index) {
    return ir.offset(checkedIndex(ir, index));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataType that && ir.matches(that.ir);
  }

  @Override
  public int hashCode() {
    return ir.stableHash();
  }

  /** Returns the type as LLVM spells it. */
  @Override
  public String toString() {
    return ir.toString();
  }

  static long checkedIndex(Type whole, long index) {
    if (index < 0 || index >= whole.count()) {
      throw new BuildException(whole + " has no element " + index);
    }
    return index;
  }

  /** This type, where a value or memory must have it. */
  Type sized() {
    if (ir.isVoid()) {
      throw new BuildException("only a result can have type void");
    }
    return ir;
  }

  /** This type, where its size is part of a layout. */
  Type stored() {
    if (ir.isPointer() && ir.space().pointerBits(true) != ir.bits()) {
      throw new BuildException(
          "the size of " + ir + " depends on the options, so use a generic pointer here");
    }
    return sized();
  }

  private Value inEachLane(Constant lane) {
    return new Value(ir.isVector() ? Constant.splat(ir, lane) : lane, null);
  }
}
