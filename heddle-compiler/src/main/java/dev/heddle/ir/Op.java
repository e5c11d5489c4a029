package dev.heddle.ir;

import static dev.heddle.ir.Effect.GUARDED;
import static dev.heddle.ir.Effect.NO_RETURN;
import static dev.heddle.ir.Effect.OPERAND_MEMORY;
import static dev.heddle.ir.Effect.ORDERS;
import static dev.heddle.ir.Effect.READS;
import static dev.heddle.ir.Effect.UNKNOWN;
import static dev.heddle.ir.Effect.VOLATILE;
import static dev.heddle.ir.Effect.WRITES;

/**
 * What a value is. Arithmetic, comparisons and casts apply to scalars and, lane by lane, to
 * vectors. A spelling that starts with {@code llvm.} is the intrinsic that means the same.
 */
public enum Op {
  /** An instruction that was removed. */
  REMOVED("removed", Form.GONE),
  /** A value that was replaced. {@link Body#operand} never returns one. */
  FORWARD("forward", Form.GONE),

  /** An integer, float or pointer of up to 64 bits. Immediate: its bits, zero-extended. */
  CONST("const", Form.LEAF),
  /** A scalar of more than 64 bits. Payload: its bits, as a BigInteger that is not negative. */
  WIDE_CONST("const", Form.LEAF),
  /** A vector, array or struct of zeros. */
  ZERO("zeroinitializer", Form.LEAF),
  /** Undef or poison: each use may see any value. */
  UNDEF("undef", Form.LEAF),
  /** The address of a symbol. Payload: the {@link Global}. */
  GLOBAL("global", Form.LEAF),
  /** Immediate: the parameter's index. */
  PARAM("param", Form.LEAF),
  /** Stands for a value that is not defined yet, until it is replaced. */
  PLACEHOLDER("placeholder", Form.LEAF),

  ADD("add", Form.INT_COMMUTATIVE),
  SUB("sub", Form.INT_BINARY),
  MUL("mul", Form.INT_COMMUTATIVE),
  UDIV("udiv", Form.INT_BINARY, GUARDED),
  SDIV("sdiv", Form.INT_BINARY, GUARDED),
  UREM("urem", Form.INT_BINARY, GUARDED),
  SREM("srem", Form.INT_BINARY, GUARDED),
  SHL("shl", Form.INT_BINARY),
  LSHR("lshr", Form.INT_BINARY),
  ASHR("ashr", Form.INT_BINARY),
  AND("and", Form.INT_COMMUTATIVE),
  OR("or", Form.INT_COMMUTATIVE),
  XOR("xor", Form.INT_COMMUTATIVE),
  SMIN("llvm.smin", Form.INT_COMMUTATIVE),
  SMAX("llvm.smax", Form.INT_COMMUTATIVE),
  UMIN("llvm.umin", Form.INT_COMMUTATIVE),
  UMAX("llvm.umax", Form.INT_COMMUTATIVE),
  /** The upper half of the unsigned double-width product. */
  UMULHI("umulhi", Form.INT_COMMUTATIVE),
  SMULHI("smulhi", Form.INT_COMMUTATIVE),
  /** Like the two counts that follow, it is defined for every input and takes no i1 operand. */
  ABS("llvm.abs", Form.INT_UNARY),
  CTLZ("llvm.ctlz", Form.INT_UNARY),
  CTTZ("llvm.cttz", Form.INT_UNARY),
  CTPOP("llvm.ctpop", Form.INT_UNARY),
  BITREVERSE("llvm.bitreverse", Form.INT_UNARY),
  BSWAP("llvm.bswap", Form.INT_UNARY),
  FSHL("llvm.fshl", Form.INT_TERNARY),
  FSHR("llvm.fshr", Form.INT_TERNARY),

