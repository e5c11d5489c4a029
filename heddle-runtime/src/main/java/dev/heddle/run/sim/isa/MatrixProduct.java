package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.number.Arithmetic;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.number.Rounding;
import dev.heddle.run.sim.ptx.Type;

/**
 * {@code mma.sync} of the dense shapes m16n8kK and m8n8kK.
 *
 * <p>All their fragments follow one rule. Lane {@code 4g+t} has part of row {@code g}, or of row
 * {@code g+8} in every second register where there are 16 rows. Along the row it has the {@code
 * t}th run of elements, and later registers hold the following runs. B is laid out as if
 * transposed. Products are summed in double precision and rounded once.
 */
final class MatrixProduct {
  private static final int COLUMNS = 8;

  /**
   * A matrix that is spread over a warp's registers.
   *
   * @param run how many elements of a row a lane holds side by side
   */
  private record Fragment(Type type, int rows, int columns, int run, int[] slots) {
    static Fragment take(Decoding d, int operand, Type type, int rows, int columns, int run) {
      Type register = type == Type.F64 ? Type.B64 : Type.B32;
      int count = rows * columns * type.bits() / register.bits() / Lanes.WARP_SIZE;
      if (count == 0 || columns % (4 * run) != 0) {
        throw d.error("this shape has no fragments of ." + type);
      }
      return new Fragment(
          type,
          rows,
          columns,
          run,
          d.operands().vector(d.operand(operand), count, register, operand == 0));
    }

    double[] read(long[] r) {
      double[] matrix = new double[rows * columns];
      int shift = type == Type.TF32 ? ConvertOps.TENSOR_SHIFT : 0;
      for (int i = 0; i < matrix.length; i++) {
        long bits = r[slot(i)] >>> bitOffset(i);
        matrix[i] =
            type.isFloat()
                ? FloatForm.formatOf(type).value(bits >>> shift)
                : (double) type.extend(bits);
      }
      return matrix;
    }

    void write(long[] r, int i, long bits) {
      long field = Lanewise.mask(type.bits()) << bitOffset(i);
      r[slot(i)] = (r[slot(i)] & ~field) | ((bits << bitOffset(i)) & field);
    }

    private int slot(int i) {
      int lane = i / columns % 8 * 4 + i % columns / run % 4;
      return slots[indexInLane(i) * type.bits() / Math.max(type.bits(), Integer.SIZE)] + lane;
    }

    private int bitOffset(int i) {
      return indexInLane(i) * type.bits() % Integer.SIZE;
    }

    private int indexInLane(int i) {
      int column = i % columns;
      return (column / (4 * run) * (rows / 8) + i / columns / 8) * run + column % run;
    }
  }

  private final Fragment a;
  private final Fragment b;
  private final Fragment c;
  private final Fragment result;
  private final boolean exclusiveOr;
  private final boolean saturates;
  private final Rounding mode;

  private MatrixProduct(Decoding d, int rows, int depth, Type[] types) {
    result = Fragment.take(d, 0, types[0], rows, COLUMNS, 2);
    a = Fragment.take(d, 1, types[1], rows, depth, Math.max(Integer.SIZE / types[1].bits(), 1));
    b = Fragment.take(d, 2, types[2], COLUMNS, depth, Math.max(Integer.SIZE / types[2].bits(), 1));
    c = Fragment.take(d, 3, types[3], rows, COLUMNS, 2);
    exclusiveOr = d.either("xor", "and").equals("xor");
    d.has("popc");
    saturates = d.has("satfinite");
    mode = FloatForm.takeRounding(d);
  }

  static boolean decode(Decoding d) {
    String mnemonic = d.statement().mnemonic();
    if (mnemonic.contains(".sp")
        || mnemonic.contains(".kind::")
        || !mnemonic.contains(".row.col")) {
      return d.refuse();
    }
    String shape =
        d.oneOf(
            "m8n8k4",
            "m8n8k16",
            "m8n8k32",
            "m8n8k128",
            "m16n8k4",
            "m16n8k8",
            "m16n8k16",
            "m16n8k32",
            "m16n8k64",
            "m16n8k128",
            "m16n8k256");
    Type[] types = {d.type(16, 64), d.type(1, 64), d.type(1, 64), d.type(16, 64)};
    if (shape.equals("m8n8k4") && types[1] != Type.F64) {
      return d.refuse(); // four separate products, with layouts of their own
    }
    d.oneOf("row");
    d.oneOf("col");
    int depth = Integer.parseInt(shape.substring(shape.indexOf('k') + 1));
    MatrixProduct product = new MatrixProduct(d, shape.startsWith("m16") ? 16 : 8, depth, types);
    return MatrixOps.emitForWholeWarp(d, (warp, r, lanes) -> product.multiply(r));
  }

  private void multiply(long[] r) {
    double[] left = a.read(r);
    double[] right = b.read(r);
    double[] sums = c.read(r);
    int depth = a.columns();
    Arithmetic doubles = new Arithmetic(Format.DOUBLE, mode);
    for (int i = 0; i < sums.length; i++) {
      double sum = sums[i];
      for (int k = 0; k < depth; k++) {
        double x = left[i / COLUMNS * depth + k];
        double y = right[i % COLUMNS * depth + k];
        if (a.type() == Type.F64) {
          sum = Double.longBitsToDouble(doubles.fusedMultiplyAdd(x, y, sum));
        } else {
          sum += exclusiveOr ? Math.abs(x - y) : x * y;
        }
      }
      result.write(r, i, encode(sum));
    }
  }

  private long encode(double sum) {
    if (result.type().isFloat()) {
      return FloatForm.formatOf(result.type()).round(sum);
    }
    return saturates ? (int) sum : (long) sum;
  }
}
