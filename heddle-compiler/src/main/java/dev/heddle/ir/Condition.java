package dev.heddle.ir;

/**
 * The predicate of a comparison, as the set of outcomes for which it holds. The constants that
 * start with F compare floats, and stand in the order of LLVM's numbering.
 */
public enum Condition {
  FFALSE("false", 0),
  FOEQ("oeq", 1),
  FOGT("ogt", 2),
  FOGE("oge", 3),
  FOLT("olt", 4),
  FOLE("ole", 5),
  FONE("one", 6),
  FORD("ord", 7),
  FUNO("uno", 8),
  FUEQ("ueq", 9),
  FUGT("ugt", 10),
  FUGE("uge", 11),
  FULT("ult", 12),
  FULE("ule", 13),
  FUNE("une", 14),
  FTRUE("true", 15),
  EQ("eq", 16 | 1),
  NE("ne", 16 | 6),
  UGT("ugt", 16 | 2),
  UGE("uge", 16 | 3),
  ULT("ult", 16 | 4),
  ULE("ule", 16 | 5),
  SGT("sgt", 48 | 2),
  SGE("sge", 48 | 3),
  SLT("slt", 48 | 4),
  SLE("sle", 48 | 5);

  public static final int EQUAL = 1;
  public static final int GREATER = 2;
  public static final int LESS = 4;
  public static final int UNORDERED = 8;
  private static final int INTEGER = 16;
  private static final int SIGNED = 32;
  private static final Condition[] BY_CODE = new Condition[64];

  static {
    for (Condition condition : values()) {
      BY_CODE[condition.code] = condition;
    }
    BY_CODE[EQ.code | SIGNED] = EQ;
    BY_CODE[NE.code | SIGNED] = NE;
  }

  private final String keyword;
  private final int code;

  Condition(String keyword, int code) {
    this.keyword = keyword;
    this.code = code;
  }

  /** The condition that an instruction's immediate stands for. */
  public static Condition of(long code) {
    return BY_CODE[(int) code];
  }

  public int code() {
    return code;
  }

  public String keyword() {
    return keyword;
  }

  /** Whether it holds for an outcome such as {@link #LESS}. */
  public boolean holdsFor(int outcome) {
    return (code & outcome) != 0;
  }

  public boolean isFloat() {
    return (code & INTEGER) == 0;
  }

  public boolean isSigned() {
    return (code & SIGNED) != 0;
  }

  public boolean isEquality() {
    return this == EQ || this == NE;
  }

  /** The condition that holds exactly where this one does not. */
  public Condition inverse() {
    return BY_CODE[code ^ (isFloat() ? 15 : 7)];
  }

  /** The condition that gives the same answer with the operands exchanged. */
  public Condition swapped() {
    return holdsFor(LESS) == holdsFor(GREATER) ? this : BY_CODE[code ^ (LESS | GREATER)];
  }

  /** The same integer relation, for signed or for unsigned operands. */
  public Condition withSign(boolean signed) {
    return BY_CODE[signed ? code | SIGNED : code & ~SIGNED];
  }
}
