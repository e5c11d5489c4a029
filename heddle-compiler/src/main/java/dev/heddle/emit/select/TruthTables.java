package dev.heddle.emit.select;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.IntegerMath;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import dev.heddle.util.IntList;

/**
 * The {@link Selector}'s rule for bitwise functions of three words, such as a hash's majority.
 * ptxas finds the one {@code lop3} that computes such a function only for some ways of writing it.
 */
final class TruthTables {
  /** The tables of the first, second and third input. */
  private static final int[] INPUTS = {0xF0, 0xCC, 0xAA};

  private static final int DEPTH = 4;

  /** ptxas needs no help with fewer. */
  private static final int LEAST_OPERATIONS = 4;

  private final Selector select;
  private final Body body;
  private final IntList inputs = new IntList();
  private int operations;

  TruthTables(Selector select) {
    this.select = select;
    body = select.body();
  }

  /** One instruction for a tree of {@code and}, {@code or} and {@code xor}, or none. */
  int combine(int root) {
    if (body.type(root) != Type.I32 || !select.has(Feature.LOP3)) {
      return NONE;
    }
    inputs.clear();
    operations = 0;
    int table = ofOperation(root, DEPTH);
    if (inputs.size() != INPUTS.length || operations < LEAST_OPERATIONS) {
      return NONE;
    }
    return select.machine(
        "lop3.b32",
        Type.I32,
        inputs.get(0),
        inputs.get(1),
        inputs.get(2),
        select.i32(table & 0xFF));
  }

  private int ofOperation(int value, int depth) {
    operations++;
    int a = of(body.operand(value, 0), depth - 1);
    int b = of(body.operand(value, 1), depth - 1);
    return (int) IntegerMath.evaluate(body.op(value), Integer.SIZE, a, b, 0);
  }

  private int of(int value, int depth) {
    Op op = body.op(value);
    if (body.isConstant(value, -1) || inputs.size() > INPUTS.length) {
      return -1;
    }
    if (depth > 0 && (op == Op.AND || op == Op.OR || op == Op.XOR) && select.isSole(value, op)) {
      return ofOperation(value, depth);
    }
    if (inputs.indexOf(value) < 0) {
      inputs.add(value);
    }
    return INPUTS[inputs.indexOf(value) % INPUTS.length];
  }
}
