package dev.heddle.builder;

import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import dev.heddle.ir.Unroll;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Builds the body of a function, within {@link FunctionBuilder#body}. Each call adds to the end of
 * the current block. This class has the parameters and the control flow, and inherits {@linkplain
 * ArithmeticBuilder arithmetic}, {@linkplain LiteralBuilder literals}, {@linkplain MemoryBuilder
 * memory}, {@linkplain CallBuilder calls}, {@linkplain MathBuilder math functions} and {@linkplain
 * ThreadBuilder threads}.
 *
 * <p>A lambda that stands for a branch or a loop's body runs once, at once, to build that code.
 * Structured control flow and raw blocks mix freely. After a jump or a return nothing can be added
 * until a label is {@linkplain #bind bound} or the enclosing lambda ends.
 */
public final class CodeBuilder extends ThreadBuilder {
  private static final int LAST_COLUMN = 65_535;

  private record Loop(int header, Label next, Label exit) {}

  private final Deque<Loop> loops = new ArrayDeque<>(4);

  CodeBuilder(OpenBody code) {
    super(code);
  }

  /** Returns a parameter, counted from 0. For one by value it is the address of the copy. */
  public Value parameter(int index) {
    code.requireBuilding();
    if (index < 0 || index >= code.body.parameterCount()) {
      throw code.error("it has " + code.body.parameterCount() + " parameters, so none at " + index);
    }
    return code.result(code.body.parameter(index));
  }

  /** Returns the function's own copy of a parameter {@linkplain DataType#byValue by value}. */
  public Ref parameterRef(int index) {
    Value address = parameter(index);
    Parameter parameter = code.function.signature().parameter(index);
    Type type = parameter.byValue();
    if (type == null) {
      throw code.error("parameter " + index + " is not passed by value");
    }
    return new Ref(type, address, parameter.alignment(), false);
  }

  /**
   * Says where the code that is built from now on stands in the user's source, for profilers and
   * fault reports. Lines and columns count from 1; a column of 0 is unknown.
   */
  public void line(String file, int line, int column) {
    code.requireBuilding();
    if (file.isEmpty() || line < 1 || column < 0 || column > LAST_COLUMN) {
      throw code.error("a source line needs a file, a line from 1 and a column from 0 to 65535");
    }
    code.lines.moveTo(file, line, column);
  }

  // Structured control flow

  /** Builds code that runs only if a condition holds. */
  public void ifThen(Value condition, Runnable then) {
    Label taken = newLabel();
    Label join = newLabel();
    branch(condition, taken, join);
    arm(taken, then, join);
    bind(join);
  }

  /** Builds two alternatives. If neither reaches its end, no block is open afterwards. */
  public void ifThenElse(Value condition, Runnable then, Runnable otherwise) {
    Label taken = newLabel();
    Label notTaken = newLabel();
    Label join = newLabel();
    branch(condition, taken, notTaken);
    arm(taken, then, join);
    arm(notTaken, otherwise, join);
    bindIfTarget(join);
  }

  /** Builds a loop that runs while a condition holds, which is computed anew before each round. */
  public void whileLoop(Supplier<Value> condition, Runnable body) {
    Label header = newLabel();
    Label round = newLabel();
    Loop loop = beginLoop(header);
    branch(condition.get(), round, loop.exit);
    if (loopBody(loop, round, body)) {
      jump(header);
    }
    bind(loop.exit);
  }

  /** Builds a loop over the signed integers from {@code from} up to, but without, {@code to}. */
  public void forLoop(Value from, Value to, Consumer<Value> body) {
    forLoop(from, to, counter(from).constant(1), body);
  }

  /** Builds a loop from a fixed number up to, but without, {@code to}. */
  public void forLoop(long from, Value to, Consumer<Value> body) {
    forLoop(literal(counter(to), from), to, body);
  }

  /** Builds a loop with a fixed step, on signed integers of one type. */
  public void forLoop(Value from, Value to, long step, Consumer<Value> body) {
    forLoop(from, to, literal(counter(from), step), body);
  }

  /** Builds C's {@code for (i = from; i < to; i += step)}, on signed integers of one type. */
  public void forLoop(Value from, Value to, Value step, Consumer<Value> body) {
    DataType type = counter(from);
    code.requireType("the end of this loop", to, type.ir);
    code.requireType("the step of this loop", step, type.ir);
    Value start = available(from);
    Value stride = available(step);
    if (code.body.isConstant(stride.id) && code.body.signed(stride.id) <= 0) {
      throw code.error("the step of a counted loop must be positive");
    }
    Label before = currentLabel();
    Label header = newLabel();
    Label round = newLabel();
    Loop loop = beginLoop(header);
    Value index = phi(type);
    addIncoming(index, start, before);
    branch(lt(index, to), round, loop.exit);
    if (loopBody(loop, round, () -> body.accept(index))) {
      addIncoming(index, advance(index, stride), loop.next);
      jump(header);
    }
    bind(loop.exit);
  }

  /** Leaves the innermost loop. To leave an outer one, {@link #jump} to a label after it. */
  public void breakLoop() {
    jump(innermostLoop("break").exit);
  }

  /** Goes on with the next round of the innermost loop. */
  public void continueLoop() {
    jump(innermostLoop("continue").next);
  }

  /** Asks for so many copies of the body of the innermost loop; 1 forbids unrolling. */
  public void unroll(int copies) {
    if (copies < 1) {
      throw code.error("a loop cannot be unrolled " + copies + " times");
    }
    code.body.setUnroll(innermostLoop("unroll").header, copies);
  }

  /** Asks that the innermost loop be unrolled completely, if its number of rounds is known. */
  public void unrollFully() {
    code.body.setUnroll(innermostLoop("unroll").header, Unroll.FULL);
  }

  /** Returns from a kernel, or from a function that has no result. */
  public void returnVoid() {
    code.end(() -> code.ir.returnValue(Body.NONE));
  }

  /** Returns the function's result. */
  public void returnValue(Value result) {
    code.end(() -> code.ir.returnValue(code.use(result)));
  }

  /** Ends the launch with an error, and ends the block. */
  public void trap() {
    known("llvm.trap", Type.VOID);
    unreachable();
  }

  /** Ends the block with the promise that no thread gets here. */
  public void unreachable() {
    code.end(code.ir::unreachable);
  }

  /** Returns whether code can be added: false after a jump or a return. */
  public boolean isOpen() {
    return code.isOpen();
  }

  // Raw blocks

  /** Returns a label that is not bound yet. */
  public Label newLabel() {
    return code.newLabel();
  }

  /** Starts the block of a label. If the current block is open, it goes on into the new one. */
  public void bind(Label label) {
    code.bind(label);
  }

  /** Returns the label of the block that was started last, which a phi may need. */
  public Label currentLabel() {
    code.requireBuilding();
    return code.current();
  }

  /** Ends the block with a jump. */
  public void jump(Label target) {
    code.jump(target);
  }

  /** Ends the block with a choice between two others. */
  public void branch(Value condition, Label ifTrue, Label ifFalse) {
    code.requireType("a condition", condition, Type.I1);
    code.end(
        () -> code.ir.branch(code.use(condition), ifTrue.number, ifFalse.number), ifTrue, ifFalse);
  }

  /** Ends the block with a jump to the case that an integer equals, or else to a default. */
  public void switchOn(Value selector, Map<Long, Label> cases, Label otherwise) {
    if (!selector.type.isInteger()) {
      throw code.error("a switch takes an integer, not " + selector.type);
    }
    SortedMap<Long, Label> sorted = new TreeMap<>(cases);
    List<Label> targets = new ArrayList<>(sorted.values());
    targets.add(otherwise);
    code.end(
        () -> {
          int terminator = code.ir.switchOn(code.use(selector), otherwise.number, sorted.size());
          sorted.forEach((number, target) ->
              code.body.addEdge(
                  terminator, code.use(selector.type().constant(number)), target.number));
        },
        targets.toArray(Label[]::new));
  }

  /**
   * Returns a value that depends on the block from which this one was entered. Phis come first in
   * their block. Give each predecessor's value with {@link #addIncoming} before the body ends.
   */
  public Value phi(DataType type) {
    if (code.ir.block() == Body.ENTRY) {
      throw code.error("the first block has no predecessors, and so no phis");
    }
    return code.emit(() -> code.ir.phi(type.sized(), 0, 2));
  }

  /** Gives a phi the value that it has when its block is entered from another. */
  public void addIncoming(Value phi, Value value, Label from) {
    code.addIncoming(phi, value, from);
  }

  private void arm(Label start, Runnable contents, Label join) {
    bind(start);
    contents.run();
    if (isOpen()) {
      jump(join);
    }
  }

  private void bindIfTarget(Label label) {
    if (label.isTarget) {
      bind(label);
    }
  }

  private Loop beginLoop(Label header) {
    jump(header);
    bind(header);
    return new Loop(code.ir.block(), newLabel(), newLabel());
  }

  /** Returns whether a round can end, and if so leaves open the block in which it does. */
  private boolean loopBody(Loop loop, Label start, Runnable body) {
    loops.push(loop);
    try {
      arm(start, body, loop.next);
    } finally {
      loops.pop();
    }
    bindIfTarget(loop.next);
    return isOpen();
  }

  private Loop innermostLoop(String use) {
    code.requireBuilding();
    if (loops.isEmpty()) {
      throw code.error(use + " must stand in the body of a loop");
    }
    return loops.getFirst();
  }

  private DataType counter(Value start) {
    if (!start.type.isInteger() || start.type == Type.I1) {
      throw code.error("a loop counts with an integer wider than i1, not " + start.type);
    }
    return start.type();
  }

  /** Checks that a value can be used here, and gives a constant a place in the body. */
  private Value available(Value value) {
    return code.emit(() -> code.use(value));
  }

  /** An index that is below its limit cannot overflow by a step of one. */
  private Value advance(Value index, Value step) {
    return code.body.isConstant(step.id, 1)
        ? code.emit(() -> code.ir.binary(Op.ADD, index.id, step.id, Flag.NSW))
        : add(index, step);
  }
}
