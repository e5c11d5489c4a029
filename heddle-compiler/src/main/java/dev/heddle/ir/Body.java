package dev.heddle.ir;

import dev.heddle.diag.CompileError;
import dev.heddle.util.Interruption;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The code of a function in SSA form, held in a few flat arrays. A value is an int, and so is a
 * block. Each block is a linked list of instructions: phis first and a terminator last. Constants,
 * parameters and symbols are values that stand in no block.
 *
 * <p>There are no use lists. {@link #replace} leaves a forwarding entry that {@link #operand}
 * follows. A removed instruction keeps its {@link #next}, so a loop over a block may remove or
 * replace the instruction that it stands on.
 *
 * <p>Reading shortens chains of forwarding entries. Several threads may still read a body that none
 * edits, since every such write leads to the same value.
 */
public final class Body {
  /** No value. It is 0, so that a new table maps every value to none. */
  public static final int NONE = 0;

  public static final int NO_BLOCK = -1;
  public static final int ENTRY = 0;

  // The fields of a value, which lie side by side in `fields`.
  private static final int FLAGS = 0;
  private static final int OPERAND_START = 1;
  private static final int OPERAND_COUNT = 2;
  private static final int NEXT = 3;
  private static final int PREVIOUS = 4;
  private static final int BLOCK = 5;
  private static final int POSITION = 6;
  private static final int OPERAND_ROOM = 7;
  private static final int FIELD_SHIFT = 3;

  // The fields of a block, in `blocks`.
  private static final int FIRST = 0;
  private static final int LAST = 1;
  private static final int UNROLL = 2;
  private static final int BLOCK_FIELDS = 3;

  /** Enough that the passes seldom make a small function's arrays grow. */
  private static final int SPARE_VALUES = 10;

  private final Function function;
  private final LeafTable leaves = new LeafTable(this);
  private final int parameterCount;
  private int[] fields;
  private Op[] ops;
  private Type[] types;
  private long[] immediates;
  private @Nullable Object[] payloads;
  private @Nullable DebugLocation @Nullable [] locations;
  private int valueCount = 1;

  // A phi's or terminator's blocks follow the room for its operands.
  private int[] operands;
  private int operandsEnd;
  private int[] blocks = new int[4 * BLOCK_FIELDS];
  private int blockCount;

  private @Nullable Object flowAnalysis;
  private long lowOps;
  private long highOps;
  private boolean unusualTypes;
  private boolean lowered;
  private boolean phisComplete;
  private boolean checked;

  /** A body with the function's parameters, an empty entry block and room for so many values. */
  public Body(Function function, int expectedValues) {
    this.function = function;
    parameterCount = function.signature().parameters().size();
    int capacity = expectedValues + parameterCount + SPARE_VALUES;
    fields = new int[capacity << FIELD_SHIFT];
    ops = new Op[capacity];
    types = new Type[capacity];
    immediates = new long[capacity];
    payloads = new Object[capacity];
    operands = new int[capacity * 2];
    ops[NONE] = Op.REMOVED;
    types[NONE] = Type.VOID;
    fields[BLOCK] = NO_BLOCK;
    for (int i = 0; i < parameterCount; i++) {
      setImmediate(create(Op.PARAM, function.signature().parameter(i).type(), 0), i);
    }
    newBlock();
  }

  public Function function() {
    return function;
  }

  /** An error at an instruction, for the caller to throw. */
  public CompileError error(int value, String message) {
    int position = position(value) != 0 ? position(value) : function.position();
    return new CompileError(position, function.name(), message);
  }

  // What a pass can skip on

  /** False if no value with this operation was ever made. */
  public boolean mayContain(Op op) {
    int code = op.code();
    return ((code < 64 ? lowOps : highOps) >>> code & 1) != 0;
  }

  public boolean mayContain(OpSet some) {
    return ((lowOps & some.low()) | (highOps & some.high())) != 0;
  }

  /** False if every value is void, i1, i32, i64, float, double or a pointer. */
  public boolean mayHaveUnusualTypes() {
    return unusualTypes;
  }

  /** Whether lowering has begun, after which nothing may bring back what PTX lacks. */
  public boolean isLowered() {
    return lowered;
  }

  public void markLowered() {
    lowered = true;
  }

  /**
   * Whether the running pass vouches that no phi will gain an entry. Only then may an analysis
   * conclude something from a phi's operands.
   */
  public boolean arePhisComplete() {
    return phisComplete;
  }

  public void setPhisComplete(boolean complete) {
    phisComplete = complete;
  }

  /** Whether an analysis that reuses an earlier answer should compare it with a fresh one. */
  public boolean isChecked() {
    return checked;
  }

  public void markChecked() {
    checked = true;
  }

  /** What an analysis left here, or null if a block or an edge has changed since. */
  public @Nullable Object flowAnalysis() {
    return flowAnalysis;
  }

  public void keepFlowAnalysis(Object analysis) {
    flowAnalysis = analysis;
  }

  /**
   * Called as a stage ends. It frees the flow analysis of a body with one block: in a module of
   * 100,000 such functions, computing it again costs less than the garbage collector's copying it.
   */
  public void dropSmallAnalysis() {
    if (blockCount == 1) {
      flowAnalysis = null;
    }
  }

  // Values

  /** One more than the highest value, removed ones included: the size for a table of values. */
  public int valueCount() {
    return valueCount;
  }

  public int parameter(int index) {
    assert index >= 0 && index < parameterCount;
    return 1 + index;
  }

  /** The type and attributes of an {@link Op#PARAM}. */
  public Parameter declaration(int parameter) {
    assert is(parameter, Op.PARAM);
    return function.signature().parameter((int) immediates[parameter]);
  }

  public int parameterCount() {
    return parameterCount;
  }

  public Op op(int value) {
    return ops[value];
  }

  public boolean is(int value, Op op) {
    return ops[value] == op;
  }

  /** Changes the operation to one with the same operands. */
  public void setOp(int value, Op op) {
    ops[value] = op;
    noteOp(op.code());
    noteEdgesChanged(value);
  }

  public Type type(int value) {
    return types[value];
  }

  public void setType(int value, Type type) {
    types[value] = type;
    unusualTypes |= !type.isUsual();
  }

  /** Its {@link Flag}s. */
  public int flags(int value) {
    return get(value, FLAGS);
  }

  /** Whether it has all of the given {@link Flag}s. */
  public boolean hasAll(int value, int flags) {
    return (flags(value) & flags) == flags;
  }

  public void setFlags(int value, int flags) {
    set(value, FLAGS, flags);
  }

  /** A number whose meaning the {@link Op} gives. */
  public long immediate(int value) {
    return immediates[value];
  }

  public void setImmediate(int value, long immediate) {
    immediates[value] = immediate;
  }

  /** An object whose meaning the {@link Op} gives. */
  public @Nullable Object payload(int value) {
    return payloads[value];
  }

  public <T> T payload(int value, Class<T> kind) {
    return kind.cast(Objects.requireNonNull(payloads[value]));
  }

  public void setPayload(int value, @Nullable Object payload) {
    payloads[value] = payload;
  }

  public Condition condition(int comparison) {
    assert is(comparison, Op.ICMP) || is(comparison, Op.FCMP);
    return Condition.of(immediates[comparison]);
  }

  /** Of a memory access or a stack slot. */
  public int alignment(int value) {
    return Access.alignment(immediates[value]);
  }

  /** The function that a call names directly, or null. */
  public @Nullable Function callee(int call) {
    int target = operand(call, 0);
    return is(target, Op.GLOBAL) && payloads[target] instanceof Function callee ? callee : null;
  }

  /** What a {@link Op#DEBUG_VALUE} describes, or none if that value is gone. */
  public int debugValue(int marker) {
    int value = resolve((int) immediates[marker]);
    return is(value, Op.REMOVED) ? NONE : value;
  }

  /** Where the instruction stands in the input. */
  public int position(int value) {
    return get(value, POSITION);
  }

  public @Nullable DebugLocation location(int value) {
    return locations == null ? null : locations[value];
  }

  public void setPlace(int value, int position, @Nullable DebugLocation location) {
    set(value, POSITION, position);
    if (locations == null && location != null) {
      locations = new DebugLocation[types.length];
    }
    if (locations != null) {
      locations[value] = location;
    }
  }

  public boolean hasLocations() {
    return locations != null;
  }

  // Constants

  /** A scalar from its bits. For a type of over 64 bits they are sign-extended. */
  public int constant(Type type, long bits) {
    return type.bits() > 64
        ? constant(type, BigInteger.valueOf(bits))
        : leaves.intern(Op.CONST, type, bits & type.mask(), null);
  }

  /** A scalar of any width from its bits, which are truncated to fit. */
  public int constant(Type type, BigInteger bits) {
    if (type.bits() <= 64) {
      return constant(type, bits.longValue());
    }
    boolean fits = bits.signum() >= 0 && bits.bitLength() <= type.bits();
    BigInteger kept =
        fits ? bits : bits.and(BigInteger.ONE.shiftLeft(type.bits()).subtract(BigInteger.ONE));
    return leaves.intern(Op.WIDE_CONST, type, 0, kept);
  }

  public int bool(boolean value) {
    return constant(Type.I1, value ? 1 : 0);
  }

  public int zero(Type type) {
    return type.isScalar() ? constant(type, 0) : leaves.intern(Op.ZERO, type, 0, null);
  }

  public int undef(Type type) {
    return leaves.intern(Op.UNDEF, type, 0, null);
  }

  public int address(Global global) {
    return address(global, global.addressType());
  }

  /** The address of a symbol as a pointer of another width into the same space. */
  public int address(Global global, Type pointer) {
    return leaves.intern(Op.GLOBAL, pointer, 0, global);
  }

  /** This body's instance of a constant or symbol of another body. */
  public int leafFrom(Body other, int leaf) {
    return leaves.intern(
        other.op(leaf), other.type(leaf), other.immediate(leaf), other.payload(leaf));
  }

  /** Whether it is an {@link Op#CONST}, whose bits are its {@link #immediate}. */
  public boolean isConstant(int value) {
    return is(value, Op.CONST);
  }

  /** Whether it is an {@link Op#CONST} with the given bits, once they are truncated to its type. */
  public boolean isConstant(int value, long bits) {
    return isConstant(value) && immediates[value] == (bits & types[value].mask());
  }

  /** An {@link Op#CONST}, sign-extended; 0 for undef. */
  public long signed(int constant) {
    assert isConstant(constant) || is(constant, Op.UNDEF);
    int unused = 64 - types[constant].bits();
    return immediates[constant] << unused >> unused;
  }

  /** The bits of a scalar constant of any width, as a number that is not negative. */
  public BigInteger unsigned(int constant) {
    if (is(constant, Op.WIDE_CONST)) {
      return payload(constant, BigInteger.class);
    }
    long bits = immediates[constant];
    return bits < 0
        ? BigInteger.valueOf(bits & Long.MAX_VALUE).setBit(63)
        : BigInteger.valueOf(bits);
  }

  // Operands

  public int operandCount(int value) {
    return get(value, OPERAND_COUNT);
  }

  public int operand(int value, int index) {
    assert hasOperand(value, index);
    int slot = get(value, OPERAND_START) + index;
    int operand = operands[slot];
    if (ops[operand] == Op.FORWARD) {
      operand = resolve(operand);
      operands[slot] = operand;
    }
    return operand;
  }

  public void setOperand(int value, int index, int operand) {
    assert hasOperand(value, index) && operand < valueCount;
    operands[get(value, OPERAND_START) + index] = operand;
  }

  /** The value that now stands for one that a table remembered, which may have been replaced. */
  public int resolve(int value) {
    int root = value;
    while (is(root, Op.FORWARD)) {
      root = (int) immediates[root];
    }
    for (int step = value; step != root; ) {
      int next = (int) immediates[step];
      immediates[step] = root;
      step = next;
    }
    return root;
  }

  // Phis and terminators

  public int incomingBlock(int phi, int index) {
    assert hasOperand(phi, index);
    return operands[blockSlot(phi, index)];
  }

  public void setIncomingBlock(int phi, int index, int block) {
    assert hasOperand(phi, index);
    operands[blockSlot(phi, index)] = block;
    noteEdgesChanged(phi);
  }

  /** The index of a predecessor in a phi, or -1, by a linear search. */
  public int incomingIndex(int phi, int block) {
    int start = blockSlot(phi, 0);
    for (int i = operandCount(phi) - 1; i >= 0; i--) {
      if (operands[start + i] == block) {
        return i;
      }
    }
    return -1;
  }

  /** The value that a phi takes when control comes from a predecessor. */
  public int incoming(int phi, int predecessor) {
    return operand(phi, incomingIndex(phi, predecessor));
  }

  /** Adds a predecessor to a phi, or a case (a constant and its target) to a switch. */
  public void addEdge(int value, int operand, int block) {
    int count = operandCount(value);
    if (count == get(value, OPERAND_ROOM)) {
      int room = count * 2 + 2;
      int start = reserveOperands(room * 2);
      System.arraycopy(operands, get(value, OPERAND_START), operands, start, count);
      System.arraycopy(operands, blockSlot(value, 0), operands, start + room, count);
      set(value, OPERAND_START, start);
      set(value, OPERAND_ROOM, room);
    }
    set(value, OPERAND_COUNT, count + 1);
    setOperand(value, count, operand);
    operands[blockSlot(value, count)] = block;
    noteEdgesChanged(value);
  }

  /** Removes an entry of a phi or a case of a switch. The last one takes its index. */
  public void removeEdge(int value, int index) {
    int last = operandCount(value) - 1;
    setOperand(value, index, operand(value, last));
    operands[blockSlot(value, index)] = operands[blockSlot(value, last)];
    set(value, OPERAND_COUNT, last);
    noteEdgesChanged(value);
  }

  /** How many targets a block's terminator has; one block may be several of them. */
  public int successorCount(int block) {
    int terminator = last(block);
    return switch (op(terminator)) {
      case JUMP -> 1;
      case BRANCH -> 2;
      case SWITCH -> operandCount(terminator);
      default -> 0;
    };
  }

  public int successor(int block, int index) {
    assert index >= 0 && index < successorCount(block);
    return operands[blockSlot(last(block), index)];
  }

  /** Changes a target. Phis are the caller's to keep right. */
  public void setSuccessor(int block, int index, int successor) {
    assert index >= 0 && index < successorCount(block);
    operands[blockSlot(last(block), index)] = successor;
    flowAnalysis = null;
  }

  // Blocks

  /** One more than the highest block. A block without instructions has been removed. */
  public int blockCount() {
    return blockCount;
  }

  public int newBlock() {
    if (blockCount * BLOCK_FIELDS == blocks.length) {
      blocks = Arrays.copyOf(blocks, blocks.length * 2);
    }
    flowAnalysis = null;
    return blockCount++;
  }

  public int first(int block) {
    assert block < blockCount;
    return blocks[block * BLOCK_FIELDS + FIRST];
  }

  /** The terminator, once the block is complete. */
  public int last(int block) {
    assert block < blockCount;
    return blocks[block * BLOCK_FIELDS + LAST];
  }

  public int firstAfterPhis(int block) {
    int value = first(block);
    while (is(value, Op.PHI)) {
      value = next(value);
    }
    return value;
  }

  public int next(int instruction) {
    return get(instruction, NEXT);
  }

  public int previous(int instruction) {
    return get(instruction, PREVIOUS);
  }

  /** The block of an instruction, or {@link #NO_BLOCK} for any other value. */
  public int block(int value) {
    return get(value, BLOCK);
  }

  /** The {@link Unroll} request of the loop that this block heads. */
  public int unroll(int header) {
    return blocks[header * BLOCK_FIELDS + UNROLL];
  }

  public void setUnroll(int header, int request) {
    blocks[header * BLOCK_FIELDS + UNROLL] = request;
  }

  // Making and moving instructions. Most code uses a Builder.

  /**
   * Makes a value in no block, whose operands are yet to be set. A phi or switch starts with none,
   * and room for so many {@link #addEdge edges}.
   */
  public int create(Op op, Type type, int operandCount) {
    if (valueCount == types.length) {
      growValues();
    }
    int value = valueCount++;
    boolean hasEdges = op == Op.PHI || op == Op.SWITCH;
    int slots = hasEdges ? operandCount * 2 : op.isTerminator() ? operandCount + 2 : operandCount;
    int start = reserveOperands(slots);
    int at = value << FIELD_SHIFT;
    ops[value] = op;
    fields[at + OPERAND_START] = start;
    fields[at + OPERAND_COUNT] = hasEdges ? 0 : operandCount;
    fields[at + OPERAND_ROOM] = operandCount;
    fields[at + BLOCK] = NO_BLOCK;
    setType(value, type);
    noteOp(op.code());
    return value;
  }

  /**
   * Puts an instruction, new or from another place, before {@code following} in a block, or at the
   * block's end if that is none.
   */
  public void place(int instruction, int block, int following) {
    unlink(instruction);
    int preceding = following == NONE ? last(block) : previous(following);
    set(instruction, BLOCK, block);
    link(block, preceding, instruction);
    link(block, instruction, following);
  }

  /**
   * Moves an instruction to the end of a block where it runs on more paths than before. It loses
   * its {@link Flag#ASSUMPTIONS} and {@link AliasTags}, and a debug marker forgets its value. The
   * caller has asked {@code Effects} whether it may move.
   */
  public void speculate(int instruction, int block) {
    place(instruction, block, last(block));
    setFlags(instruction, flags(instruction) & ~Flag.ASSUMPTIONS);
    if (is(instruction, Op.LOAD)) {
      setPayload(instruction, null);
    }
    if (is(instruction, Op.DEBUG_VALUE)) {
      setImmediate(instruction, NONE);
    }
  }

  /** Removes an instruction that nothing uses any more. */
  public void remove(int instruction) {
    unlink(instruction);
    ops[instruction] = Op.REMOVED;
    set(instruction, FLAGS, 0);
    set(instruction, OPERAND_COUNT, 0);
  }

  /** Removes an instruction or placeholder, and makes all its uses mean another value. */
  public void replace(int value, int replacement) {
    int root = resolve(replacement);
    if (root == value) {
      throw new IllegalArgumentException("a value cannot replace itself");
    }
    remove(value);
    ops[value] = Op.FORWARD;
    immediates[value] = root;
  }

  private void unlink(int instruction) {
    int block = block(instruction);
    if (block != NO_BLOCK) {
      link(block, previous(instruction), next(instruction));
      set(instruction, BLOCK, NO_BLOCK);
    }
  }

  private void link(int block, int before, int after) {
    if (before == NONE) {
      blocks[block * BLOCK_FIELDS + FIRST] = after;
    } else {
      set(before, NEXT, after);
    }
    if (after == NONE) {
      blocks[block * BLOCK_FIELDS + LAST] = before;
      flowAnalysis = null;
    } else {
      set(after, PREVIOUS, before);
    }
  }

  private void noteEdgesChanged(int value) {
    if (op(value).isTerminator()) {
      flowAnalysis = null;
    }
  }

  private boolean hasOperand(int value, int index) {
    return index >= 0 && index < operandCount(value);
  }

  private int blockSlot(int value, int index) {
    return get(value, OPERAND_START) + get(value, OPERAND_ROOM) + index;
  }

  private int reserveOperands(int count) {
    int start = operandsEnd;
    operandsEnd += count;
    if (operandsEnd > operands.length) {
      operands = Arrays.copyOf(operands, Math.max(operandsEnd, operands.length * 2));
    }
    return start;
  }

  private void growValues() {
    Interruption.check();
    int capacity = valueCount * 2;
    fields = Arrays.copyOf(fields, capacity << FIELD_SHIFT);
    ops = Arrays.copyOf(ops, capacity);
    types = Arrays.copyOf(types, capacity);
    immediates = Arrays.copyOf(immediates, capacity);
    payloads = Arrays.copyOf(payloads, capacity);
    if (locations != null) {
      locations = Arrays.copyOf(locations, capacity);
    }
  }

  private void noteOp(int code) {
    // The bit goes to one of the words without a branch: a shift takes its count modulo 64.
    long high = (long) (code >>> 6) << code;
    highOps |= high;
    lowOps |= (1L << code) ^ high;
  }

  private int get(int value, int field) {
    return fields[(value << FIELD_SHIFT) + field];
  }

  private void set(int value, int field, int contents) {
    fields[(value << FIELD_SHIFT) + field] = contents;
  }
}
