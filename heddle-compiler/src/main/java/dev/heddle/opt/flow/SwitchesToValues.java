package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.NONE;
import static dev.heddle.ir.Body.NO_BLOCK;

import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.opt.Costs;
import dev.heddle.transform.CleanControlFlow;
import dev.heddle.transform.ControlFlow;

/**
 * Switch conversion: computes the result of a switch whose arms only choose values: by arithmetic
 * where the values rise evenly with the cases, and else by a few selects. No thread then has to
 * branch. One arm may go elsewhere, as a {@code continue} does, and gets a branch of its own:
 * otherwise ptxas lets the threads of all arms meet only where that arm meets them.
 *
 * <pre>
 *   switch (i) { 0: r = 10; 1: r = 20;    =>   r = 10 + 10 * i
 *     2: r = 30; default: unreachable }
 * </pre>
 */
public final class SwitchesToValues {
  private static final int MOST_CASES = 64;

  private final Body body;
  private final Builder builder;
  private final int block;
  private final int terminator;

  /** One edge that leads to the join. Its values stand where no other is chosen. */
  private final int usual;

  private final int join;

  /** The successor that does not lead to the join, or no block. */
  private int exit = NO_BLOCK;

  private SwitchesToValues(Body body, int block) {
    this.body = body;
    this.block = block;
    builder = new FoldingBuilder(body);
    terminator = body.last(block);
    usual = meetsOtherArm(0) || body.operandCount(terminator) == 1 ? 0 : 1;
    join = destination(usual);
  }

  public static boolean run(Body body) {
    boolean changed = false;
    for (int block = 0; block < body.blockCount() && body.mayContain(Op.SWITCH); block++) {
      if (body.is(body.last(block), Op.SWITCH) && body.successorCount(block) <= MOST_CASES) {
        changed |= new SwitchesToValues(body, block).convert();
      }
    }
    if (changed) {
      CleanControlFlow.run(body);
    }
    return changed;
  }

  private boolean convert() {
    int edges = body.operandCount(terminator);
    if (!findExit()) {
      return false;
    }
    int selects = 0;
    for (int i = 1; i < edges; i++) {
      selects += leaves(i) == leaves(0) ? 0 : 1;
    }
    for (int phi = body.first(join); body.is(phi, Op.PHI); phi = body.next(phi)) {
      if (body.operandCount(phi) > 2 * MOST_CASES || !body.type(phi).isScalar()) {
        return false;
      }
      selects += slope(phi) != 0 ? 2 : differingCases(phi);
    }
    if (selects > Costs.SWITCH_SELECTS) {
      return false;
    }
    builder.before(terminator);
    for (int phi = body.first(join); body.is(phi, Op.PHI); phi = body.next(phi)) {
      int chosen = slope(phi) != 0 ? compute(phi) : choose(phi);
      if (body.incomingIndex(phi, block) >= 0) {
        body.removeEdge(phi, body.incomingIndex(phi, block));
      }
      body.addEdge(phi, chosen, block);
    }
    for (int i = 0; i < edges; i++) {
      if (body.successor(block, i) != join && !leaves(i)) {
        Markers.moveAsUnknown(body, body.successor(block, i), join);
      }
    }
    replaceSwitch();
    return true;
  }

  /** Whether all edges lead to the join, or two arms or more do and the others share one exit. */
  private boolean findExit() {
    for (int i = 0; i < body.operandCount(terminator); i++) {
      if (destination(i) != join && !leaves(i)) {
        if (exit != NO_BLOCK) {
          return false;
        }
        exit = body.successor(block, i);
      }
    }
    return exit == NO_BLOCK || (exit != join && meetsOtherArm(usual));
  }

  private boolean meetsOtherArm(int edge) {
    for (int i = 0; i < body.operandCount(terminator); i++) {
      if (destination(i) == destination(edge)
          && body.successor(block, i) != body.successor(block, edge)) {
        return true;
      }
    }
    return false;
  }

