package dev.heddle.lower;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.lower.types.Operations;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.target.Ordering;
import dev.heddle.target.Target;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * This package's comment as code: what lowering, and every pass after it, leaves to the emitter.
 */
public final class LoweredRules {
  private static final Set<Op> GONE =
      EnumSet.of(
          Op.INSERT,
          Op.EXTRACT_LANE,
          Op.INSERT_LANE,
          Op.MEMCPY,
          Op.MEMMOVE,
          Op.MEMSET,
          Op.BUILTIN,
          Op.ASSUME,
          Op.VA_START,
          Op.VA_ARG);

  /** The kinds of value that have no arithmetic, with what may make each and what may take it. */
  private enum Carrier {
    BYTE(
        Set.of(Op.CONST, Op.LOAD, Op.PIECE, Op.TRUNC, Op.ZEXT, Op.SEXT, Op.EXTRACT),
        Set.of(Op.STORE, Op.PIECES, Op.ZEXT, Op.SEXT, Op.TRUNC, Op.BUILD)),
    TUPLE(Set.of(Op.LOAD, Op.PIECE, Op.BUILD, Op.ZERO), Set.of(Op.STORE, Op.PIECES, Op.EXTRACT)),
    RESULTS(
        Set.of(Op.INTRINSIC, Op.ASM, Op.ADD_CHAIN, Op.SUB_CHAIN, Op.CMPXCHG), Set.of(Op.EXTRACT)),
    B128(
        Set.of(Op.PIECES, Op.LOAD, Op.ATOMIC_RMW, Op.EXTRACT, Op.ASM, Op.INTRINSIC),
        Set.of(Op.PIECE, Op.STORE, Op.ATOMIC_RMW, Op.CMPXCHG, Op.ASM, Op.INTRINSIC));

    @SuppressWarnings("ImmutableEnumChecker") // Set.of cannot be changed.
    final Set<Op> makers;

    @SuppressWarnings("ImmutableEnumChecker")
    final Set<Op> takers;

    Carrier(Set<Op> makers, Set<Op> takers) {
      this.makers = makers;
      this.takers = takers;
    }
  }

  private final Body body;
  private final RegisterTypes registers;
  private final Operations operations;

  public LoweredRules(Body body, Target target) {
    this.body = body;
    registers = new RegisterTypes(target);
    operations = new Operations(body, target);
  }

