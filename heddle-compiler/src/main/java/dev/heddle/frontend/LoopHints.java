package dev.heddle.frontend;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Dominators;
import dev.heddle.ir.Body;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Unroll;
import dev.heddle.util.IntList;

/** Turns {@code !llvm.loop}, which stands on a loop's latch, into a request on its header. */
final class LoopHints {
  private LoopHints() {}

  /** The {@link Unroll} request among a loop's properties. */
  static int unrolling(Metadata loop) {
    int request = Unroll.UNSTATED;
    int unforced = Unroll.UNSTATED;
    for (int i = 1; i < loop.size(); i++) {
      if (loop.item(i) instanceof Metadata property) {
        switch (property.text(0)) {
          case "llvm.loop.unroll.disable" -> {
            return Unroll.NEVER;
          }
          case "llvm.loop.unroll.count" ->
              request = Math.clamp(property.number(1), 0, Integer.MAX_VALUE);
          case "llvm.loop.unroll.full" -> request = Unroll.FULL;
          case "llvm.loop.unroll.enable" -> request = Unroll.ENABLE;
          case "llvm.loop.unroll.runtime.disable" ->
              unforced = unforced == Unroll.NEVER ? unforced : Unroll.NO_REMAINDER;
          case "llvm.loop.disable_nonforced" -> unforced = Unroll.NEVER;
          default -> {}
        }
      }
    }
    return request != Unroll.UNSTATED ? request : unforced;
  }

  /** For each pair of a latch and a request, marks the innermost header that it branches to. */
  static void markHeaders(Body body, IntList latches) {
    if (latches.isEmpty()) {
      return;
    }
    var dominators = Cfg.of(body).dominators();
    for (int i = 0; i < latches.size(); i += 2) {
      int latch = latches.get(i);
      int header =
          dominators.cfg().isReachable(latch) ? header(body, dominators, latch) : Body.NO_BLOCK;
      if (header != Body.NO_BLOCK) {
        body.setUnroll(header, latches.get(i + 1));
      }
    }
  }

  private static int header(Body body, Dominators dominators, int latch) {
    int header = Body.NO_BLOCK;
    for (int i = 0; i < body.successorCount(latch); i++) {
      int target = body.successor(latch, i);
      if (dominators.dominates(target, latch)
          && (header == Body.NO_BLOCK || dominators.dominates(header, target))) {
        header = target;
      }
    }
    return header;
  }
}
