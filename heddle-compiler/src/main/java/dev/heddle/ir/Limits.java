package dev.heddle.ir;

/** The largest input that Heddle takes. Each is far above what front ends emit. */
public final class Limits {
  public static final int INTEGER_BITS = 1 << 14;
  public static final int VECTOR_LANES = 1 << 16;

  /** How deep types, constants and metadata may nest; code may recurse this far. */
  public static final int NESTING = 256;

  /** The bytes of one type or variable. */
  public static final long OBJECT_BYTES = 1L << 48;

  /** The scalars in one value that is held in registers. */
  public static final int VALUE_SCALARS = 1 << 16;

  /** How far into a variable its initialiser may have a byte that is not zero. */
  public static final int INITIALIZED_BYTES = 1 << 28;

  /** The elements and operands, at all depths, of one constant. */
  public static final int CONSTANT_PARTS = 1 << 24;

  private Limits() {}
}
