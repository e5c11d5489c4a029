package dev.heddle.run.sim.tensor;

/** A matrix of numbers, row by row. Products are summed in double precision. */
public final class Matrix {
  private final int rows;
  private final int columns;
  private final double[][] values;

  /** Makes a matrix of zeros. */
  public Matrix(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
    values = new double[rows][columns];
  }

  public double get(int row, int column) {
    return values[row][column];
  }

  /** Returns a row itself, to read or to change. */
  public double[] row(int row) {
    return values[row];
  }

  public void set(int row, int column, double value) {
    values[row][column] = value;
  }

  /** Returns a copy of some columns. */
  public Matrix columns(int first, int count) {
    Matrix part = new Matrix(rows, count);
    for (int row = 0; row < rows; row++) {
      System.arraycopy(values[row], first, part.values[row], 0, count);
    }
    return part;
  }

  /**
   * Cuts the matrix into as many equal tiles as another has elements, and multiplies each by one.
   */
  public void scale(Matrix factors) {
    int height = rows / factors.rows;
    int width = columns / factors.columns;
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        values[row][column] *= factors.values[row / height][column / width];
      }
    }
  }

  public Matrix transposed() {
    Matrix turned = new Matrix(columns, rows);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        turned.values[column][row] = values[row][column];
      }
    }
    return turned;
  }

  public void negate() {
    for (double[] row : values) {
      for (int column = 0; column < columns; column++) {
        row[column] = -row[column];
      }
    }
  }

  /**
   * Adds {@code a * b}, where the sparsity tells which row of b each element of a meets. The terms
   * of a sum are added in order, four in each pass, and the columns of a must come in fours.
   */
  public void addProduct(Matrix a, Sparsity sparsity, Matrix b) {
    for (int row = 0; row < rows; row++) {
      double[] sums = values[row];
      double[] factors = a.values[row];
      for (int k = 0; k < a.columns; k += 4) {
        double a0 = factors[k];
        double a1 = factors[k + 1];
        double a2 = factors[k + 2];
        double a3 = factors[k + 3];
        double[] b0 = b.values[sparsity.column(row, k)];
        double[] b1 = b.values[sparsity.column(row, k + 1)];
        double[] b2 = b.values[sparsity.column(row, k + 2)];
        double[] b3 = b.values[sparsity.column(row, k + 3)];
        for (int i = 0; i < sums.length; i++) {
          sums[i] = sums[i] + a0 * b0[i] + a1 * b1[i] + a2 * b2[i] + a3 * b3[i];
        }
      }
    }
  }
}
