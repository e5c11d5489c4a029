package dev.heddle.analysis;

import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Body;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.target.Ordering;
import dev.heddle.util.LongIntMap;
import java.util.StringJoiner;

/** The operand and result types that each operation takes. */
public final class TypeRules {
  private final Body body;

  public TypeRules(Body body) {
    this.body = body;
  }

  /** Throws an error at the instruction if it breaks a rule. */
  public void check(int value) {
    checkSize(value, value);
    for (int i = body.operandCount(value) - 1; i >= 0; i--) {
      int operand = body.operand(value, i);
      if (body.block(operand) == Body.NO_BLOCK) {
        if (!body.op(operand).isLeaf() || body.is(operand, Op.PLACEHOLDER)) {
          throw body.error(value, "this uses a value that is not defined");
        }
        checkSize(value, operand);
      }
    }
    if (!fits(value)) {
      throw body.error(value, mismatch(value));
    }
    Op op = body.op(value);
    // From lowering on, an ordering spells modifiers of PTX.
    if ((op == Op.FENCE || op.form() == Op.Form.MEMORY) && !body.isLowered()) {
      checkOrdering(value, op, body.immediate(value));
    } else if (op == Op.SWITCH) {
      checkCasesDiffer(value);
    }
  }

  private void checkSize(int user, int value) {
    Type type = body.type(value);
    boolean onlyStored = body.is(user, Op.STORE) && body.op(value).isLeaf() && type.isAggregate();
    if (type.scalarCount() > Limits.VALUE_SCALARS && !onlyStored) {
      throw body.error(
          user, "a value holds more scalars than the limit of " + Limits.VALUE_SCALARS);
    }
  }

  private boolean fits(int value) {
    Op op = body.op(value);
    Type type = body.type(value);
    if (op.isIntArithmetic() || op.isFloatArithmetic()) {
      boolean rightKind = op.isIntArithmetic() ? type.lane().isInteger() : type.lane().isFloat();
      return rightKind
          && body.operandCount(value) == op.arity()
          && operandsAre(value, 0, type)
          && (op != Op.BSWAP || type.lane().bits() % 16 == 0);
    }
    Type first = operandType(value, 0);
    Type second = operandType(value, 1);
    if (op.isCast()) {
      return castFits(op, first, type);
    }
    return switch (op) {
      case ICMP -> first == second && (first.lane().isInteger() || first.lane().isPointer());
      case FCMP -> first == second && first.lane().isFloat();
      case SELECT ->
          (first == Type.I1 || first == type.withLane(Type.I1)) && operandsAre(value, 1, type);
      case FREEZE, PHI -> !type.isVoid() && operandsAre(value, 0, type);
      case PTR_ADD -> first == type && type.lane().isPointer() && isOffsetFor(type, second);
      case BUILD, EXTRACT, INSERT -> elementsFit(value, op, type, first);
      case EXTRACT_LANE -> first.isVector() && type == first.lane() && second.isInteger();
      case INSERT_LANE ->
          first.isVector() && second == first.lane() && operandType(value, 2).isInteger();
      case ALLOCA, STACK_SAVE -> type.isPointer();
      case DYNAMIC_ALLOCA -> type.isPointer() && first.isInteger();
      case LIFETIME_START, LIFETIME_END, STACK_RESTORE, VA_START -> first.isPointer();
      case LOAD, VA_ARG -> first.isPointer() && !type.isVoid();
      case STORE -> first.isPointer() && !second.isVoid();
      case ATOMIC_RMW ->
          first.isPointer() && updateFits(Access.operation(body.immediate(value)), second);
      case CMPXCHG ->
          first.isPointer()
              && (second.isInteger() || second.isPointer())
              && second == operandType(value, 2);
      case MEMCPY, MEMMOVE ->
          first.isPointer() && second.isPointer() && operandType(value, 2).isInteger();
      case MEMSET -> first.isPointer() && second == Type.I8 && operandType(value, 2).isInteger();
      case CALL -> first.isPointer() && callFits(value, type);
      case BRANCH, ASSUME -> first == Type.I1;
      case SWITCH -> first.isInteger() && operandsAre(value, 1, first);
      case RETURN -> first.matches(body.function().signature().resultType());
      default -> true;
    };
  }

