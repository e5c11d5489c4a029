package dev.heddle.ir;

/** What an instruction may do beyond giving a result, as the bits of an int. */
public final class Effect {
  /** The result depends on the operands alone, and computing it early is harmless. */
  public static final int NONE = 0;

  public static final int READS = 1;
  public static final int WRITES = 1 << 1;

  /** What it reads and writes is reached through its pointer operands alone. */
  public static final int OPERAND_MEMORY = 1 << 2;

  /** Other threads' accesses become visible here, or ours to them: nothing may move across. */
  public static final int ORDERS = 1 << 3;

  /** It stays, once, in order with others of its kind, even if its result is unused. */
  public static final int VOLATILE = 1 << 4;

  /** The set of threads that run it together must not change. */
  public static final int CONVERGENT = 1 << 5;

  /** It may fault or be costly, so it must not run where the program did not ask for it. */
  public static final int GUARDED = 1 << 6;

  public static final int NO_RETURN = 1 << 7;

  /** Any of the effects through which threads can depend on each other. */
  public static final int SYNCHRONISES = VOLATILE | ORDERS | CONVERGENT;

  /** All that an unknown function may do. */
  public static final int UNKNOWN = READS | WRITES | ORDERS | VOLATILE | GUARDED;

  private Effect() {}
}
