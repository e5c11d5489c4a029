package dev.heddle.run.sim.number;

/** The arithmetic of matrix instructions. */
public final class Products {
  private Products() {}

  /**
   * Adds {@code A * B} to the sums, in double precision and in order of k. Rows of A and columns of
   * B are {@code depth} numbers in a row; there are an even number of rows, and columns in fours.
   */
  public static void accumulate(double[] sums, double[] a, double[] b, int depth) {
    int columns = b.length / depth;
    for (int row = 0; row < a.length / depth; row += 2) {
      for (int column = 0; column < columns; column += 4) {
        tile(sums, row * columns + column, columns, a, row * depth, b, column * depth, depth);
      }
    }
  }

  /** Works out two rows of four sums at once, which is what the host's registers hold. */
  private static void tile(
      double[] sums, int top, int columns, double[] a, int row, double[] b, int column, int depth) {
    int bottom = top + columns;
    double top0 = sums[top];
    double top1 = sums[top + 1];
    double top2 = sums[top + 2];
    double top3 = sums[top + 3];
    double bottom0 = sums[bottom];
    double bottom1 = sums[bottom + 1];
    double bottom2 = sums[bottom + 2];
    double bottom3 = sums[bottom + 3];
    for (int k = 0; k < depth; k++) {
      double upper = a[row + k];
      double lower = a[row + depth + k];
      double factor = b[column + k];
      top0 = Math.fma(upper, factor, top0);
      bottom0 = Math.fma(lower, factor, bottom0);
      factor = b[column + depth + k];
      top1 = Math.fma(upper, factor, top1);
      bottom1 = Math.fma(lower, factor, bottom1);
      factor = b[column + 2 * depth + k];
      top2 = Math.fma(upper, factor, top2);
      bottom2 = Math.fma(lower, factor, bottom2);
      factor = b[column + 3 * depth + k];
      top3 = Math.fma(upper, factor, top3);
      bottom3 = Math.fma(lower, factor, bottom3);
    }
    sums[top] = top0;
    sums[top + 1] = top1;
    sums[top + 2] = top2;
    sums[top + 3] = top3;
    sums[bottom] = bottom0;
    sums[bottom + 1] = bottom1;
    sums[bottom + 2] = bottom2;
    sums[bottom + 3] = bottom3;
  }
}
