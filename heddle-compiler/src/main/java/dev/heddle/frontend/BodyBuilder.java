package dev.heddle.frontend;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Access;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Function;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.StatedBits;
import dev.heddle.ir.Type;
import dev.heddle.ir.Unroll;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a body from LLVM's instructions in the order of the input. A reader names each local value
 * by a small <i>slot</i> and each block by a small <i>label</i>, and may use either before it is
 * defined. Both readers make the same calls in the same order, so they give the very same body.
 */
public final class BodyBuilder extends ValueBuilder {
  /** A phi's operand that takes instructions to build, which go at the end of the predecessor. */
  private record PhiConstant(int phi, int index, Constant constant) {}

  private final IntTable values;
  private final IntTable blockAfterLabel = new IntTable(16);
  private final List<PhiConstant> phiConstants = new ArrayList<>();

  // For each label, the last phi that named it and the index that it has there.
  private final IntTable lastPhi = new IntTable(0);
  private final IntTable indexInPhi = new IntTable(0);

  /** Pairs of a latch and its loop's {@link Unroll} request. */
  private final IntList latches = new IntList(0);

  private final DebugValues debugValues = new DebugValues();
  private @Nullable AliasMetadata aliases;
  private boolean started;
  private boolean inBlock;
  private boolean lifetimesIncomplete;
  private int firstNewValue;
  private int preceding;

  public BodyBuilder(Function function, int expectedValues) {
    super(new Body(function, expectedValues));
    values = new IntTable(expectedValues);
    for (int i = 0; i < body().parameterCount(); i++) {
      int parameter = body().parameter(i);
      StatedBits.state(body(), parameter, body().declaration(parameter).possibleOnes());
    }
  }

  /** Whether a block has begun and has no terminator yet. */
  public boolean inBlock() {
    return inBlock;
  }

  /** Begins the next block. Returns false if the label already names one. */
  public boolean beginBlock(int label) {
    if (hasBlock(label)) {
      return false;
    }
    atEnd(started ? body().newBlock() : Body.ENTRY);
    blockAfterLabel.set(label, block() + 1);
    started = true;
    inBlock = true;
    return true;
  }

  public boolean hasBlock(int label) {
    return blockAfterLabel.get(label) != 0;
  }

  /** Begins one of LLVM's instructions. */
  public void beginInstruction(int position) {
    setPlace(position, null);
    firstNewValue = body().valueCount();
    preceding = body().last(block());
  }

  /** Ends one of LLVM's instructions, and returns the last of the IR's that it made, or none. */
  public int endInstruction() {
    int last = body().last(block());
    inBlock = !body().op(last).isTerminator();
    return last == preceding ? NONE : last;
  }

  /** Gives a location to all that the latest instruction made. */
  public void locate(@Nullable DebugLocation location) {
    Body body = body();
    for (int value = firstNewValue; value < body.valueCount(); value++) {
      if (body.block(value) != Body.NO_BLOCK) {
        body.setPlace(value, position(), location);
      }
    }
  }

  // Local values

  /** The value or the placeholder in a slot, or none. */
  public int valueIn(int slot) {
    return Math.abs(values.get(slot));
  }

  public boolean isDefined(int slot) {
    return values.get(slot) > 0;
  }

  /** Puts a placeholder in an empty slot, for a use that comes before the definition. */
  public int promise(int slot, Type type) {
    if (type.isVoid()) {
      throw new CompileError("an operand cannot have type void");
    }
    int placeholder = body().create(Op.PLACEHOLDER, type, 0);
    body().setPlace(placeholder, position(), null);
    values.set(slot, -placeholder);
    return placeholder;
  }

  /** Defines a slot. Returns false if an earlier use gave it another type. */
  public boolean define(int slot, int value) {
    Body body = body();
    int placeholder = -values.get(slot);
    if (placeholder > 0) {
      Type type = body.type(placeholder);
      if (!type.matches(body.type(value))) {
        return false;
      }
      // In dead code, a cast that changes nothing may be its own operand.
      body.replace(placeholder, body.resolve(value) == placeholder ? body.undef(type) : value);
    }
    values.set(slot, value);
    return true;
  }

  // Phis. Terminators are built with labels in place of their blocks.

