package dev.heddle.ir;

import static dev.heddle.ir.Body.NONE;

import org.jspecify.annotations.Nullable;

/**
 * Adds instructions at one point of a body, each with the current place in the input. It builds
 * what it is asked for; {@code fold.FoldingBuilder} simplifies as it builds.
 */
public class Builder {
  private final Body body;
  private int block = Body.ENTRY;
  private int following = NONE;
  private int position;
  private @Nullable DebugLocation location;

  /** A builder at the end of the entry block. */
  public Builder(Body body) {
    this.body = body;
  }

  public final Body body() {
    return body;
  }

  public final int block() {
    return block;
  }

  /** The instruction that new ones go before, or none at the end of a block. */
  public final int following() {
    return following;
  }

  public final int position() {
    return position;
  }

  public final @Nullable DebugLocation location() {
    return location;
  }

  public final void atEnd(int newBlock) {
    moveTo(newBlock, NONE);
  }

  /** Builds before an instruction and with its place, as its replacement should. */
  public final void before(int instruction) {
    moveTo(body.block(instruction), instruction);
    setPlace(body.position(instruction), body.location(instruction));
  }

  /** Builds at the first point where an instruction's result can be used, and with its place. */
  public final void after(int instruction) {
    int home = body.block(instruction);
    moveTo(home, body.is(instruction, Op.PHI) ? body.firstAfterPhis(home) : body.next(instruction));
    setPlace(body.position(instruction), body.location(instruction));
  }

  /** Moves to the start of the function, after its stack slots. */
  public final void atStart() {
    int first = body.first(Body.ENTRY);
    while (body.is(first, Op.ALLOCA)) {
      first = body.next(first);
    }
    moveTo(Body.ENTRY, first);
    setPlace(body.function().position(), null);
  }

  public final void moveTo(int newBlock, int newFollowing) {
    block = newBlock;
    following = newFollowing;
  }

  public final void setPlace(int newPosition, @Nullable DebugLocation newLocation) {
    position = newPosition;
    location = newLocation;
  }

  /** Places an instruction from {@link Body#create}, and returns the value that stands for it. */
  public int add(int instruction) {
    return place(instruction);
  }

  /** Places an instruction as it is, even in a builder that simplifies. */
  public final int place(int instruction) {
    body.place(instruction, block, following);
    body.setPlace(instruction, position, location);
    return instruction;
  }

  /** Any instruction but a phi or a terminator. */
  public final int instruction(
      Op op, Type type, int flags, long immediate, @Nullable Object payload, int... operands) {
    int value = body.create(op, type, operands.length);
    for (int i = 0; i < operands.length; i++) {
      body.setOperand(value, i, operands[i]);
    }
    body.setFlags(value, flags);
    body.setImmediate(value, immediate);
    body.setPayload(value, payload);
    return add(value);
  }

  // Constants

  /** A scalar, or a vector of equal lanes, from its bits. */
  public final int constant(Type type, long bits) {
    int lane = body.constant(type.lane(), bits);
    return type.isVector() ? splat(type, lane) : lane;
  }

  public final int i32(int value) {
    return body.constant(Type.I32, value);
  }

  public final int i64(long value) {
    return body.constant(Type.I64, value);
  }

  // Arithmetic

  /** Arithmetic with one operand, or a freeze. */
  public final int unary(Op op, int a, int flags) {
    return make(op, body.type(a), flags, 0, a, NONE, NONE);
  }

  public final int unary(Op op, int a) {
    return unary(op, a, 0);
  }

  public final int binary(Op op, int a, int b, int flags) {
    return make(op, body.type(a), flags, 0, a, b, NONE);
  }

  public final int binary(Op op, int a, int b) {
    return binary(op, a, b, 0);
  }

  /** Arithmetic whose second operand is a constant. */
  public final int binaryWith(Op op, int a, long bits) {
    return binary(op, a, constant(body.type(a), bits), 0);
  }

  public final int ternary(Op op, int a, int b, int c, int flags) {
    return make(op, body.type(a), flags, 0, a, b, c);
  }

  public final int not(int a) {
    return binaryWith(Op.XOR, a, -1);
  }

  public final int negate(int a) {
    return binary(Op.SUB, constant(body.type(a), 0), a);
  }

  public final int compare(Condition condition, int a, int b, int flags) {
    Op op = condition.isFloat() ? Op.FCMP : Op.ICMP;
    return make(op, body.type(a).withLane(Type.I1), flags, condition.code(), a, b, NONE);
  }

  public final int compare(Condition condition, int a, int b) {
    return compare(condition, a, b, 0);
  }

  /** A comparison with a constant. */
  public final int compareWith(Condition condition, int a, long bits) {
    return compare(condition, a, constant(body.type(a), bits), 0);
  }

  public final int select(int condition, int ifTrue, int ifFalse) {
    return make(Op.SELECT, body.type(ifTrue), 0, 0, condition, ifTrue, ifFalse);
  }

  // Casts

  public final int cast(Op op, int a, Type to, int flags) {
    return make(op, to, flags, 0, a, NONE, NONE);
  }

  public final int cast(Op op, int a, Type to) {
    return cast(op, a, to, 0);
  }

  /** An integer at another width, or itself. */
  public final int resize(int a, Type to, boolean signed) {
    int from = body.type(a).bits();
    Op widening = signed ? Op.SEXT : Op.ZEXT;
    return from == to.bits() ? a : cast(from > to.bits() ? Op.TRUNC : widening, a, to);
  }

