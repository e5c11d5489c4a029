package dev.heddle.builder;

import org.jspecify.annotations.Nullable;

/**
 * Names a basic block of one function. Branches may name it before {@link CodeBuilder#bind} says
 * where it starts.
 */
public final class Label {
  final OpenBody code;
  final int number;
  boolean isBound;
  boolean isTarget;

  /**
   * Once bound, its place among the dominators; until then, the place that dominates all branches
   * to it. Null while no known path leads here.
   */
  @Nullable DominatorNode node;

  Label(OpenBody code, int number) {
    this.code = code;
    this.number = number;
  }
}
