package dev.heddle.transform;

import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.ir.Access;
import dev.heddle.ir.AliasTags;
import dev.heddle.ir.AliasTags.Domain;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies a region through a folding builder, into its own body or another, and leaves out the
 * blocks that folded branches no longer reach. The caller {@link #map maps} the parameters, or the
 * phis of the region's entry, before each copy.
 */
public final class Cloner {
  private static final int EVERY_TARGET = -2;

  private final Body source;
  private final Body target;
  private final Builder builder;
  private final IntTable values;

  // By source block: one more than its index in the region; one more than its copy; and the only
  // successor that its copy has kept, or EVERY_TARGET.
  private final IntTable indices;
  private final IntTable copies;
  private final IntTable keptTargets;

  /** By block outside the region: one more than the last copy that leads there. */
  private final IntTable lastExits = new IntTable(0);

  private final IntList openPhis = new IntList();
  private final IntList exitEdges = new IntList();
  private final IntList returns = new IntList();
  private final IntList slots = new IntList();

  /** The alias scopes of the latest copy, by those of the source. */
  private final Map<Domain, Domain> domains = new HashMap<>();

  private boolean callRepeats;
  private @Nullable InlinedLocations locations;
  private int backEdgeTarget;
  private int size;

  /** A cloner that adds to the builder's body. */
  public Cloner(Body source, Builder builder) {
    this.source = source;
    this.builder = builder;
    target = builder.body();
    values = new IntTable(source.valueCount());
    indices = new IntTable(source.blockCount());
    copies = new IntTable(source.blockCount());
    keptTargets = new IntTable(source.blockCount());
  }

  /** Marks the copies as inlined at a call's location, and says if that may be in a loop. */
  public void inlineAt(@Nullable DebugLocation call, boolean repeats) {
    callRepeats = repeats;
    locations = new InlinedLocations(call);
  }

  public void map(int value, int copy) {
    values.set(value, copy);
  }

  public void mapAll(int[] originals, int[] copied) {
    for (int i = 0; i < originals.length; i++) {
      map(originals[i], copied[i]);
    }
  }

  public int[] copiesOf(int[] originals) {
    int[] copied = new int[originals.length];
    Arrays.setAll(copied, i -> copyOf(originals[i]));
    return copied;
  }

  public Builder builder() {
    return builder;
  }

  /** What stands for a value in the latest copy. A value from outside stands for itself. */
  public int copyOf(int value) {
    int copy = values.get(value);
    if (copy != NONE) {
      return target.resolve(copy);
    }
    if (source == target) {
      return value;
    }
    copy = target.leafFrom(source, value);
    values.set(value, copy);
    return copy;
  }

  /** The latest copy of a block of the region, or no block if it was left out. */
  public int copyOfBlock(int block) {
    return copies.get(block) - 1;
  }

  /** Whether the latest copy has an edge that stands for the given one. */
  public boolean keptEdge(int from, int to) {
    int kept = keptTargets.get(from);
    return copies.get(from) != 0 && (kept == EVERY_TARGET || kept == to);
  }

  /** The {@link Sizes size} of the latest copy. */
  public int size() {
    return size;
  }

  /** For each return, the block that is left open in its place, then the result or none. */
  public IntList returns() {
    return returns;
  }

  /** The stack slots that copying made. */
  public IntList slots() {
    return slots;
  }

  /**
   * Copies the region's entry to where the builder stands, and its other blocks to new ones. An
   * edge back to the entry leads to {@code next} instead. An edge that leaves the region keeps its
   * target, whose phis learn of it in {@link #finish}.
   */
  public void copy(Region region, int next) {
    int[] blocks = region.blocks();
    for (int i = 0; i < blocks.length; i++) {
      indices.set(blocks[i], i + 1);
      copies.set(blocks[i], 0);
    }
    backEdgeTarget = next;
    domains.clear();
    size = 0;
    copies.set(region.entry(), builder.block() + 1);
    copyBlock(region.entry(), region.reducible());
    for (int i = 1; i < blocks.length; i++) {
      if (copyOfBlock(blocks[i]) != NO_BLOCK) {
        builder.atEnd(copyOfBlock(blocks[i]));
        copyPhis(blocks[i]);
        copyBlock(blocks[i], region.reducible());
      }
    }
    while (!openPhis.isEmpty()) {
      int phi = openPhis.pop();
      addEntries(phi, values.get(phi));
    }
  }

  /** Copies a region of one block as a predecessor enters it, into a new block that it returns. */
  public int copyAsEntered(Region region, int predecessor) {
    int block = region.entry();
    for (int phi = source.first(block); source.is(phi, Op.PHI); phi = source.next(phi)) {
      map(phi, source.incoming(phi, predecessor));
    }
    int copy = target.newBlock();
    builder.atEnd(copy);
    copy(region, block);
    // A rotated loop's test comes to stand in one block with the iteration before its own.
    for (int value = source.first(block); value != NONE; value = source.next(value)) {
      if (source.payload(value) instanceof AliasTags tags) {
        source.setPayload(value, tags.withDomains(domain -> domain.repeats() ? null : domain));
      }
    }
    return copy;
  }

  /** Gives a predecessor its own copy of a region of one block. The block's phis go stale. */
  public int copyForEdge(Region region, int predecessor) {
    int copy = copyAsEntered(region, predecessor);
    ControlFlow.redirect(source, predecessor, region.entry(), copy);
    finish(region);
    return copy;
  }

  /** Adds the copies' edges to the phis outside the region, and forgets the region. */
  public void finish(Region region) {
    for (int i = 0; i < exitEdges.size(); i += 3) {
      target.addEdge(exitEdges.get(i), exitEdges.get(i + 1), exitEdges.get(i + 2));
    }
    abandon(region);
  }

  /** Forgets the region, for a caller that removes the copies again. */
  public void abandon(Region region) {
    exitEdges.clear();
    for (int block : region.blocks()) {
      indices.set(block, 0);
      copies.set(block, 0);
      for (int value = source.first(block); value != NONE; value = source.next(value)) {
        values.set(value, NONE);
      }
    }
  }

  private void copyPhis(int block) {
    for (int phi = source.first(block); source.is(phi, Op.PHI); phi = source.next(phi)) {
      int copy = onlyIncoming(phi, block);
      if (copy == NONE) {
        takePlaceOf(phi);
        copy = builder.phi(builder.block(), source.type(phi), source.operandCount(phi));
        openPhis.add(phi);
      }
      values.set(phi, copy);
    }
  }

  /** The one value that the kept edges bring, or none; edges from later blocks may bring any. */
  private int onlyIncoming(int phi, int block) {
    int only = NONE;
    for (int i = 0; i < source.operandCount(phi); i++) {
      int from = source.incomingBlock(phi, i);
      if (indices.get(from) >= indices.get(block)) {
        return NONE;
      }
      if (keptEdge(from, block)) {
        int value = copyOf(source.operand(phi, i));
        if (only != NONE && only != value) {
          return NONE;
        }
        only = value;
      }
    }
    return only;
  }

  private void addEntries(int phi, int copy) {
    for (int i = 0; i < source.operandCount(phi); i++) {
      int from = source.incomingBlock(phi, i);
      if (keptEdge(from, source.block(phi))) {
        target.addEdge(copy, copyOf(source.operand(phi, i)), copyOfBlock(from));
      }
    }
  }

  private void copyBlock(int block, boolean mayFold) {
    int terminator = source.last(block);
    for (int value = source.firstAfterPhis(block);
        value != terminator;
        value = source.next(value)) {
      takePlaceOf(value);
      switch (source.op(value)) {
        case ALLOCA -> copySlot(value);
        case DEBUG_VALUE -> copyMarker(value);
        default -> copyInstruction(value);
      }
    }
    takePlaceOf(terminator);
    copyTerminator(block, mayFold);
  }

  private void copySlot(int slot) {
    long bytes = Access.slotSize(source.immediate(slot));
    values.set(slot, builder.alloca(source.type(slot), bytes, source.alignment(slot)));
    slots.add(values.get(slot));
  }

  private void copyMarker(int marker) {
    if (builder.location() != null) {
      int value = source.debugValue(marker);
      boolean known =
          value != NONE && (values.get(value) != NONE || source == target || isLeaf(value));
      int copy = known ? copyOf(value) : NONE;
      builder.instruction(
          Op.DEBUG_VALUE, Type.VOID, source.flags(marker), copy, source.payload(marker));
    }
  }

  private boolean isLeaf(int value) {
    return source.op(value).isLeaf();
  }

  private void copyInstruction(int value) {
    int count = source.operandCount(value);
    int copy = target.create(source.op(value), source.type(value), count);
    for (int i = 0; i < count; i++) {
      target.setOperand(copy, i, copyOf(source.operand(value, i)));
    }
    target.setFlags(copy, source.flags(value));
    target.setImmediate(copy, source.immediate(value));
    target.setPayload(copy, payloadFor(value));
    int folded = builder.add(copy);
    values.set(value, folded);
    if (folded >= copy && !target.op(folded).isLeaf()) {
      size += Math.min(Sizes.of(source, value), Sizes.of(target, folded));
    }
  }

  private @Nullable Object payloadFor(int value) {
    AliasTags tags = AliasTags.of(source, value);
    return tags == null || tags.scopes().isEmpty()
        ? source.payload(value)
        : tags.withDomains(this::domainFor);
  }

  /** Each call, and each iteration that starts scopes anew, makes promises only about itself. */
  private Domain domainFor(Domain original) {
    if (source == target && !original.repeats()) {
      return original;
    }
    Domain copy = domains.computeIfAbsent(original, _ -> new Domain());
    if (callRepeats || original.repeats()) {
      copy.markRepeating();
    }
    return copy;
  }

  /** In a cycle with two entries, a block that was left out could be reached again from behind. */
  private void copyTerminator(int block, boolean mayFold) {
    int terminator = source.last(block);
    Op op = source.op(terminator);
    int operand =
        source.operandCount(terminator) > 0 ? copyOf(source.operand(terminator, 0)) : NONE;
    int taken = op == Op.JUMP ? source.successor(block, 0) : NO_BLOCK;
    if (mayFold && (op == Op.BRANCH || op == Op.SWITCH)) {
      taken = ControlFlow.taken(source, terminator, target, operand);
    }
    keptTargets.set(block, taken == NO_BLOCK ? EVERY_TARGET : taken);
    if (taken != NO_BLOCK) {
      builder.jump(follow(block, taken));
      return;
    }
    size += Sizes.of(source, terminator);
    switch (op) {
      case BRANCH -> builder.branch(operand, followEdge(block, 0), followEdge(block, 1));
      case SWITCH -> copySwitch(block, operand);
      case RETURN -> {
        returns.add(builder.block());
        returns.add(operand);
      }
      default -> builder.unreachable();
    }
  }

  private void copySwitch(int block, int operand) {
    int terminator = source.last(block);
    int edges = source.operandCount(terminator);
    int copy = builder.switchOn(operand, followEdge(block, 0), edges - 1);
    for (int i = 1; i < edges; i++) {
      target.addEdge(copy, copyOf(source.operand(terminator, i)), followEdge(block, i));
    }
  }

  private int followEdge(int block, int index) {
    return follow(block, source.successor(block, index));
  }

  /** The block that the copy of an edge leads to. */
  private int follow(int from, int to) {
    if (indices.get(to) == 0) {
      noteExit(from, to);
      return to;
    }
    if (indices.get(to) == 1) {
      return backEdgeTarget;
    }
    if (copies.get(to) == 0) {
      int copy = target.newBlock();
      target.setUnroll(copy, source.unroll(to));
      copies.set(to, copy + 1);
    }
    return copyOfBlock(to);
  }

  /** Several edges from one block make one entry. */
  private void noteExit(int from, int to) {
    if (lastExits.get(to) == builder.block() + 1) {
      return;
    }
    lastExits.set(to, builder.block() + 1);
    for (int phi = source.first(to); source.is(phi, Op.PHI); phi = source.next(phi)) {
      exitEdges.add(phi);
      exitEdges.add(copyOf(source.incoming(phi, from)));
      exitEdges.add(builder.block());
    }
  }

  private void takePlaceOf(int value) {
    DebugLocation location = source.location(value);
    builder.setPlace(source.position(value), locations == null ? location : locations.of(location));
  }
}
