package dev.heddle.emit.code;

import dev.heddle.analysis.Cfg;
import dev.heddle.emit.storage.BlockOrder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Unroll;
import dev.heddle.util.IntList;
import java.util.BitSet;

/**
 * Prints labels and jumps. A block's label is its place in the layout. Only an unconditional jump
 * is {@code .uni}, since any condition may differ within a warp.
 */
final class BranchPrinter {
  private final Code code;
  private final BlockOrder layout;
  private final int function;
  private final BitSet targeted = new BitSet();
  private int labels;
  private int following;

  BranchPrinter(Code code, BlockOrder layout, int function) {
    this.code = code;
    this.layout = layout;
    this.function = function;
    labels = layout.size();
  }

  int labelOf(int block) {
    return layout.place(block);
  }

  int newLabel() {
    return labels++;
  }

  void define(int label) {
    code.streamer.label(function, label);
  }

  /** Starts a block, with a label unless control only falls into it. */
  void beginBlock(int block) {
    int place = layout.place(block);
    following = place + 1;
    Cfg cfg = layout.cfg();
    if (targeted.get(place) || cfg.predecessorCount(block) > 1) {
      define(place);
      if (cfg.body().unroll(block) == Unroll.NEVER) {
        code.streamer.noUnroll();
      }
    }
  }

  /** Whether a label is that of the next block. */
  boolean follows(int label) {
    return label == following;
  }

  /** A jump that ends its block is left out if it leads to the next one. */
  void jump(int label, boolean endsBlock) {
    if (!endsBlock || !follows(label)) {
      code.op("bra.uni");
      target(label);
    }
  }

  void jumpIf(int predicate, boolean holds, int label) {
    code.op(holds ? "@" : "@!").putRegister(predicate);
    code.mod(" bra");
    target(label);
  }

  void jumpIndexed(int index, IntList targets) {
    for (int i = 0; i < targets.size(); i++) {
      targeted.set(targets.get(i));
    }
    int table = newLabel();
    code.streamer.branchTargets(function, table, targets);
    code.op("brx.idx").register(index);
    target(table);
  }

  void branch(int terminator) {
    Body body = code.body;
    int block = body.block(terminator);
    int ifTrue = labelOf(body.successor(block, 0));
    int ifFalse = labelOf(body.successor(block, 1));
    boolean inverted = follows(ifTrue);
    jumpIf(code.registers.of(body.operand(terminator, 0)), !inverted, inverted ? ifFalse : ifTrue);
    jump(inverted ? ifTrue : ifFalse, true);
  }

  private void target(int label) {
    targeted.set(label);
    code.next();
    code.streamer.labelName(function, label);
    code.end();
  }
}