  FADD("fadd", Form.FLOAT_COMMUTATIVE),
  FSUB("fsub", Form.FLOAT_BINARY),
  FMUL("fmul", Form.FLOAT_COMMUTATIVE),
  FDIV("fdiv", Form.FLOAT_BINARY),
  FREM("frem", Form.FLOAT_BINARY),
  FNEG("fneg", Form.FLOAT_UNARY),
  FABS("llvm.fabs", Form.FLOAT_UNARY),
  SQRT("llvm.sqrt", Form.FLOAT_UNARY),
  FLOOR("llvm.floor", Form.FLOAT_UNARY),
  CEIL("llvm.ceil", Form.FLOAT_UNARY),
  FTRUNC("llvm.trunc", Form.FLOAT_UNARY),
  /** Also {@code llvm.rint} and {@code llvm.nearbyint}. */
  ROUND_EVEN("llvm.roundeven", Form.FLOAT_UNARY),
  COPYSIGN("llvm.copysign", Form.FLOAT_BINARY),
  /** Ignores a NaN and puts -0 below +0, as PTX does; so also {@code llvm.minimumnum}. */
  MINNUM("llvm.minnum", Form.FLOAT_COMMUTATIVE),
  MAXNUM("llvm.maxnum", Form.FLOAT_COMMUTATIVE),
  MINIMUM("llvm.minimum", Form.FLOAT_COMMUTATIVE),
  MAXIMUM("llvm.maximum", Form.FLOAT_COMMUTATIVE),
  FMA("llvm.fma", Form.FLOAT_TERNARY),

  TRUNC("trunc", Form.CAST),
  ZEXT("zext", Form.CAST),
  SEXT("sext", Form.CAST),
  FPTRUNC("fptrunc", Form.CAST),
  FPEXT("fpext", Form.CAST),
  FPTOUI("fptoui", Form.CAST),
  FPTOSI("fptosi", Form.CAST),
  UITOFP("uitofp", Form.CAST),
  SITOFP("sitofp", Form.CAST),
  /** To an integer of the pointer's own width. */
  PTRTOINT("ptrtoint", Form.CAST),
  /** From an integer of the pointer's own width. */
  INTTOPTR("inttoptr", Form.CAST),
  BITCAST("bitcast", Form.CAST),
  SPACE_CAST("addrspacecast", Form.CAST),

  /** Two integers or pointers. Immediate: the {@link Condition}. */
  ICMP("icmp", Form.OTHER),
  /** Two floats. Immediate: the {@link Condition}. */
  FCMP("fcmp", Form.OTHER),
  /** Condition, then the value if true and the value if false. */
  SELECT("select", Form.OTHER),
  FREEZE("freeze", Form.OTHER),
  /** One operand for each distinct predecessor; see {@link Body#incomingBlock}. */
  PHI("phi", Form.OTHER),
  /** A pointer and a byte offset of the pointer's width. Every getelementptr becomes these. */
  PTR_ADD("getelementptr", Form.OTHER),

  /** A vector, array or struct with one operand for each element. */
  BUILD("build", Form.OTHER),
  /** An element of a vector, array or struct. Immediate: its index. */
  EXTRACT("extractvalue", Form.OTHER),
  /** A vector, array or struct, and a new element. Immediate: its index. */
  INSERT("insertvalue", Form.OTHER),
  /** A vector and an index that is known only at run time. */
  EXTRACT_LANE("extractelement", Form.OTHER),
  /** A vector, a new lane and an index that is known only at run time. */
  INSERT_LANE("insertelement", Form.OTHER),

  /** A stack slot, which between passes is in the entry block. Immediate: {@link Access#slot}. */
  ALLOCA("alloca", Form.OTHER, GUARDED),
  /** Stack memory whose size in bytes is the i64 operand. Immediate: an {@link Access}. */
  DYNAMIC_ALLOCA("alloca", Form.OTHER, VOLATILE | GUARDED),
  /** The operand's slot holds nothing of use before this. */
  LIFETIME_START("llvm.lifetime.start", Form.OTHER, WRITES | OPERAND_MEMORY | GUARDED),
  LIFETIME_END("llvm.lifetime.end", Form.OTHER, WRITES | OPERAND_MEMORY | GUARDED),
  STACK_SAVE("llvm.stacksave", Form.OTHER, VOLATILE | GUARDED),
  STACK_RESTORE("llvm.stackrestore", Form.OTHER, UNKNOWN),