  private static boolean castFits(Op op, Type source, Type target) {
    if (op == Op.BITCAST) {
      boolean plainBits = !source.lane().isPointer() && !target.lane().isPointer();
      return source == target || (plainBits && source.bits() == target.bits() && source.bits() > 0);
    }
    if (source.isVector() != target.isVector() || source.lanes() != target.lanes()) {
      return false;
    }
    Type from = source.lane();
    Type to = target.lane();
    return switch (op) {
      case TRUNC -> from.isInteger() && to.isInteger() && from.bits() > to.bits();
      case ZEXT, SEXT -> from.isInteger() && to.isInteger() && from.bits() < to.bits();
      case FPTRUNC -> from.isFloat() && to.isFloat() && from.bits() > to.bits();
      case FPEXT -> from.isFloat() && to.isFloat() && from.bits() < to.bits();
      case FPTOUI, FPTOSI -> from.isFloat() && to.isInteger();
      case UITOFP, SITOFP -> from.isInteger() && to.isFloat();
      case PTRTOINT -> from.isPointer() && isOffsetFor(from, to);
      case INTTOPTR -> to.isPointer() && isOffsetFor(to, from);
      default -> from.isPointer() && to.isPointer();
    };
  }

  private static boolean isOffsetFor(Type pointer, Type offset) {
    return offset.lane().isInteger()
        && offset.isVector() == pointer.isVector()
        && offset.lanes() == pointer.lanes()
        && offset.bits() == pointer.bits();
  }

  private static boolean updateFits(AtomicOp operation, Type type) {
    if (operation == AtomicOp.XCHG) {
      return type.isScalar();
    }
    return operation.isFloat() ? type.lane().isFloat() : type.isInteger();
  }

  private boolean elementsFit(int value, Op op, Type type, Type first) {
    if (op == Op.BUILD) {
      for (int i = 0; i < body.operandCount(value) && i < type.count(); i++) {
        if (!operandType(value, i).matches(type.element(i))) {
          return false;
        }
      }
      return !type.isScalar() && body.operandCount(value) == type.count();
    }
    long index = body.immediate(value);
    Type element = op == Op.EXTRACT ? type : operandType(value, 1);
    return index >= 0 && index < first.count() && first.element(index).matches(element);
  }

  private boolean callFits(int call, Type type) {
    Signature signature = body.payload(call, Signature.class);
    int count = signature.parameters().size();
    for (int i = 0; i < count; i++) {
      if (!operandType(call, i + 1).matches(signature.parameter(i).type())) {
        return false;
      }
    }
    return body.operandCount(call) == count + 1 && type.matches(signature.resultType());
  }

  private void checkOrdering(int value, Op op, long access) {
    Ordering ordering = Access.ordering(access);
    boolean atLeastMonotonic = ordering.compareTo(Ordering.MONOTONIC) >= 0;
    boolean allowed =
        switch (op) {
          case LOAD -> ordering != Ordering.RELEASE && ordering != Ordering.ACQ_REL;
          case STORE -> ordering != Ordering.ACQUIRE && ordering != Ordering.ACQ_REL;
          case FENCE -> ordering.acquires() || ordering.releases();
          case ATOMIC_RMW, CMPXCHG -> atLeastMonotonic;
          default -> true;
        };
    if (!allowed) {
      String asked = ordering.isAtomic() ? ordering.keyword() : "without an ordering";
      throw body.error(value, op.spelling() + " cannot be " + asked);
    }
    Ordering failure = Access.failureOrdering(access);
    if (op == Op.CMPXCHG
        && failure != Ordering.MONOTONIC
        && failure != Ordering.ACQUIRE
        && failure != Ordering.SEQ_CST) {
      throw body.error(value, "a failed cmpxchg must be monotonic, acquire or seq_cst");
    }
    Type accessed = op == Op.LOAD ? body.type(value) : operandType(value, 1);
    if (ordering.isAtomic()
        && op != Op.FENCE
        && (accessed.bits() < 8 || Integer.bitCount(accessed.bits()) != 1)) {
      throw body.error(
          value,
          "an atomic needs a power-of-two size of a byte or more, which " + accessed + " lacks");
    }
  }

  private void checkCasesDiffer(int value) {
    LongIntMap seen = new LongIntMap();
    for (int i = 1; i < body.operandCount(value); i++) {
      int label = body.operand(value, i);
      if (!(body.isConstant(label) || body.is(label, Op.WIDE_CONST)) || seen.get(label) != 0) {
        throw body.error(value, "the cases of a switch must be different integer constants");
      }
      seen.put(label, i);
    }
  }

  private boolean operandsAre(int value, int start, Type type) {
    for (int i = body.operandCount(value) - 1; i >= start; i--) {
      if (!body.type(body.operand(value, i)).matches(type)) {
        return false;
      }
    }
    return true;
  }

  private Type operandType(int value, int index) {
    return index < body.operandCount(value) ? body.type(body.operand(value, index)) : Type.VOID;
  }

  private String mismatch(int value) {
    StringJoiner operands = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < Math.min(body.operandCount(value), 8); i++) {
      operands.add(operandType(value, i).toString());
    }
    boolean returns = body.is(value, Op.RETURN);
    Type result = returns ? body.function().signature().resultType() : body.type(value);
    String giving = result.isVoid() && !returns ? "" : " and give " + result;
    return body.op(value).spelling() + " cannot take " + operands + giving;
  }
}
