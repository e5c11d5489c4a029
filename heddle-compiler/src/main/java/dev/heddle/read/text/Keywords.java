package dev.heddle.read.text;

import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;

/** The words that instructions and constant expressions share. */
final class Keywords {
  /** The shapes of instruction. */
  enum Syntax {
    BINARY,
    UNARY,
    CAST,
    COMPARE,
    SELECT,
    PHI,
    ELEMENT_ADDRESS,
    EXTRACT_VALUE,
    INSERT_VALUE,
    EXTRACT_LANE,
    INSERT_LANE,
    SHUFFLE,
    MEMORY,
    CALL,
    TAIL_CALL,
    VA_ARG,
    TERMINATOR,
    EXCEPTION,
    BLOCK_ADDRESS
  }

  record Opcode(Syntax syntax, Op op) {}

  static final WordMap<Opcode> OPCODES = opcodes();

  private static final WordMap<Integer> FLAGS =
      new WordMap<Integer>(32)
          .putAll("nsw nusw", Flag.NSW)
          .put("nuw", Flag.NUW)
          .put("exact", Flag.EXACT)
          .put("disjoint", Flag.DISJOINT)
          .put("nneg", Flag.NNEG)
          .put("inbounds", Flag.INBOUNDS)
          .put("samesign", 0)
          .put("nnan", Flag.NNAN)
          .put("ninf", Flag.NINF)
          .put("nsz", Flag.NSZ)
          .put("arcp", Flag.ARCP)
          .put("contract", Flag.CONTRACT)
          .put("afn", Flag.AFN)
          .put("reassoc", Flag.REASSOC)
          .put("fast", Flag.FAST);

  private static final WordMap<Condition> INTEGER_CONDITIONS = conditions(false);
  private static final WordMap<Condition> FLOAT_CONDITIONS = conditions(true);

  private Keywords() {}

  /** Any number of {@link Flag}s. */
  static int flags(Lexer in) {
    int flags = 0;
    for (Integer flag = FLAGS.accept(in); flag != null; flag = FLAGS.accept(in)) {
      flags |= flag;
    }
    return flags;
  }

  static Condition condition(Lexer in, Op comparison) {
    return (comparison == Op.FCMP ? FLOAT_CONDITIONS : INTEGER_CONDITIONS)
        .expect(in, "a predicate");
  }

  private static WordMap<Condition> conditions(boolean ofFloats) {
    var conditions = new WordMap<Condition>(16);
    for (Condition condition : Condition.values()) {
      if (condition.isFloat() == ofFloats) {
        conditions.put(condition.keyword(), condition);
      }
    }
    return conditions;
  }

  private static WordMap<Opcode> opcodes() {
    var opcodes = new WordMap<Opcode>(128);
    add(opcodes, Syntax.BINARY, Op.ADD, Op.SUB, Op.MUL, Op.UDIV, Op.SDIV, Op.UREM, Op.SREM);
    add(opcodes, Syntax.BINARY, Op.SHL, Op.LSHR, Op.ASHR, Op.AND, Op.OR, Op.XOR);
    add(opcodes, Syntax.BINARY, Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV, Op.FREM);
    add(opcodes, Syntax.UNARY, Op.FNEG, Op.FREEZE);
    add(opcodes, Syntax.CAST, Op.TRUNC, Op.ZEXT, Op.SEXT, Op.FPTRUNC, Op.FPEXT, Op.BITCAST);
    add(opcodes, Syntax.CAST, Op.FPTOUI, Op.FPTOSI, Op.UITOFP, Op.SITOFP);
    add(opcodes, Syntax.CAST, Op.PTRTOINT, Op.INTTOPTR, Op.SPACE_CAST);
    add(opcodes, Syntax.COMPARE, Op.ICMP, Op.FCMP);
    add(opcodes, Syntax.SELECT, Op.SELECT);
    add(opcodes, Syntax.PHI, Op.PHI);
    add(opcodes, Syntax.ELEMENT_ADDRESS, Op.PTR_ADD);
    add(opcodes, Syntax.EXTRACT_VALUE, Op.EXTRACT);
    add(opcodes, Syntax.INSERT_VALUE, Op.INSERT);
    add(opcodes, Syntax.EXTRACT_LANE, Op.EXTRACT_LANE);
    add(opcodes, Syntax.INSERT_LANE, Op.INSERT_LANE);
    add(opcodes, Syntax.MEMORY, Op.ALLOCA, Op.LOAD, Op.STORE, Op.ATOMIC_RMW, Op.CMPXCHG, Op.FENCE);
    add(opcodes, Syntax.CALL, Op.CALL);
    add(opcodes, Syntax.VA_ARG, Op.VA_ARG);
    add(opcodes, Syntax.TERMINATOR, Op.BRANCH, Op.SWITCH, Op.RETURN, Op.UNREACHABLE);
    return opcodes
        .put("ptrtoaddr", new Opcode(Syntax.CAST, Op.PTRTOINT))
        .put("shufflevector", new Opcode(Syntax.SHUFFLE, Op.BUILD))
        .putAll("tail musttail notail", new Opcode(Syntax.TAIL_CALL, Op.CALL))
        .putAll(
            "invoke landingpad resume catchswitch catchpad catchret cleanuppad cleanupret",
            new Opcode(Syntax.EXCEPTION, Op.REMOVED))
        .putAll("indirectbr callbr blockaddress", new Opcode(Syntax.BLOCK_ADDRESS, Op.REMOVED));
  }

  private static void add(WordMap<Opcode> opcodes, Syntax syntax, Op... ops) {
    for (Op op : ops) {
      opcodes.put(op.spelling(), new Opcode(syntax, op));
    }
  }
}
