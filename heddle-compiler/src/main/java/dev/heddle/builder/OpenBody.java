package dev.heddle.builder;

import static dev.heddle.ir.Body.NONE;
import static dev.heddle.util.LongIntMap.key;

import dev.heddle.analysis.TypeRules;
import dev.heddle.analysis.Verifier;
import dev.heddle.diag.CompileError;
import dev.heddle.diag.Sources;
import dev.heddle.frontend.BodyBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.util.LongIntMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * The body of one function while it is built. It checks each instruction as it is added.
 *
 * <p>A block's dominator is settled when the block is bound, from the branches known by then. A
 * later branch can only take dominators away, so nothing valid is refused, and the verifier finds
 * what is left when the body ends.
 */
final class OpenBody {
  private static final int EXPECTED_VALUES = 32;

  final ModuleBuilder module;
  final Function function;

  /** Only for use within {@link #emit}. */
  final BodyBuilder ir;

  final Body body;
  final SourceLines lines;
  private final TypeRules rules;
  private final List<Label> labelOfBlock = new ArrayList<>();
  private final LongIntMap edges = new LongIntMap();
  private final LongIntMap phiEntries = new LongIntMap();
  private int labelCount;
  private int unboundTargets;
  private boolean ended;

  OpenBody(ModuleBuilder module, Function function) {
    this.module = module;
    this.function = function;
    ir = new BodyBuilder(function, EXPECTED_VALUES);
    body = ir.body();
    rules = new TypeRules(body);
    lines = new SourceLines(module, function);
    Label entry = new Label(this, labelCount++);
    entry.isBound = true;
    entry.node = new DominatorNode();
    labelOfBlock.add(entry);
    ir.beginBlock(entry.number);
  }

  BuildException error(String message) {
    return new BuildException("in function '" + function.name() + "': " + message);
  }

  void requireBuilding() {
    if (ended) {
      throw error("its body has ended, so its builder can no longer be used");
    }
  }

  void requireType(String role, Value value, Type expected) {
    if (!value.type.matches(expected)) {
      throw error(role + " must have type " + expected + ", not " + value.type);
    }
  }

  // Instructions

  /** Adds instructions to the current block, or adds none and throws. Returns their result. */
  Value emit(IntSupplier instructions) {
    requireBuilding();
    if (!ir.inBlock()) {
      throw error("the block has ended with a branch or return; bind a label to start another");
    }
    int block = ir.block();
    int preceding = body.last(block);
    ir.beginInstruction(Sources.NOWHERE);
    ir.setPlace(Sources.NOWHERE, lines.current());
    try {
      int result = instructions.getAsInt();
      for (int added = body.last(block); added != preceding; added = body.previous(added)) {
        rules.check(added);
      }
      ir.endInstruction();
      return result(result);
    } catch (CompileError | BuildException failure) {
      while (body.last(block) != preceding) {
        body.remove(body.last(block));
      }
      throw failure instanceof CompileError objection ? error(objection.reason()) : failure;
    }
  }

  Value result(int id) {
    return new Value(this, id, body.type(id));
  }

  /** An operand of the instruction that {@link #emit} is adding. */
  int use(Value value) {
    checkUse(value, current());
    return value.constant == null ? value.id : ir.constant(value.constant);
  }

  int[] useAll(Value[] values) {
    int[] operands = new int[values.length];
    Arrays.setAll(operands, i -> use(values[i]));
    return operands;
  }

  private void checkUse(Value value, Label user) {
    if (value.module != null && value.module != module) {
      throw error("this uses a function or variable of another module");
    }
    if (value.code == null) {
      return;
    }
    if (value.code != this) {
      throw error(value + " belongs to function '" + value.code.function.name() + "'");
    }
    if (value.type.isVoid()) {
      throw error("this uses the result of a call that returns nothing");
    }
    int block = body.block(value.id);
    if (block != Body.NO_BLOCK && user.node != null) {
      DominatorNode home = labelOfBlock.get(block).node;
      if (home == null || !home.dominates(user.node)) {
        throw error(
            value
                + " is used where its definition may not have run; carry it out of a branch or"
                + " loop in a variable or a phi");
      }
    }
  }

  // Blocks

  boolean isOpen() {
    return !ended && ir.inBlock();
  }

  Label current() {
    return labelOfBlock.getLast();
  }

  Label newLabel() {
    requireBuilding();
    return new Label(this, labelCount++);
  }

  void bind(Label label) {
    requireBuilding();
    if (own(label).isBound) {
      throw error("this label is already bound");
    }
    if (isOpen()) {
      jump(label);
    }
    unboundTargets -= label.isTarget ? 1 : 0;
    label.isBound = true;
    label.node = label.node == null ? null : new DominatorNode(label.node);
    labelOfBlock.add(label);
    ir.beginBlock(label.number);
  }

  void jump(Label target) {
    end(() -> ir.jump(target.number), target);
  }

  /** Ends the block with a terminator that branches to the given labels. */
  void end(Runnable terminator, Label... targets) {
    for (Label target : targets) {
      if (own(target) == labelOfBlock.getFirst()) {
        throw error("nothing may branch to the first block; bind a label at its start");
      }
    }
    emit(() -> {
      terminator.run();
      return NONE;
    });
    for (Label target : targets) {
      addEdge(current(), target);
    }
  }

  private void addEdge(Label from, Label to) {
    edges.put(key(from.number, to.number), 1);
    if (!to.isBound) {
      unboundTargets += to.isTarget ? 0 : 1;
      if (from.node != null) {
        to.node = to.node == null ? from.node : to.node.common(from.node);
      }
    }
    to.isTarget = true;
  }

  void addIncoming(Value phi, Value value, Label from) {
    requireBuilding();
    if (phi.code != this || !body.is(phi.id, Op.PHI)) {
      throw error(phi + " is not a phi of this function");
    }
    requireType("a value for this phi", value, phi.type);
    if (!own(from).isBound) {
      throw error("bind the block that a phi's value comes from first");
    }
    Label home = labelOfBlock.get(body.block(phi.id));
    boolean mayStillBranch = from == current() && isOpen();
    if (!mayStillBranch && edges.get(key(from.number, home.number)) == 0) {
      throw error("that block does not branch to the block of this phi");
    }
    if (phiEntries.get(key(phi.id, from.number)) != 0) {
      throw error("this phi already has a value for that block");
    }
    checkUse(value, from);
    phiEntries.put(key(phi.id, from.number), 1);
    if (value.constant == null) {
      ir.addIncoming(phi.id, value.id, from.number);
    } else {
      ir.addIncoming(phi.id, value.constant, from.number);
    }
  }

  private Label own(Label label) {
    if (label.code != this) {
      throw error("this label belongs to function '" + label.code.function.name() + "'");
    }
    return label;
  }

  // The end

  /** Checks what only the whole body shows, and gives it to the function. */
  void finish() {
    if (unboundTargets > 0) {
      throw error("it branches to a label that was never bound");
    }
    if (isOpen()) {
      Type result = function.signature().resultType();
      if (!result.isVoid()) {
        throw error("it reaches its end without returning " + result);
      }
      end(() -> ir.returnValue(NONE));
    }
    try {
      Verifier.verify(ir.finish(), new Sources());
    } catch (CompileError objection) {
      throw error(objection.reason());
    }
    lines.finish(body);
    function.setBody(body);
  }

  void close() {
    ended = true;
  }
}
