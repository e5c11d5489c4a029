package dev.heddle.pipeline;

/** The part of a compilation in which a pass is valid. */
enum Phase {
  /** It has one place, where {@link Pipeline} or its caller runs it. */
  FIXED(0, -1),

  /** While functions are taken callees first. A function is inlined as this phase leaves it. */
  BOTTOM_UP(0, 0),

  /** Once no caller will inline the function, and before lowering. */
  INLINED(1, 1),

  /** Either of those two. */
  UNLOWERED(0, 1),

  /** A step of lowering. All of them run, in one order. */
  LOWERING(0, -1),

  /** After lowering, whose contract it keeps. */
  LOWERED(2, 2),

  /** Before or after lowering. */
  ANY(0, 2);

  /** The first and the last of a {@link Schedule}'s three lists that may hold such a pass. */
  final int first;

  final int last;

  Phase(int first, int last) {
    this.first = first;
    this.last = last;
  }
}
