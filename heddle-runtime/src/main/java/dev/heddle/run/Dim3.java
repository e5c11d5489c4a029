package dev.heddle.run;

/**
 * The size of a grid, cluster or block, or an index into one.
 *
 * @param x the coordinate that varies fastest
 * @param y the second coordinate
 * @param z the coordinate that varies slowest
 */
public record Dim3(int x, int y, int z) {
  /** Returns the one-dimensional size {@code x}. */
  public static Dim3 of(int x) {
    return new Dim3(x, 1, 1);
  }

  /** Returns the two-dimensional size {@code x} by {@code y}. */
  public static Dim3 of(int x, int y) {
    return new Dim3(x, y, 1);
  }

  /** Returns how many elements a shape of this size has. */
  public long count() {
    return (long) x * y * z;
  }

  @Override
  public String toString() {
    return "(" + x + "," + y + "," + z + ")";
  }
}
