package dev.heddle.print;

import dev.heddle.analysis.Cfg;
import dev.heddle.ir.Body;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Unroll;
import java.util.HashMap;
import java.util.Map;

/** The metadata that follows the instructions of one function. */
final class Attachments {
  private final Body body;
  private final MetadataPrinter nodes;
  private final boolean hasLines;
  private final Map<Integer, String> loops = new HashMap<>();

  Attachments(Body body, MetadataPrinter nodes) {
    this.body = body;
    this.nodes = nodes;
    hasLines = MetadataPrinter.hasLines(body.function().subprogram());
  }

  String of(int instruction) {
    DebugLocation location = body.location(instruction);
    String place = hasLines && location != null ? ", !dbg " + nodes.location(location) : "";
    return body.op(instruction).isTerminator()
        ? place + loopClosedBy(body.block(instruction))
        : place;
  }

  /** LLVM puts a loop's request on each branch back to its header. */
  private String loopClosedBy(int block) {
    for (int i = 0; i < body.successorCount(block); i++) {
      int header = body.successor(block, i);
      int request = body.unroll(header);
      if (request != Unroll.UNSTATED && isInLoopOf(header, block)) {
        return ", !llvm.loop " + loops.computeIfAbsent(header, _ -> nodes.loop(request));
      }
    }
    return "";
  }

  private boolean isInLoopOf(int header, int block) {
    Cfg cfg = Cfg.of(body);
    return cfg.isReachable(block) && cfg.dominators().dominates(header, block);
  }
}
