package dev.heddle.lower.types;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Cfg;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Values;
import dev.heddle.transform.ControlFlow;
import dev.heddle.util.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each value of a type that fits no register by a list of parts that do. Instructions that
 * move such a value whole, such as loads and stores, are <em>boundaries</em>: they keep their
 * types, and their operands are put together and their results taken apart.
 */
abstract class Splitter {
  final Body body;
  final Builder b;
  private int[] @Nullable [] parts = {};

  Splitter(Body body) {
    this.body = body;
    b = new FoldingBuilder(body);
  }

  abstract boolean isSplit(Type type);

  abstract Type[] partTypes(Type type);

  /** The parts of a constant or of a boundary's result. */
  abstract int[] takeApart(int value);

  abstract int putTogether(Type type, int[] values);

  /** Whether a cast or an access to an element is legal as it stands, and so a boundary. */
  abstract boolean staysWhole(int instruction);

  /** The parts of any other instruction's result; one value if its type is not split. */
  abstract int[] compute(int instruction);

  public final void run() {
    if (!body.mayHaveUnusualTypes() || !hasSplitValues()) {
      return;
    }
    parts = new int[body.valueCount()][];
    Cfg cfg = Cfg.of(body);
    clearUnreachable(cfg);
    IntList replaced = new IntList();
    for (int rank = 0; rank < cfg.size(); rank++) {
      for (int value = body.first(cfg.block(rank)); value != NONE; value = body.next(value)) {
        if (value < parts.length && touchesSplitValue(value)) {
          Values.checkGrowth(body, value);
          b.before(value);
          visit(value, replaced);
        }
      }
    }
    for (int i = 0; i < replaced.size(); i++) {
      if (body.is(replaced.get(i), Op.PHI)) {
        connectPhi(replaced.get(i));
      }
    }
    if (body.mayContain(Op.DEBUG_VALUE)) {
      splitMarkers();
    }
    for (int i = 0; i < replaced.size(); i++) {
      body.remove(replaced.get(i));
    }
  }

  /** Binds a source variable to the parts of its value, if they tile that value's bytes. */
  private void splitMarkers() {
    for (int marker = 0; marker < parts.length; marker++) {
      int whole = body.is(marker, Op.DEBUG_VALUE) ? body.debugValue(marker) : NONE;
      int[] pieces = whole < parts.length ? parts[whole] : null;
      if (pieces == null || !areTiles(pieces, body.type(whole))) {
        continue;
      }
      DebugBinding binding = body.payload(marker, DebugBinding.class);
      b.after(marker);
      long offset = 0;
      for (int piece : pieces) {
        DebugBinding part = binding.part(offset, body.type(piece));
        if (part != null) {
          b.instruction(Op.DEBUG_VALUE, Type.VOID, 0, piece, part);
        }
        offset += body.type(piece).storeSize();
      }
    }
  }

  private boolean areTiles(int[] pieces, Type whole) {
    long bits = 0;
    for (int piece : pieces) {
      bits += body.type(piece).bits();
    }
    return !whole.isAggregate() && whole.lane().bits() % 8 == 0 && bits == whole.bits();
  }

  private void clearUnreachable(Cfg cfg) {
    for (int dead = 0; dead < body.blockCount(); dead++) {
      if (!cfg.isReachable(dead)) {
        for (int i = 0; i < body.successorCount(dead); i++) {
          ControlFlow.forgetPredecessor(body, body.successor(dead, i), dead);
        }
        ControlFlow.clear(body, dead);
      }
    }
  }

  private boolean hasSplitValues() {
    for (int value = body.valueCount() - 1; value > NONE; value--) {
      if (hasSplitType(value) && body.op(value).form() != Op.Form.GONE) {
        return true;
      }
    }
    return false;
  }

  private boolean touchesSplitValue(int instruction) {
    for (int i = body.operandCount(instruction) - 1; i >= 0; i--) {
      if (hasSplitType(body.operand(instruction, i))) {
        return true;
      }
    }
    return hasSplitType(instruction);
  }

  /** Most types are usual, and need no virtual call. */
  private boolean hasSplitType(int value) {
    return !body.type(value).isUsual() && isSplit(body.type(value));
  }

  private void visit(int instruction, IntList replaced) {
    if (isBoundary(instruction)) {
      for (int i = 0; i < body.operandCount(instruction); i++) {
        int operand = body.operand(instruction, i);
        if (isSplit(body.type(operand)) && !isBoundary(operand)) {
          body.setOperand(instruction, i, putTogether(body.type(operand), parts(operand)));
        }
      }
    } else if (isSplit(body.type(instruction))) {
      parts[instruction] = split(instruction);
      replaced.add(instruction);
    } else {
      body.replace(instruction, compute(instruction)[0]);
    }
  }

  final boolean isBoundary(int value) {
    Op op = body.op(value);
    return switch (op) {
      case PARAM, PIECE, PIECES, CALL, INTRINSIC, ASM, RETURN, ADD_CHAIN, SUB_CHAIN -> true;
      default -> op.form() == Op.Form.MEMORY || staysWhole(value);
    };
  }

  private int[] split(int instruction) {
    Op op = body.op(instruction);
    boolean selectsWhole = op == Op.SELECT && body.type(body.operand(instruction, 0)) == Type.I1;
    if (op != Op.PHI && op != Op.FREEZE && !selectsWhole) {
      return compute(instruction);
    }
    Type[] types = partTypes(body.type(instruction));
    int[] result = new int[types.length];
    for (int i = 0; i < result.length; i++) {
      if (op == Op.PHI) {
        result[i] = b.place(body.create(Op.PHI, types[i], body.operandCount(instruction)));
      } else if (op == Op.FREEZE) {
        result[i] = b.unary(Op.FREEZE, operand(instruction, 0)[i]);
      } else {
        int condition = body.operand(instruction, 0);
        result[i] = b.select(condition, operand(instruction, 1)[i], operand(instruction, 2)[i]);
      }
    }
    return result;
  }

  private void connectPhi(int phi) {
    int[] phis = parts(phi);
    for (int edge = 0; edge < body.operandCount(phi); edge++) {
      int[] incoming = operand(phi, edge);
      for (int i = 0; i < phis.length; i++) {
        body.addEdge(phis[i], incoming[i], body.incomingBlock(phi, edge));
      }
    }
  }

  /** The parts of an operand, which the caller must not change. */
  final int[] operand(int instruction, int index) {
    return parts(body.operand(instruction, index));
  }

  final int[] parts(int value) {
    if (!isSplit(body.type(value))) {
      return new int[] {value};
    }
    int[] known = parts[value];
    if (known == null) {
      known = body.is(value, Op.UNDEF) ? undefined(value) : takeApartAtDefinition(value);
      parts[value] = known;
    }
    return known;
  }

  /** Gives up the parts of a value that has had its last use, so that no marker describes them. */
  final void forget(int value) {
    parts[value] = null;
  }

  private int[] undefined(int value) {
    Type[] types = partTypes(body.type(value));
    return Values.each(types.length, i -> body.undef(types[i]));
  }

  private int[] takeApartAtDefinition(int value) {
    int block = b.block();
    int following = b.following();
    if (body.block(value) != Body.NO_BLOCK) {
      b.moveTo(body.block(value), body.next(value));
    }
    int[] result = takeApart(value);
    b.moveTo(block, following);
    return result;
  }
}