  /** Throws an error at the first instruction that breaks the contract. */
  public void check() {
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        checkOperation(value);
        if (!body.type(value).isVoid() && !isInSlot(value)) {
          checkMaker(value, value);
        }
        for (int i = 0; i < body.operandCount(value); i++) {
          checkUse(value, i);
        }
      }
    }
  }

  private void checkOperation(int value) {
    Op op = body.op(value);
    boolean lacking = op.isIntArithmetic() && !registers.has(op, body.type(value));
    require(!GONE.contains(op) && !lacking && !operations.applies(value), value, "is not in PTX");
    switch (op) {
      case ICMP, FCMP -> require(body.type(value) == Type.I1, value, "must be scalar");
      case SELECT -> require(operandType(value, 0) == Type.I1, value, "must choose by an i1");
      case LOAD -> checkAccess(value, body.type(value));
      case STORE, ATOMIC_RMW, CMPXCHG -> checkAccess(value, operandType(value, 1));
      case EXTRACT -> {
        boolean isSuccess =
            body.is(body.operand(value, 0), Op.CMPXCHG) && body.immediate(value) != 0;
        require(!isSuccess, value, "may read only field 0 of a cmpxchg");
      }
      case PIECES -> {
        require(body.operandCount(value) % 2 == 0, value, "must have pairs of operands");
        for (int i = 0; i < body.operandCount(value); i += 2) {
          require(body.isConstant(body.operand(value, i)), value, "must have constant offsets");
        }
      }
      default -> {}
    }
  }

  private void checkAccess(int access, Type type) {
    require(type != Type.I1 && !type.isAggregate(), access, "cannot move a " + type);
    require(body.alignment(access) >= type.storeSize(), access, "must be aligned to its size");
    Ordering ordering = Access.ordering(body.immediate(access));
    boolean exists =
        ordering != Ordering.SEQ_CST
            && !(body.is(access, Op.LOAD) && ordering.releases())
            && !(body.is(access, Op.STORE) && ordering.acquires());
    require(exists, access, "has an ordering that PTX lacks");
  }

  private void checkUse(int user, int index) {
    int value = body.operand(user, index);
    Op op = body.op(user);
    if (isPassedInPieces(user, index)) {
      require(body.is(value, Op.PIECES), user, "must pass a " + body.type(value) + " in pieces");
    } else if (isInSlot(value) && !body.is(value, Op.PIECES)) {
      require(op == Op.PIECE || op == Op.PARAM_ADDRESS, user, "must read its operand in pieces");
    } else if (op == Op.FPTRUNC && body.type(user).isVector()) {
      boolean isPair = body.type(value).lanes() == 2 && body.type(value).lane() == Type.FLOAT;
      require(isPair, user, "must take two floats");
      checkMaker(value, user);
    } else {
      Carrier carrier = checkMaker(value, user);
      require(
          carrier == null || carrier.takers.contains(op) || isVectorAtomic(user),
          user,
          "cannot take " + body.type(value));
    }
  }

  /** Returns the value's carrier, or null if any operation may take it. */
  private @Nullable Carrier checkMaker(int value, int place) {
    Type type = body.type(value);
    if (isRegister(type)) {
      return null;
    }
    Carrier carrier = carrierOf(type);
    require(carrier != null, place, "has the type " + type + ", which fits no register");
    boolean made =
        body.is(value, Op.UNDEF)
            || isVectorAtomic(value)
            || (carrier != null && carrier.makers.contains(body.op(value)));
    require(made, place, "has a " + type + " that comes from " + body.op(value).spelling());
    return carrier;
  }

  private boolean isVectorAtomic(int value) {
    return body.is(value, Op.ATOMIC_RMW) && body.type(value).isVector();
  }

  private boolean isRegister(Type type) {
    return type.isScalar()
        ? type == Type.I1 || RegisterTypes.isNativeWidth(type.bits())
        : registers.isPacked(type);
  }

  private static @Nullable Carrier carrierOf(Type type) {
    if (type.isVector()) {
      int lanes = type.lanes();
      boolean fits = isWord(type.lane()) && (lanes == 2 || lanes == 4 || lanes == 8);
      return fits ? Carrier.TUPLE : null;
    }
    if (type.kind() == Type.Kind.STRUCT) {
      return Carrier.RESULTS;
    }
    return type == Type.I8 ? Carrier.BYTE : type == Type.I128 ? Carrier.B128 : null;
  }

  /** Whether the value is bytes in param space, and so keeps the type that its signature states. */
  private boolean isInSlot(int value) {
    return switch (body.op(value)) {
      case PARAM -> needsPieces(body.declaration(value));
      case CALL -> !isWord(body.type(value));
      case PIECES -> true;
      default -> false;
    };
  }

  private boolean isPassedInPieces(int user, int index) {
    if (body.is(user, Op.CALL) && index > 0) {
      return needsPieces(body.payload(user, Signature.class).parameter(index - 1));
    }
    return body.is(user, Op.RETURN) && !isWord(operandType(user, 0));
  }

  private static boolean needsPieces(Parameter parameter) {
    return parameter.byValue() != null || !isWord(parameter.type());
  }

  private static boolean isWord(Type type) {
    return type.isScalar() && (type.bits() == 32 || type.bits() == 64);
  }

  private Type operandType(int value, int index) {
    return body.type(body.operand(value, index));
  }

  private void require(boolean holds, int value, String rule) {
    if (!holds) {
      String type = body.type(value).isVoid() ? "" : " of " + body.type(value);
      throw body.error(value, "after lowering, " + body.op(value).spelling() + type + " " + rule);
    }
  }
}