  /**
   * Pointer. This and the six that follow have an {@link Access} as their immediate. The payload of
   * a load or store is its {@link AliasTags}, or null.
   */
  LOAD("load", Form.MEMORY, READS | OPERAND_MEMORY | GUARDED),
  /** Pointer, value. */
  STORE("store", Form.MEMORY, WRITES | OPERAND_MEMORY | GUARDED),
  /** Pointer, value. */
  ATOMIC_RMW("atomicrmw", Form.MEMORY, READS | WRITES | OPERAND_MEMORY | VOLATILE | GUARDED),
  /** Pointer, expected value, new value. Gives a struct of the old value and an i1 for success. */
  CMPXCHG("cmpxchg", Form.MEMORY, READS | WRITES | OPERAND_MEMORY | VOLATILE | GUARDED),
  /** Destination, source, length. */
  MEMCPY("llvm.memcpy", Form.MEMORY, READS | WRITES | OPERAND_MEMORY | GUARDED),
  MEMMOVE("llvm.memmove", Form.MEMORY, READS | WRITES | OPERAND_MEMORY | GUARDED),
  /** Destination, i8 value, length. */
  MEMSET("llvm.memset", Form.MEMORY, WRITES | OPERAND_MEMORY | GUARDED),
  /** Immediate: an {@link Access} with the ordering and scope. */
  FENCE("fence", Form.OTHER, ORDERS | VOLATILE | GUARDED),

  /**
   * Callee, then arguments. Payload: the call's {@link Signature}. Immediate: {@link Attribute}s.
   */
  CALL("call", Form.OTHER, UNKNOWN),
  /** Payload: the {@link Intrinsic}. Several results come as a struct. */
  INTRINSIC("intrinsic", Form.OTHER, UNKNOWN),
  /** Payload: the {@link InlineAssembly}. Immediate: {@link Attribute}s of the call. */
  ASM("asm", Form.OTHER, UNKNOWN),
  /**
   * A generic intrinsic with no row here, until it is expanded. Payload: its full name, then "!"
   * and the text of each metadata string operand. Immediate: an {@link Access} with the alignment
   * of its pointer.
   */
  BUILTIN("builtin", Form.OTHER, UNKNOWN),
  /** Pointer to a va_list. */
  VA_START("llvm.va_start", Form.OTHER, UNKNOWN),
  VA_ARG("va_arg", Form.OTHER, UNKNOWN),
  TRAP("llvm.trap", Form.OTHER, VOLATILE | GUARDED | ORDERS | NO_RETURN),
  /** An i1 that is true wherever this runs. None is left once inlining is over. */
  ASSUME("llvm.assume", Form.OTHER, GUARDED),

  /**
   * From here on a source variable has a value, or lives at an address. It has no operands, so that
   * it keeps nothing alive; see {@link Body#debugValue}. Payload: a {@link DebugBinding}.
   */
  DEBUG_VALUE("#dbg_value", Form.OTHER, GUARDED),

