package dev.heddle.ir;

/** The flags of an instruction, as the bits of an int. {@link StatedBits} has the others. */
public final class Flag {
  /** On {@link Op#ABS}: the operand is not the least integer. */
  public static final int NSW = 1;

  /** Also on {@link Op#PTR_ADD}. */
  public static final int NUW = 1 << 1;

  public static final int EXACT = 1 << 2;
  public static final int DISJOINT = 1 << 3;

  /** The operand of a zext or uitofp is not negative. */
  public static final int NNEG = 1 << 4;

  public static final int INBOUNDS = 1 << 5;

  /** The operand of a ctlz or cttz is not zero, or the pointer from a load or phi is not null. */
  public static final int NONZERO = 1 << 6;

  public static final int NNAN = 1 << 7;
  public static final int NINF = 1 << 8;
  public static final int NSZ = 1 << 9;
  public static final int ARCP = 1 << 10;
  public static final int CONTRACT = 1 << 11;
  public static final int AFN = 1 << 12;
  public static final int REASSOC = 1 << 13;
  public static final int FAST = NNAN | NINF | NSZ | ARCP | CONTRACT | AFN | REASSOC;

  /** A load of memory that nothing writes while the kernel runs. */
  public static final int INVARIANT = 1 << 14;

  /** A load with {@code !noundef}: its other promises hold wherever it runs, used or not. */
  public static final int DEFINED = 1 << 15;

  /** An {@link Op#FMA} that was {@code llvm.fmuladd}, and so may round twice. */
  public static final int FUSION_OPTIONAL = 1 << 20;

  /** From lowering on, a float that stands for a bfloat, which the denormal mode does not flush. */
  public static final int KEEPS_SUBNORMALS = 1 << 21;

  /** An {@link Op#FABS} that was NVVM's, which names PTX's {@code abs} and so may change a NaN. */
  public static final int MAY_CHANGE_NAN = 1 << 22;

  /** Promises that hold only where the program put the instruction. */
  public static final int ASSUMPTIONS =
      NSW
          | NUW
          | EXACT
          | DISJOINT
          | NNEG
          | INBOUNDS
          | NONZERO
          | DEFINED
          | NNAN
          | NINF
          | StatedBits.FLAGS;

  private Flag() {}
}
