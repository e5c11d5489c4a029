package dev.heddle.rewrite;

import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;

/** Which types fill one PTX register, and which operations the target has on them. */
public final class RegisterTypes {
  private final Target target;

  public RegisterTypes(Target target) {
    this.target = target;
  }

  /** Whether PTX computes with integers of this width. */
  public static boolean isNativeWidth(int bits) {
    return bits == 16 || bits == 32 || bits == 64;
  }

  /** The integer that fills the registers of one of so many bits: i32, or a multiple of i64. */
  public static Type rounded(int bits) {
    return bits <= 32 ? Type.I32 : Type.integer(Type.alignUp(bits, 64));
  }

  /** The integer type of the same width. */
  public static Type bitsOf(Type type) {
    return Type.integer(type.bits());
  }

  /** How many lanes of a scalar type share a register. */
  public int lanesPerRegister(Type lane) {
    if (lane == Type.FLOAT) {
      return target.has(Feature.F32X2) ? 2 : 1;
    }
    return lane.bits() == 8 || lane.bits() == 16 ? 32 / lane.bits() : 1;
  }

  public boolean isPacked(Type type) {
    return type.lanes() > 1 && type.lanes() == lanesPerRegister(type.lane());
  }

  /** Whether one instruction does the arithmetic, or FCMP, on a register of this type. */
  public boolean has(Op op, Type type) {
    Type lane = type.lane();
    if (lane.isInteger()) {
      return type.isVector() ? hasOnPackedIntegers(op, lane) : hasOnInteger(op, type.bits());
    }
    if (type.isVector() && !isPackedArithmetic(op, lane)) {
      return false;
    }
    if (lane == Type.HALF) {
      return hasOnHalf(op);
    }
    return lane == Type.BFLOAT ? hasOnBfloat(op) : hasOnFloat(op, lane);
  }

  private boolean hasOnInteger(Op op, int bits) {
    return switch (op) {
      case AND, OR, XOR -> bits == 1 || isNativeWidth(bits);
      case CTLZ, CTPOP, BITREVERSE -> bits == 32 || bits == 64;
      case BSWAP -> bits == 32;
      case FSHL, FSHR -> bits == 32 && target.has(Feature.FUNNEL_SHIFT);
      case CTTZ -> false;
      default -> isNativeWidth(bits);
    };
  }

  private boolean hasOnPackedIntegers(Op op, Type lane) {
    return switch (op) {
      case ADD, SMIN, SMAX, UMIN, UMAX -> lane == Type.I16 && target.has(Feature.I16X2);
      default -> false;
    };
  }

  private static boolean isPackedArithmetic(Op op, Type lane) {
    return switch (op) {
      case FADD, FSUB, FMUL, FMA -> true;
      case FNEG, FABS, MINNUM, MAXNUM, MINIMUM, MAXIMUM -> lane != Type.FLOAT;
      default -> false;
    };
  }

  private boolean hasOnFloat(Op op, Type type) {
    return switch (op) {
      case MINIMUM, MAXIMUM -> type == Type.FLOAT && target.has(Feature.MIN_MAX_NAN);
      case FREM -> false;
      default -> type != Type.FP128;
    };
  }

  private boolean hasOnHalf(Op op) {
    return switch (op) {
      case FADD, FSUB, FMUL, FMA, FCMP -> target.has(Feature.F16_ARITHMETIC);
      case FNEG -> target.has(Feature.F16_NEG);
      case FABS -> target.has(Feature.F16_ABS);
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM -> target.has(Feature.F16_MIN_MAX);
      case FLOOR, CEIL, FTRUNC, ROUND_EVEN -> true;
      default -> false;
    };
  }

  private boolean hasOnBfloat(Op op) {
    return switch (op) {
      case FADD, FSUB, FMUL, FCMP -> target.has(Feature.BF16_ARITHMETIC);
      case FMA, FNEG, FABS, MINNUM, MAXNUM, MINIMUM, MAXIMUM -> target.has(Feature.BF16_FMA);
      case FLOOR, CEIL, FTRUNC, ROUND_EVEN -> target.has(Feature.BF16_CONVERT);
      default -> false;
    };
  }
}
