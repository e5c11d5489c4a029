package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.number.Arithmetic;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.number.Products;
import dev.heddle.run.sim.number.Rounding;
import dev.heddle.run.sim.ptx.Type;

/**
 * {@code D = A * B + C} on fragments, where B's elements are numbered as if it were transposed.
 * Products are summed in double precision and rounded once.
 */
public final class MatrixProduct {
  /** So many products side by side, each of an m by k and a k by n matrix. */
  public record Shape(int count, int m, int n, int k) {
    /** Takes one of some modifiers such as {@code m16n8k16}. */
    static Shape take(Decoding d, String... names) {
      String[] sizes = d.oneOf(names).split("[mnk]", -1);
      return new Shape(
          1, Integer.parseInt(sizes[1]), Integer.parseInt(sizes[2]), Integer.parseInt(sizes[3]));
    }
  }

  private final Shape shape;
  private final Fragment result;
  private final Fragment a;
  private final Fragment b;
  private final Fragment c;
  private final boolean exclusiveOr;
  private final boolean saturates;
  private final Arithmetic doubles;

  /** How the terms are made and summed, and for doubles how each sum is rounded. */
  public record Mode(boolean exclusiveOr, boolean saturates, Rounding rounding) {}

  public MatrixProduct(
      Shape shape, Mode mode, Fragment result, Fragment a, Fragment b, Fragment c) {
    this.shape = shape;
    this.result = result;
    this.a = a;
    this.b = b;
    this.c = c;
    exclusiveOr = mode.exclusiveOr();
    saturates = mode.saturates();
    doubles = new Arithmetic(Format.DOUBLE, mode.rounding());
  }

  static boolean emit(
      Decoding d, Shape shape, Fragment result, Fragment a, Fragment b, Fragment c) {
    d.has("popc");
    Mode mode =
        new Mode(
            d.either("xor", "and").equals("xor"), d.has("satfinite"), FloatForm.takeRounding(d));
    MatrixProduct product = new MatrixProduct(shape, mode, result, a, b, c);
    return MatrixOps.emitForWholeWarp(d, (warp, r, lanes) -> product.multiply(r));
  }

  public void multiply(long[] r) {
    int rows = shape.count() * shape.m();
    double[] left = a.values(r, rows * shape.k());
    double[] right = b.values(r, shape.count() * shape.n() * shape.k());
    double[] sums = c.values(r, rows * shape.n());
    if (shape.count() == 1 && a.type() != Type.F64 && !exclusiveOr) {
      Products.accumulate(sums, left, right, shape.k());
    } else {
      accumulateOneByOne(sums, left, right);
    }
    result.write(r, encode(sums));
  }

  private void accumulateOneByOne(double[] sums, double[] left, double[] right) {
    for (int i = 0; i < sums.length; i++) {
      int row = i / shape.n();
      int column = row / shape.m() * shape.n() + i % shape.n();
      for (int k = 0; k < shape.k(); k++) {
        sums[i] = accumulate(sums[i], left[row * shape.k() + k], right[column * shape.k() + k]);
      }
    }
  }

  private double accumulate(double sum, double x, double y) {
    if (a.type() == Type.F64) {
      return Double.longBitsToDouble(doubles.fusedMultiplyAdd(x, y, sum));
    }
    return sum + (exclusiveOr ? Math.abs(x - y) : x * y);
  }

  private long[] encode(double[] sums) {
    Format format = result.type().isFloat() ? FloatForm.formatOf(result.type()) : null;
    long[] bits = new long[sums.length];
    for (int i = 0; i < sums.length; i++) {
      bits[i] = format != null ? format.round(sums[i]) : saturates ? (int) sums[i] : (long) sums[i];
    }
    return bits;
  }
}