  public int phi(Type type, int flags, int expectedEdges) {
    if (preceding != NONE && !body().is(preceding, Op.PHI)) {
      throw new CompileError("a phi must stand at the start of its block");
    }
    int phi = place(body().create(Op.PHI, type, expectedEdges));
    body().setFlags(phi, flags);
    return phi;
  }

  /** Adds a phi's entry, unless it repeats one, as LLVM's do for each edge from one block. */
  public void addIncoming(int phi, int value, int label) {
    if (lastPhi.get(label) != phi) {
      lastPhi.set(label, phi);
      indexInPhi.set(label, body().operandCount(phi));
      body().addEdge(phi, value, label);
    } else if (body().operand(phi, indexInPhi.get(label)) != body().resolve(value)) {
      throw new CompileError("a phi has different values for one predecessor");
    }
  }

  public void addIncoming(int phi, Constant constant, int label) {
    if (constant.operands.length == 0 && constant.kind != Constant.Kind.DATA) {
      addIncoming(phi, constant(constant), label);
    } else if (lastPhi.get(label) != phi) {
      phiConstants.add(new PhiConstant(phi, body().operandCount(phi), constant));
      addIncoming(phi, NONE, label);
    }
  }

  public void addCase(int terminator, Constant value, int label) {
    if (value.kind != Constant.Kind.SCALAR) {
      throw new CompileError("a case of a switch must be an integer");
    }
    body().addEdge(terminator, constant(value), label);
  }

  // Metadata

  /** Applies {@code !llvm.loop} to the loop that a terminator closes. */
  private void attachLoop(int terminator, Metadata loop) {
    int request = LoopHints.unrolling(loop);
    if (request != Unroll.UNSTATED && body().op(terminator).isTerminator()) {
      latches.add(body().block(terminator));
      latches.add(request);
    }
  }

  /** Notes a call that is marked {@code tail}, {@code musttail} or {@code notail}. */
  public void noteTailCall() {
    Function function = body().function();
    function.setAttributes(function.attributes() | Attribute.OPTIMIZED);
  }

  /** Notes a lifetime that starts in an unknown place, where the other markers say it is over. */
  void distrustLifetimes() {
    lifetimesIncomplete = true;
  }

  /** Applies metadata to the last of the IR's instructions that one of LLVM's made. */
  public void attach(int instruction, Attachment kind, Metadata node) {
    Body body = body();
    switch (kind) {
      case LOOP -> attachLoop(instruction, node);
      case CALL_ALIGNMENT -> attachCallAlignment(instruction, node);
      case INVARIANT -> attachToLoad(instruction, Flag.INVARIANT);
      case NON_NULL -> attachToLoad(instruction, Flag.NONZERO);
      case DEFINED -> attachToLoad(instruction, Flag.DEFINED);
      case RANGE -> attachRanges(instruction, node);
      case ALIGNMENT ->
          StatedBits.state(body, instruction, -Math.max(1, Long.lowestOneBit(node.number(0))));
      default -> {
        boolean transfers = body.is(instruction, Op.LOAD) || body.is(instruction, Op.STORE);
        if (transfers && Access.isPlain(body.immediate(instruction))) {
          attachToAccess(instruction, kind, node);
        }
      }
    }
  }

  private void attachToAccess(int access, Attachment kind, Metadata node) {
    switch (kind) {
      case STREAMING -> body().setImmediate(access, body().immediate(access) | Access.STREAMING);
      case TYPE -> aliases().attachType(access, node);
      default -> aliases().attachScopes(access, node, kind == Attachment.SCOPES);
    }
  }

  private void attachRanges(int value, Metadata ranges) {
    long ones = ranges.size() == 0 ? -1L : 0;
    for (int i = 0; i < ranges.size(); i += 2) {
      ones |= StatedBits.ofRange(ranges.number(i), ranges.number(i + 1), body().type(value).bits());
    }
    StatedBits.state(body(), value, ones);
  }

  private void attachToLoad(int load, int flag) {
    if (body().is(load, Op.LOAD)) {
      body().setFlags(load, body().flags(load) | flag);
    }
  }

  /** Notes that a list of alias scopes starts anew in the current block. */
  public void startScopes(Metadata list) {
    aliases().startScopes(list, block());
  }

