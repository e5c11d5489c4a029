package dev.heddle.ir;

import org.jspecify.annotations.Nullable;

/**
 * A parameter, argument or result, with the attributes that matter to the ABI or the optimiser.
 *
 * @param attributes bits such as {@link #SIGN_EXTEND}
 * @param alignment {@code align}: of what a pointer points to, or 0
 * @param slotAlignment {@code alignstack}: of the parameter itself, or 0
 * @param byValue the type of which a {@code byval} pointer passes a copy
 */
public record Parameter(
    Type type, int attributes, int alignment, int slotAlignment, @Nullable Type byValue) {
  public static final int SIGN_EXTEND = 1;
  public static final int ZERO_EXTEND = 1 << 1;
  public static final int NO_ALIAS = 1 << 2;

  /** Nothing is written through this pointer. */
  public static final int READ_ONLY = 1 << 3;

  public static final int NO_CAPTURE = 1 << 4;
  public static final int GRID_CONSTANT = 1 << 5;
  public static final int STRUCT_RETURN = 1 << 6;

  /** An OpenCL image that is read, which PTX passes as a texture. */
  public static final int TEXTURE = 1 << 7;

  /** An OpenCL image that is written, which PTX passes as a surface. */
  public static final int SURFACE = 1 << 8;

  public static final int SAMPLER = 1 << 9;

  /** {@code nonnull} or {@code dereferenceable}. */
  public static final int NON_NULL = 1 << 10;

  /** Above this, the attributes hold how many of 64 bits a stated {@code range} leaves zero. */
  public static final int LEADING_ZEROS_SHIFT = 16;

  /** The most that ptxas allows. */
  private static final int LARGEST_SLOT_ALIGNMENT = 128;

  public static Parameter of(Type type) {
    return new Parameter(type, 0, 0, 0, null);
  }

  public boolean hasAny(int attribute) {
    return (attributes & attribute) != 0;
  }

  /** The bits that its stated range lets be 1. */
  public long possibleOnes() {
    return -1L >>> (attributes >>> LEADING_ZEROS_SHIFT);
  }

  /** Whether one register holds it just as its slot in param space does. */
  public boolean fillsRegister() {
    return byValue == null && type.isScalar() && (type.bits() == 32 || type.bits() == 64);
  }

  /** The alignment of the memory that a {@code byval} pointer passes a copy of. */
  public int sourceAlignment() {
    return alignment != 0 || byValue == null ? alignment : byValue.alignment();
  }

  /** The alignment of its slot in param space, by the rules of llc's binary interface. */
  public int alignmentInSlot(boolean ofKernel) {
    int natural = byValue == null ? type.alignment() : Math.max(byValue.alignment(), alignment);
    boolean stated = slotAlignment != 0 && (byValue == null || ofKernel);
    return Math.min(stated ? slotAlignment : natural, LARGEST_SLOT_ALIGNMENT);
  }

  public Parameter with(int attribute) {
    return new Parameter(type, attributes | attribute, alignment, slotAlignment, byValue);
  }
}
