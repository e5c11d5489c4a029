package dev.heddle.read.bitcode;

import dev.heddle.frontend.Attributes;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import org.jspecify.annotations.Nullable;

/** The numbers of operations and flags that instructions and constant expressions share. */
final class Opcodes {
  private static final Op[] INTEGER_BINARIES = {
    Op.ADD, Op.SUB, Op.MUL, Op.UDIV, Op.SDIV, Op.UREM, Op.SREM, Op.SHL, Op.LSHR, Op.ASHR, Op.AND,
    Op.OR, Op.XOR
  };
  private static final @Nullable Op[] FLOAT_BINARIES = {
    Op.FADD, Op.FSUB, Op.FMUL, null, Op.FDIV, null, Op.FREM
  };
  private static final Op[] CASTS = {
    Op.TRUNC,
    Op.ZEXT,
    Op.SEXT,
    Op.FPTOUI,
    Op.FPTOSI,
    Op.UITOFP,
    Op.SITOFP,
    Op.FPTRUNC,
    Op.FPEXT,
    Op.PTRTOINT,
    Op.INTTOPTR,
    Op.BITCAST,
    Op.SPACE_CAST,
    Op.PTRTOINT
  };
  private static final Condition[] CONDITIONS = Condition.values();
  private static final int FLOAT_CONDITIONS = 16;
  private static final int FIRST_INTEGER_CONDITION = 32;

  /** The flag that each bit stands for, from the lowest. */
  private static final int[] FAST_MATH = {
    Flag.FAST, Flag.NNAN, Flag.NINF, Flag.NSZ, Flag.ARCP, Flag.CONTRACT, Flag.AFN, Flag.REASSOC
  };

  private static final int[] WRAPPING = {Flag.NUW, Flag.NSW};
  private static final int[] ADDRESSING = {Flag.INBOUNDS, Flag.NSW, Flag.NUW};

  private Opcodes() {}

  static Op binary(long code, Type type) {
    @Nullable Op[] table = type.lane().isFloat() ? FLOAT_BINARIES : INTEGER_BINARIES;
    Op op = table[Damage.index(code, table.length, "binary operation")];
    if (op == null) {
      throw Damage.of("there is no binary operation " + code + " on floats");
    }
    return op;
  }

  static Op cast(long code) {
    return CASTS[Damage.index(code, CASTS.length, "cast")];
  }

  static Condition condition(long code) {
    return code < FIRST_INTEGER_CONDITION
        ? CONDITIONS[Damage.index(code, FLOAT_CONDITIONS, "predicate")]
        : CONDITIONS[
            Damage.index(
                code - FIRST_INTEGER_CONDITION + FLOAT_CONDITIONS, CONDITIONS.length, "predicate")];
  }

  /** The {@link Flag}s of arithmetic, a cast or a getelementptr. */
  static int flags(Op op, long bits) {
    if (bits == 0) {
      return 0;
    }
    return switch (op) {
      case ADD, SUB, MUL, SHL, TRUNC -> decode(WRAPPING, bits);
      case UDIV, SDIV, LSHR, ASHR -> (bits & 1) != 0 ? Flag.EXACT : 0;
      case OR -> (bits & 1) != 0 ? Flag.DISJOINT : 0;
      case ZEXT, UITOFP -> (bits & 1) != 0 ? Flag.NNEG : 0;
      case PTR_ADD -> decode(ADDRESSING, bits);
      case FPTRUNC, FPEXT -> fastMath(bits);
      default -> op.isFloatArithmetic() ? fastMath(bits) : 0;
    };
  }

  static int fastMath(long bits) {
    return bits == 0 ? 0 : decode(FAST_MATH, bits);
  }

  /** An alignment from one more than its logarithm; 0 stands for the given one. */
  static int alignment(long code, int unstated) {
    return code == 0
        ? unstated
        : Attributes.checkedAlignment(1L << Damage.index(code - 1, Long.SIZE - 1, "alignment"));
  }

  private static int decode(int[] meanings, long bits) {
    int flags = 0;
    for (int i = 0; i < meanings.length; i++) {
      flags |= (bits >> i & 1) != 0 ? meanings[i] : 0;
    }
    return flags;
  }
}
