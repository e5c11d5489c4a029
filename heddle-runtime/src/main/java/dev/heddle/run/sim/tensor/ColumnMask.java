package dev.heddle.run.sim.tensor;

/** The zero-column mask descriptor of {@code tcgen05.mma.ws}. One of 0 changes nothing. */
public record ColumnMask(long bits) {
  /** Returns the column of B in shared memory that counts as the first. */
  public int shift() {
    return (int) (bits >>> 56) & 0x3f;
  }

  /** Clears columns of B. Each part of the data path starts the pattern at a place of its own. */
  public void apply(Matrix b, int k, DataPath path) {
    int cleared = byteAt(5) + 1;
    int used = byteAt(6) + 1;
    int columns = (bits >>> 39 & 1) == 0 ? 0 : path.columns() * DataPath.QUARTERS / path.stacked();
    for (int column = 0; column < columns; column++) {
      int part = column / path.columns();
      int place = (column % path.columns() + byteAt(part)) % (cleared + used);
      boolean clears = (bits >>> (32 + part) & 1) != 0 ? place < cleared : place >= used;
      for (int row = 0; clears && row < k; row++) {
        b.set(row, column, 0);
      }
    }
  }

  private int byteAt(int index) {
    return (int) (bits >>> (Byte.SIZE * index)) & 0xff;
  }
}
