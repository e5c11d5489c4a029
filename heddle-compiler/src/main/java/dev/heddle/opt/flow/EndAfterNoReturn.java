package dev.heddle.opt.flow;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Effects;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.transform.CleanControlFlow;
import dev.heddle.transform.ControlFlow;

/**
 * Ends each block at its first instruction that never returns, and removes what that strands.
 *
 * <pre>
 *   call trap()   =>   call trap()
 *   store p, x         unreachable
 *   br next
 * </pre>
 */
public final class EndAfterNoReturn {
  private EndAfterNoReturn() {}

  public static boolean run(Body body) {
    if (!body.mayContain(Op.CALL) && !body.mayContain(Op.TRAP) && !body.mayContain(Op.INTRINSIC)) {
      return false;
    }
    boolean changed = false;
    for (int block = 0; block < body.blockCount(); block++) {
      int last = body.first(block);
      while (last != NONE && (Effects.of(body, last) & Effect.NO_RETURN) == 0) {
        last = body.next(last);
      }
      if (last != NONE && !body.is(Markers.skip(body, body.next(last)), Op.UNREACHABLE)) {
        Builder builder = ControlFlow.reopen(body, block);
        while (body.last(block) != last) {
          body.remove(body.last(block));
        }
        builder.unreachable();
        changed = true;
      }
    }
    if (changed) {
      CleanControlFlow.run(body);
    }
    return changed;
  }
}
