package dev.heddle.run.sim.tensor;

/**
 * How a block's part of a {@code tcgen05.mma} is spread over the four quarters of its tensor
 * memory's lanes: the ISA's layouts A to G.
 *
 * @param rows how many rows each quarter has: 32, or 16 in half of its lanes
 * @param columns how many columns each quarter has
 * @param stacked how many quarters have different rows; the others repeat them, further right
 */
public record DataPath(int rows, int columns, int stacked) {
  public static final int QUARTERS = 4;

  /** Returns the layout, or throws an {@link IllegalArgumentException} if the shape has none. */
  public static DataPath of(InstructionDescriptor shape, int blocks, boolean weightStationary) {
    int rows = shape.m() / blocks;
    int n = shape.n();
    boolean exists =
        weightStationary
            ? (rows == 32 || rows == 64 || rows == 128) && (n == 64 || n == 128 || n == 256)
            : (rows == 64 || rows == 128) && n > 0 && n <= 256 && n % (8 * blocks) == 0;
    if (!exists) {
      throw new IllegalArgumentException("there is no product of " + shape.m() + " by " + n);
    }
    if (rows == 64 && !weightStationary && (blocks == 1 || shape.sparse())) {
      return new DataPath(16, n, QUARTERS);
    }
    return new DataPath(32, n * (rows / 32) / QUARTERS, rows / 32);
  }

  public int firstRow(int quarter) {
    return quarter % stacked * rows;
  }

  public int firstColumn(int quarter) {
    return quarter / stacked * columns;
  }

  /** Returns whether the second half of each quarter's lanes may stand in for the first. */
  public boolean usesHalf() {
    return rows == 16;
  }
}
