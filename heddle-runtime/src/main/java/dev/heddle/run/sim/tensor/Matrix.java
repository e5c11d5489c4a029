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

  /** Adds {@code a * b}, where the sparsity tells which row of b each element of a meets. */
  public void addProduct(Matrix a, Sparsity sparsity, Matrix b) {
    for (int row = 0; row < rows; row++) {
      double[] sums = values[row];
      for (int k = 0; k < a.columns; k++) {
        double factor = a.values[row][k];
        double[] terms = b.values[sparsity.column(row, k)];
        for (int column = 0; column < sums.length; column++) {
          sums[column] += factor * terms[column];
        }
      }
    }
  }
}
