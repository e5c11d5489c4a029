package dev.heddle.ir;

/** The attributes of a function or of a call, as the bits of an int. */
public final class Attribute {
  public static final int KERNEL = 1;
  public static final int NO_INLINE = 1 << 1;
  public static final int ALWAYS_INLINE = 1 << 2;
  public static final int INLINE_HINT = 1 << 3;
  public static final int OPT_NONE = 1 << 4;

  /** {@code optsize} or {@code minsize}. */
  public static final int OPT_SIZE = 1 << 5;

  public static final int COLD = 1 << 6;

  /** {@code convergent} or {@code noduplicate}. */
  public static final int CONVERGENT = 1 << 7;

  public static final int NO_RETURN = 1 << 8;
  public static final int WILL_RETURN = 1 << 9;
  public static final int NO_READ = 1 << 10;
  public static final int NO_WRITE = 1 << 11;

  /** It touches only memory that its pointer arguments reach. */
  public static final int ARGUMENT_MEMORY = 1 << 12;

  /** f32 subnormals are flushed to zero. */
  public static final int FLUSH_F32 = 1 << 13;

  /** The older {@code "unsafe-fp-math"="true"}. */
  public static final int UNSAFE_FP_MATH = 1 << 14;

  /** A loop without side effects may be assumed to end. */
  public static final int MUST_PROGRESS = 1 << 15;

  /** It states its own f32 denormal mode, which the command line's does not override. */
  public static final int OWN_DENORMAL_MODE = 1 << 24;

  /** {@code "reciprocal-estimates"} asks that square roots be refined from {@code rsqrt}. */
  public static final int ESTIMATED_ROOTS = 1 << 25;

  /** It has a call marked {@code tail}, which LLVM's optimiser adds and front ends do not. */
  public static final int OPTIMIZED = 1 << 26;

  /** Until it is expanded: f32 operands that are subnormal count as zero, but results stay. */
  public static final int FLUSH_F32_INPUTS = 1 << 16;

  /** With {@link #FLUSH_F32_INPUTS}: that zero is positive, whatever the operand's sign. */
  public static final int FLUSH_TO_POSITIVE = 1 << 17;

  private Attribute() {}
}
