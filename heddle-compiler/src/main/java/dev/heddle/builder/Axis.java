package dev.heddle.builder;

/** A dimension of a block or of the grid. */
public enum Axis {
  /** The dimension in which neighbouring threads share a warp. */
  X(".x"),
  /** The second dimension. */
  Y(".y"),
  /** The third dimension. */
  Z(".z");

  final String suffix;

  Axis(String suffix) {
    this.suffix = suffix;
  }
}