  private AliasMetadata aliases() {
    aliases = aliases != null ? aliases : new AliasMetadata(body());
    return aliases;
  }

  /** Builds what the operand bundle {@code "align"(pointer, alignment, offset)} promises. */
  public void assumeAligned(IntList operands) {
    Body body = body();
    boolean plain =
        operands.size() == 2 || (operands.size() == 3 && body.isConstant(operands.get(2), 0));
    if (plain && body.type(operands.get(0)).isPointer() && body.isConstant(operands.get(1))) {
      long alignment = body.immediate(operands.get(1));
      int address = cast(Op.PTRTOINT, operands.get(0), offsetType(body.type(operands.get(0))));
      int excess = binaryWith(Op.AND, address, Long.bitCount(alignment) == 1 ? alignment - 1 : 0);
      instruction(Op.ASSUME, Type.VOID, 0, 0, null, compareWith(Condition.EQ, excess, 0));
    }
  }

  /** Applies {@code !callalign}, which gives the alignments of a call's arguments. */
  private void attachCallAlignment(int call, Metadata alignments) {
    if (body().is(call, Op.CALL)) {
      Signature signature = body().payload(call, Signature.class);
      for (int i = 0; i < alignments.size(); i++) {
        signature = Annotations.withAlignment(signature, alignments.number(i));
      }
      body().setPayload(call, signature);
    }
  }

  /**
   * Records a debug record or {@code llvm.dbg} call that stands before the latest instruction. An
   * assignment also has the {@code destination} that it is stored at.
   */
  public void addDebugValue(
      DebugOperand operand,
      DebugOperand destination,
      @Nullable Object variable,
      @Nullable Object expression,
      boolean isAddress,
      @Nullable DebugLocation location) {
    if (location != null
        && variable instanceof Metadata local
        && local.kind() == Metadata.Kind.LOCAL_VARIABLE
        && expression instanceof Metadata operations
        && operations.kind() == Metadata.Kind.EXPRESSION) {
      debugValues.add(
          new DebugValues.Entry(
              block(), preceding, operand, destination, local, operations, isAddress, location));
    }
  }

  /** Records that a label of the source stands before the latest instruction. */
  public void addDebugLabel(@Nullable Object node, @Nullable DebugLocation location) {
    if (location != null && node instanceof Metadata label && label.kind() == Metadata.Kind.LABEL) {
      DebugOperand none = DebugOperand.NOTHING;
      debugValues.add(
          new DebugValues.Entry(
              block(), preceding, none, none, label, new Metadata(), false, location));
    }
  }

  /** Completes the body, once every slot and label that was used is defined. */
  public Body finish() {
    Body body = body();
    if (!started || inBlock) {
      throw new CompileError("a block does not end with a terminator, such as 'ret' or 'br'");
    }
    for (int block = 0; block < body.blockCount(); block++) {
      resolveLabels(block);
    }
    for (PhiConstant entry : phiConstants) {
      before(body.last(body.incomingBlock(entry.phi, entry.index)));
      body.setOperand(entry.phi, entry.index, constant(entry.constant));
    }
    debugValues.insert(this);
    for (int value = 1; lifetimesIncomplete && value < body.valueCount(); value++) {
      if (body.is(value, Op.LIFETIME_START) || body.is(value, Op.LIFETIME_END)) {
        body.remove(value);
      }
    }
    LoopHints.markHeaders(body, latches);
    if (aliases != null) {
      aliases.finish();
    }
    return body;
  }

  private void resolveLabels(int block) {
    Body body = body();
    for (int i = body.successorCount(block) - 1; i >= 0; i--) {
      body.setSuccessor(block, i, blockOf(body.successor(block, i)));
    }
    for (int value = body.first(block); body.is(value, Op.PHI); value = body.next(value)) {
      for (int i = body.operandCount(value) - 1; i >= 0; i--) {
        body.setIncomingBlock(value, i, blockOf(body.incomingBlock(value, i)));
      }
    }
  }

  private int blockOf(int label) {
    if (!hasBlock(label)) {
      throw new CompileError("an instruction names a block that is not there");
    }
    return blockAfterLabel.get(label) - 1;
  }
}
