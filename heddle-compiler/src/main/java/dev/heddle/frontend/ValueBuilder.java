package dev.heddle.frontend;

import static java.util.Objects.requireNonNull;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Scope;
import dev.heddle.util.IntList;

/** Builds those constants and instructions of LLVM that take several of the IR's, or none. */
public class ValueBuilder extends Builder {
  ValueBuilder(Body body) {
    super(body);
  }

  /** The value of a constant. One that is no leaf is built where the builder stands. */
  public final int constant(Constant constant) {
    Body body = body();
    Type type = constant.type;
    return switch (constant.kind) {
      case SCALAR ->
          type.bits() > 64
              ? body.constant(type, constant.wide())
              : body.constant(type, constant.bits);
      case ZERO -> body.zero(type);
      case UNDEF -> body.undef(type);
      case SYMBOL -> body.address(requireNonNull(constant.symbol()));
      case DATA, AGGREGATE, SPLAT -> elements(constant);
      case EXPRESSION, ELEMENT_ADDRESS, SHUFFLE -> expression(constant);
    };
  }

  /** One of LLVM's casts, which may change a pointer's width or nothing at all. */
  public final int convert(Op op, int value, Type to, int flags) {
    Type from = body().type(value);
    if (op == Op.BITCAST && from == to && !to.isVoid()) {
      return value;
    }
    if (op == Op.BITCAST
        && from.lane() == to.lane()
        && from.lane().isPointer()
        && from.lanes() == to.lanes()) {
      return to.isVector() ? build(to, value) : extract(value, 0);
    }
    boolean sameShape = from.withLane(to.lane().isScalar() ? to.lane() : Type.I1) == to;
    if (op == Op.PTRTOINT && sameShape && from.lane().isPointer() && to.lane().isInteger()) {
      return resize(cast(op, value, offsetType(from)), to, false);
    }
    if (op == Op.INTTOPTR && sameShape && from.lane().isInteger() && to.lane().isPointer()) {
      return cast(op, resize(value, offsetType(to), false), to);
    }
    return cast(op, value, to, flags);
  }

  /** A getelementptr, whose operands are the pointer and the indices. */
  public final int elementAddress(Type source, IntList operands, int flags) {
    Body body = body();
    int pointer = basePointer(operands);
    Type offsetType = offsetType(body.type(pointer));
    int addFlags = flags & (Flag.INBOUNDS | Flag.NUW);
    int scaleFlags =
        (flags & (Flag.NSW | Flag.NUW)) | ((flags & Flag.INBOUNDS) != 0 ? Flag.NSW : 0);
    long known = 0;
    Type type = source;
    for (int i = 1; i < operands.size(); i++) {
      int index = uniform(operands.get(i));
      boolean isKnown = body.isConstant(index);
      if (!body.type(index).lane().isInteger()) {
        throw new CompileError("a getelementptr's index cannot have type " + body.type(index));
      }
      if (i > 1 && type.kind() == Type.Kind.STRUCT) {
        long field = isKnown ? body.immediate(index) : -1;
        Type fieldType = elementOf(type, field);
        known += type.offset(field);
        type = fieldType;
        continue;
      }
      type = i > 1 ? elementOf(type, 0) : type;
      if (isKnown) {
        known += body.signed(index) * type.size();
      } else if (type.size() != 0) {
        pointer = pointerAdd(pointer, scale(index, type.size(), offsetType, scaleFlags), addFlags);
      }
    }
    return known == 0 ? pointer : pointerAdd(pointer, constant(offsetType, known), addFlags);
  }

  /** The type at an index, which in a struct must name a field. */
  static Type elementOf(Type whole, long index) {
    boolean isStruct = whole.kind() == Type.Kind.STRUCT;
    if (whole.isScalar() || whole.isVoid() || (isStruct && (index < 0 || index >= whole.count()))) {
      throw new CompileError("an index does not name an element of " + whole);
    }
    return whole.element(index);
  }

  /** An extractvalue, at a path of indices. */
  public final int extractAt(int whole, IntList path) {
    int value = whole;
    for (int i = 0; i < path.size(); i++) {
      value = extract(value, checkedIndex(value, path.get(i)));
    }
    return value;
  }

