package dev.heddle.emit.debug;

import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Metadata;
import dev.heddle.util.IntList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function, an inlined call or a lexical block, as it appears in one function's code. */
final class SourceScope {
  /** A subprogram or a lexical block. */
  final Metadata node;

  /** The inlined call that this is, or that it lies in. */
  final @Nullable DebugLocation call;

  final @Nullable SourceScope parent;
  final int depth;

  /** Pairs of the places at which its code, that of inner scopes included, starts and ends. */
  final IntList ranges = new IntList(2);

  final Map<Metadata, Whereabouts> variables = new LinkedHashMap<>();

  SourceScope(Metadata node, @Nullable DebugLocation call, @Nullable SourceScope parent) {
    this.node = node;
    this.call = call;
    this.parent = parent;
    depth = parent == null ? 0 : parent.depth + 1;
  }

  boolean isInlinedCall() {
    return parent != null && !Nodes.isBlock(node);
  }

  /** Starts or ends a range. Two boundaries at one place cancel out. */
  void addBoundary(int place) {
    if (!ranges.isEmpty() && ranges.last() == place) {
      ranges.pop();
    } else {
      ranges.add(place);
    }
  }
}