  /**
   * From lowering on, some bytes of a parameter, of a call's result or of an i128, read as a type
   * that PTX can load. Immediate: their offset. For a {@code byval} parameter they are the copy's.
   */
  PIECE("piece", Form.OTHER, GUARDED),
  /**
   * From lowering on, an argument, a returned value or an i128, as pairs of a constant byte offset
   * and a value that PTX can store. Bytes that no pair gives are undefined.
   */
  PIECES("pieces", Form.OTHER, GUARDED),
  /** A {@code byval} parameter's own memory: in param space for a kernel, and otherwise local. */
  PARAM_ADDRESS("param_address", Form.OTHER, GUARDED),
  /** The hidden last parameter of a variadic function, which points to its other arguments. */
  VA_BUFFER("va_buffer", Form.OTHER, GUARDED),
  /** The limbs of two integers, each lowest first. Gives a struct of the limbs of their sum. */
  ADD_CHAIN("add_chain", Form.OTHER),
  SUB_CHAIN("sub_chain", Form.OTHER),
  /** From selection on, a PTX instruction that has no other row. Payload: its full name. */
  MACHINE("machine", Form.OTHER, UNKNOWN),

  JUMP("br", Form.TERMINATOR, VOLATILE | GUARDED),
  /** An i1. Successor 0 is taken if it is true. */
  BRANCH("br", Form.TERMINATOR, VOLATILE | GUARDED),
  /** An integer, then constants. Successor 0 is the default, and successor i is operand i's. */
  SWITCH("switch", Form.TERMINATOR, VOLATILE | GUARDED),
  /** The result, or no operand. */
  RETURN("ret", Form.TERMINATOR, VOLATILE | GUARDED),
  UNREACHABLE("unreachable", Form.TERMINATOR, VOLATILE | GUARDED);

  /** The operands that an operation takes, where several operations share a rule. */
  public enum Form {
    GONE(0),
    /** Stands in no block, and may be used anywhere. */
    LEAF(0),
    INT_UNARY(1),
    INT_BINARY(2),
    INT_COMMUTATIVE(2),
    INT_TERNARY(3),
    FLOAT_UNARY(1),
    FLOAT_BINARY(2),
    FLOAT_COMMUTATIVE(2),
    FLOAT_TERNARY(3),
    CAST(1),
    /** Accesses the memory that operand 0 points to. */
    MEMORY(0),
    TERMINATOR(0),
    OTHER(0);

    private final int arity;

    Form(int arity) {
      this.arity = arity;
    }

    private boolean isBetween(Form first, Form last) {
      return compareTo(first) >= 0 && compareTo(last) <= 0;
    }
  }

  private final String spelling;
  private final Form form;
  private final int effects;

  // What follows from the form, and is asked for every instruction.
  private final int arity;
  private final boolean commutative;
  private final boolean intArithmetic;
  private final boolean floatArithmetic;

  Op(String spelling, Form form) {
    this(spelling, form, Effect.NONE);
  }

  Op(String spelling, Form form, int effects) {
    this.spelling = spelling;
    this.form = form;
    this.effects = effects;
    arity = form.arity;
    commutative = form == Form.INT_COMMUTATIVE || form == Form.FLOAT_COMMUTATIVE;
    intArithmetic = form.isBetween(Form.INT_UNARY, Form.INT_TERNARY);
    floatArithmetic = form.isBetween(Form.FLOAT_UNARY, Form.FLOAT_TERNARY);
  }

  public String spelling() {
    return spelling;
  }

  public Form form() {
    return form;
  }

  /** The operand count of an arithmetic operation or a cast. */
  public int arity() {
    return arity;
  }

  /** The usual {@link Effect}s. Passes ask {@code analysis.Effects}, which sees the instruction. */
  public int effects() {
    return effects;
  }

  public boolean isLeaf() {
    return form == Form.LEAF;
  }

  public boolean isTerminator() {
    return form == Form.TERMINATOR;
  }

  public boolean isCast() {
    return form == Form.CAST;
  }

  public boolean isCommutative() {
    return commutative;
  }

  /** Whether the operands and the result are all of one integer type. */
  public boolean isIntArithmetic() {
    return intArithmetic;
  }

  /** Whether the operands and the result are all of one float type. */
  public boolean isFloatArithmetic() {
    return floatArithmetic;
  }

  /** A number below 128 for tables and hashes in memory. */
  @SuppressWarnings("EnumOrdinal")
  public int code() {
    return ordinal();
  }
}