  /** The same bits as another scalar or vector type of the same width, pointers included. */
  public final int reinterpret(int a, Type to) {
    Type from = body.type(a);
    if (from == to) {
      return a;
    }
    if (from.lane().isPointer()) {
      return reinterpret(cast(Op.PTRTOINT, a, offsetType(from)), to);
    }
    if (to.lane().isPointer()) {
      return cast(Op.INTTOPTR, reinterpret(a, offsetType(to)), to);
    }
    return cast(Op.BITCAST, a, to);
  }

  /** The integer type, or vector of them, that is as wide as a pointer type. */
  public static Type offsetType(Type pointer) {
    return pointer.withLane(pointer.lane().bits() == 64 ? Type.I64 : Type.I32);
  }

  // Vectors, arrays and structs

  public final int build(Type type, int... elements) {
    return instruction(Op.BUILD, type, 0, 0, null, elements);
  }

  public final int splat(Type vector, int lane) {
    int value = body.create(Op.BUILD, vector, vector.lanes());
    for (int i = 0; i < vector.lanes(); i++) {
      body.setOperand(value, i, lane);
    }
    return add(value);
  }

  public final int extract(int whole, long index) {
    return make(Op.EXTRACT, body.type(whole).element(index), 0, index, whole, NONE, NONE);
  }

  public final int insert(int whole, long index, int element) {
    return make(Op.INSERT, body.type(whole), 0, index, whole, element, NONE);
  }

  // Memory

  public final int pointerAdd(int pointer, int offset, int flags) {
    return binary(Op.PTR_ADD, pointer, offset, flags);
  }

  /** A pointer so many bytes further within the same object. */
  public final int pointerAt(int pointer, long offset) {
    return offset == 0
        ? pointer
        : pointerAdd(pointer, constant(offsetType(body.type(pointer)), offset), Flag.INBOUNDS);
  }

  /** A stack slot. It goes to the start of the entry block, wherever the builder stands. */
  public final int alloca(Type pointer, long size, int alignment) {
    int slot = body.create(Op.ALLOCA, pointer, 0);
    body.setImmediate(slot, Access.slot(size, alignment));
    body.place(slot, Body.ENTRY, body.first(Body.ENTRY));
    body.setPlace(slot, position, null);
    return slot;
  }

  public final int load(Type type, int pointer, long access, int flags) {
    return make(Op.LOAD, type, flags, access, pointer, NONE, NONE);
  }

  public final int load(Type type, int pointer, long access) {
    return load(type, pointer, access, 0);
  }

  public final int store(int pointer, int value, long access) {
    return make(Op.STORE, Type.VOID, 0, access, pointer, value, NONE);
  }

  // Calls

  public final int call(Function callee, int... arguments) {
    int[] operands = new int[arguments.length + 1];
    operands[0] = body.address(callee);
    System.arraycopy(arguments, 0, operands, 1, arguments.length);
    Signature signature = callee.signature();
    return instruction(Op.CALL, signature.resultType(), 0, 0, signature, operands);
  }

  public final int intrinsic(Intrinsic intrinsic, Type result, int... operands) {
    return instruction(Op.INTRINSIC, result, 0, 0, intrinsic, operands);
  }

  // Control flow. None of this is simplified.

  /** A phi without entries, among the phis of a block, wherever the builder stands. */
  public final int phi(int inBlock, Type type, int expectedEdges) {
    int phi = body.create(Op.PHI, type, expectedEdges);
    boolean onlyPhis = body.is(body.last(inBlock), Op.PHI);
    body.place(phi, inBlock, onlyPhis ? NONE : body.first(inBlock));
    body.setPlace(phi, position, location);
    return phi;
  }

  /** A phi with its first entry. */
  public final int phiFrom(int inBlock, int value, int predecessor) {
    int phi = phi(inBlock, body.type(value), 2);
    body.addEdge(phi, value, predecessor);
    return phi;
  }

  public final void jump(int target) {
    place(body.create(Op.JUMP, Type.VOID, 0));
    body.setSuccessor(block, 0, target);
  }

  public final void branch(int condition, int ifTrue, int ifFalse) {
    body.setOperand(place(body.create(Op.BRANCH, Type.VOID, 1)), 0, condition);
    body.setSuccessor(block, 0, ifTrue);
    body.setSuccessor(block, 1, ifFalse);
  }

  /** A switch whose cases the caller adds with {@link Body#addEdge}. */
  public final int switchOn(int value, int otherwise, int expectedCases) {
    int terminator = place(body.create(Op.SWITCH, Type.VOID, expectedCases + 1));
    body.addEdge(terminator, value, otherwise);
    return terminator;
  }

  /** Returns a value, or nothing if that is none. */
  public final void returnValue(int value) {
    int terminator = place(body.create(Op.RETURN, Type.VOID, value == NONE ? 0 : 1));
    if (value != NONE) {
      body.setOperand(terminator, 0, value);
    }
  }

  public final void unreachable() {
    place(body.create(Op.UNREACHABLE, Type.VOID, 0));
  }

  private int make(Op op, Type type, int flags, long immediate, int a, int b, int c) {
    int value = body.create(op, type, c != NONE ? 3 : b != NONE ? 2 : 1);
    body.setOperand(value, 0, a);
    if (b != NONE) {
      body.setOperand(value, 1, b);
    }
    if (c != NONE) {
      body.setOperand(value, 2, c);
    }
    body.setFlags(value, flags);
    body.setImmediate(value, immediate);
    return add(value);
  }
}