  private boolean leaves(int edge) {
    return body.successor(block, edge) == exit;
  }

  private void replaceSwitch() {
    if (exit == NO_BLOCK) {
      ControlFlow.replaceWithJump(body, block, join);
      return;
    }
    int listed = NONE;
    for (int i = 1; i < body.operandCount(terminator); i++) {
      if (leaves(i) != leaves(0)) {
        listed = listed == NONE ? matches(i) : builder.binary(Op.OR, listed, matches(i));
      }
    }
    int otherwise = leaves(0) ? exit : join;
    ControlFlow.reopen(body, block).branch(listed, otherwise == exit ? join : exit, otherwise);
  }

  private int matches(int edge) {
    return builder.compare(
        Condition.EQ, body.operand(terminator, 0), body.operand(terminator, edge));
  }

  private boolean isEmpty(int arm) {
    return body.is(Markers.skip(body, body.first(arm)), Op.JUMP);
  }

  private int destination(int edge) {
    int arm = body.successor(block, edge);
    return isEmpty(arm) ? body.successor(arm, 0) : arm;
  }

  /** What an edge gives to a phi of the join. For one that leaves, any value will do. */
  private int valueFor(int phi, int edge) {
    int arm = body.successor(block, leaves(edge) ? usual : edge);
    return body.incoming(phi, isEmpty(arm) ? arm : block);
  }

  private int differingCases(int phi) {
    int count = 0;
    for (int i = 1; i < body.operandCount(terminator); i++) {
      count += valueFor(phi, i) == valueFor(phi, 0) ? 0 : 1;
    }
    return count;
  }

  private int choose(int phi) {
    int chosen = valueFor(phi, 0);
    for (int i = 1; i < body.operandCount(terminator); i++) {
      if (valueFor(phi, i) != valueFor(phi, 0)) {
        chosen = builder.select(matches(i), valueFor(phi, i), chosen);
      }
    }
    return chosen;
  }

  /** What each case adds to the result, if there are three or more without a gap; else 0. */
  private long slope(int phi) {
    int cases = body.operandCount(terminator) - 1;
    if (cases < 3 || !body.type(phi).isInteger()) {
      return 0;
    }
    for (int i = 1; i <= cases; i++) {
      if (!body.isConstant(body.operand(terminator, i)) || !body.isConstant(valueFor(phi, i))) {
        return 0;
      }
    }
    int lowest = lowestCase();
    long first = body.immediate(valueFor(phi, lowest));
    long slope = 0;
    for (int i = 1; i <= cases; i++) {
      slope = caseAt(i) - caseAt(lowest) == 1 ? body.immediate(valueFor(phi, i)) - first : slope;
    }
    for (int i = 1; i <= cases; i++) {
      long index = caseAt(i) - caseAt(lowest);
      if (index < 0
          || index >= cases
          || !body.isConstant(valueFor(phi, i), first + index * slope)) {
        return 0;
      }
    }
    return slope;
  }

  private int compute(int phi) {
    int lowest = lowestCase();
    int index = builder.binaryWith(Op.ADD, body.operand(terminator, 0), -caseAt(lowest));
    int scaled =
        builder.binaryWith(Op.MUL, builder.resize(index, body.type(phi), false), slope(phi));
    int inRange = builder.compareWith(Condition.ULE, index, body.operandCount(terminator) - 2);
    return builder.select(
        inRange, builder.binary(Op.ADD, scaled, valueFor(phi, lowest)), valueFor(phi, 0));
  }

  private int lowestCase() {
    int lowest = 1;
    for (int i = 2; i < body.operandCount(terminator); i++) {
      lowest = caseAt(i) < caseAt(lowest) ? i : lowest;
    }
    return lowest;
  }

  private long caseAt(int edge) {
    return body.signed(body.operand(terminator, edge));
  }
}
