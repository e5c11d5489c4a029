package dev.heddle.rewrite;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.OpSet;

/** A step that replaces some instructions, one at a time, with others. */
public abstract class Rewriter {
  protected final Body body;
  protected final Builder b;

  protected Rewriter(Body body) {
    this.body = body;
    b = new FoldingBuilder(body);
  }

  protected abstract boolean applies(int instruction);

  /**
   * Builds before the instruction, and returns what stands for it: another value, itself if it
   * stays, or none if it has no result.
   */
  protected abstract int rewrite(int instruction);

  /**
   * Asks about the instructions with certain operations. It works from the end of each block, so
   * that a rewrite may split it.
   */
  protected final void rewriteEachOnce(OpSet candidates) {
    int blocks = body.mayContain(candidates) ? body.blockCount() : 0;
    for (int block = 0; block < blocks; block++) {
      for (int value = body.last(block); value != NONE; ) {
        int previous = body.previous(value);
        if (candidates.contains(body.op(value)) && applies(value)) {
          replace(value);
        }
        value = previous;
      }
    }
  }

  /** Also rewrites what the rewrites build, which must be straight-line code. */
  protected final void rewriteUntilNoneApplies() {
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; ) {
        if (applies(value)) {
          int previous = body.previous(value);
          replace(value);
          value = previous == NONE ? body.first(block) : body.next(previous);
        } else {
          value = body.next(value);
        }
      }
    }
  }

  private void replace(int instruction) {
    Values.checkGrowth(body, instruction);
    b.before(instruction);
    int replacement;
    try {
      replacement = rewrite(instruction);
    } catch (CompileError error) {
      throw error.at(body.position(instruction), body.function().name());
    }
    if (replacement == NONE || (replacement != instruction && body.type(instruction).isVoid())) {
      body.remove(instruction);
    } else if (replacement != instruction) {
      body.replace(instruction, replacement);
    }
  }
}