  /** An insertvalue, at a path of indices. */
  public final int insertAt(int whole, int element, IntList path) {
    return insertAt(whole, element, path, 0);
  }

  public final int extractLane(int vector, int index) {
    Type type = vectorType(vector);
    if (!body().isConstant(index)) {
      return instruction(Op.EXTRACT_LANE, type.lane(), 0, 0, null, vector, index);
    }
    return hasLane(type, index)
        ? extract(vector, body().immediate(index))
        : body().undef(type.lane());
  }

  public final int insertLane(int vector, int lane, int index) {
    Type type = vectorType(vector);
    if (!body().isConstant(index)) {
      return instruction(Op.INSERT_LANE, type, 0, 0, null, vector, lane, index);
    }
    return hasLane(type, index)
        ? insert(vector, body().immediate(index), lane)
        : body().undef(type);
  }

  public final int shuffle(int a, int b, Constant mask) {
    Type type = vectorType(a);
    if (body().type(b) != type || !mask.type.isVector() || mask.type.lane() != Type.I32) {
      throw new CompileError("shufflevector takes two vectors of one type, and a vector of i32");
    }
    int[] lanes = new int[mask.type.lanes()];
    long previous = -1;
    for (int i = 0; i < lanes.length; i++) {
      Constant choice = mask.element(i);
      long index = choice.kind == Constant.Kind.SCALAR ? choice.bits : -1;
      if (index >= 2L * type.lanes()) {
        throw new CompileError("shufflevector's mask names lane " + index + ", which is not there");
      }
      int from = index < type.lanes() ? a : b;
      if (index < 0 || body().is(from, Op.UNDEF)) {
        lanes[i] = body().undef(type.lane());
      } else {
        lanes[i] = index == previous ? lanes[i - 1] : extract(from, index % type.lanes());
      }
      previous = index;
    }
    return build(Type.vector(type.lane(), lanes.length), lanes);
  }

  public final int select(int condition, int ifTrue, int ifFalse, int flags) {
    int value = select(condition, ifTrue, ifFalse);
    body().setFlags(value, flags);
    return value;
  }

  /** An alloca of {@code count} objects. An alignment of 0 stands for the type's own. */
  public final int allocate(Type pointer, Type type, int count, int alignment) {
    Body body = body();
    if (type.isVoid() || !body.type(count).isInteger()) {
      throw new CompileError("alloca takes a type that has a size, and an integer count");
    }
    int aligned = alignment == 0 ? type.preferredAlignment() : alignment;
    if (block() != Body.ENTRY || !body.isConstant(count)) {
      int bytes =
          body.isConstant(count)
              ? i64(body.immediate(count) * type.size())
              : binaryWith(Op.MUL, resize(count, Type.I64, false), type.size());
      return instruction(Op.DYNAMIC_ALLOCA, pointer, 0, Access.aligned(aligned), null, bytes);
    }
    long size = Type.array(type, body.immediate(count)).size();
    return instruction(Op.ALLOCA, pointer, 0, Access.slot(size, aligned), null);
  }

  public final int atomicUpdate(int pointer, int value, long access) {
    return instruction(Op.ATOMIC_RMW, body().type(value), 0, access, null, pointer, value);
  }

  public final int compareExchange(int pointer, int expected, int value, long access) {
    Type result = Type.struct(body().type(expected), Type.I1);
    return instruction(Op.CMPXCHG, result, 0, access, null, pointer, expected, value);
  }

  /** The scope that {@code syncscope("name")} stands for. */
  public static Scope scope(String name) {
    Scope scope = Scope.named(name);
    if (scope == null) {
      throw new CompileError(
          "NVPTX has no syncscope \""
              + name
              + "\"; use \"singlethread\", \"block\", \"cluster\", \"device\" or none");
    }
    return scope;
  }

  private int insertAt(int whole, int element, IntList path, int level) {
    int index = checkedIndex(whole, path.get(level));
    boolean isLast = level == path.size() - 1;
    int inner = isLast ? element : insertAt(extract(whole, index), element, path, level + 1);
    return insert(whole, index, inner);
  }

  private int checkedIndex(int whole, int index) {
    Type type = body().type(whole);
    if (!type.isAggregate() || index < 0 || index >= type.count()) {
      throw new CompileError("index " + index + " does not name an element of " + type);
    }
    return index;
  }

  private boolean hasLane(Type vector, int index) {
    return Long.compareUnsigned(body().immediate(index), vector.lanes()) < 0;
  }

  private Type vectorType(int value) {
    Type type = body().type(value);
    if (!type.isVector()) {
      throw new CompileError("expected a vector, not " + type);
    }
    return type;
  }

  /** A getelementptr's pointer, as a vector if any index is one. */
  private int basePointer(IntList operands) {
    int pointer = operands.get(0);
    Type type = body().type(pointer);
    if (!type.lane().isPointer()) {
      throw new CompileError("a getelementptr starts from a pointer, not from " + type);
    }
    for (int i = 1; i < operands.size() && !type.isVector(); i++) {
      Type indexType = body().type(operands.get(i));
      if (indexType.isVector()) {
        return splat(indexType.withLane(type), pointer);
      }
    }
    return pointer;
  }

  /** The scalar in every lane of a vector, if there is one; else the value itself. */
  private int uniform(int value) {
    Body body = body();
    if (body.is(value, Op.ZERO) && body.type(value).isVector()) {
      return body.zero(body.type(value).lane());
    }
    if (!body.is(value, Op.BUILD) || !body.type(value).isVector()) {
      return value;
    }
    for (int i = 1; i < body.operandCount(value); i++) {
      if (body.operand(value, i) != body.operand(value, 0)) {
        return value;
      }
    }
    return body.operand(value, 0);
  }

  private int scale(int index, long size, Type offsetType, int flags) {
    Type type = body().type(index).withLane(offsetType.lane());
    int offset = resize(index, type, true);
    offset = size == 1 ? offset : binary(Op.MUL, offset, constant(type, size), flags);
    return offsetType.isVector() && !type.isVector() ? splat(offsetType, offset) : offset;
  }

  private int elements(Constant whole) {
    checkSize(whole);
    int[] elements = new int[(int) whole.type.count()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = constant(whole.element(i));
    }
    return build(whole.type, elements);
  }

  private static void checkSize(Constant operand) {
    // Its parts include the arrays and structs around its scalars.
    if (operand.type.scalarCount() > Limits.VALUE_SCALARS
        || operand.size > 4 * Limits.VALUE_SCALARS) {
      throw new CompileError(
          "a constant operand is larger than the limit of " + Limits.VALUE_SCALARS + " scalars");
    }
  }

  private int expression(Constant expression) {
    checkSize(expression);
    boolean isShuffle = expression.kind == Constant.Kind.SHUFFLE;
    int count = isShuffle ? 2 : expression.operands.length;
    var operands = new IntList(count);
    for (int i = 0; i < count; i++) {
      operands.add(constant(expression.operands[i]));
    }
    int value;
    if (isShuffle) {
      value = shuffle(operands.get(0), operands.get(1), expression.operands[2]);
    } else if (expression.kind == Constant.Kind.ELEMENT_ADDRESS) {
      value = elementAddress(expression.source(), operands, (int) expression.bits);
    } else {
      value = operation(expression, operands.toArray());
    }
    if (!body().type(value).matches(expression.type)) {
      throw Types.mismatch("a constant expression", body().type(value), expression.type);
    }
    return value;
  }

  private int operation(Constant expression, int[] operands) {
    Op op = expression.op();
    return switch (op) {
      case ICMP -> compare(Condition.of(expression.bits), operands[0], operands[1]);
      case EXTRACT_LANE -> extractLane(operands[0], operands[1]);
      case INSERT_LANE -> insertLane(operands[0], operands[1], operands[2]);
      default ->
          op.isCast()
              ? convert(op, operands[0], expression.type, 0)
              : instruction(op, expression.type, 0, 0, null, operands);
    };
  }
}
