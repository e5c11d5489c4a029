package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.Element;
import dev.heddle.run.sim.tensor.Matrix;
import java.util.Locale;

/** A factor of a product that a warp has in its registers, row by row along K. */
record RegisterFactor(Fragment fragment, Element element, int rows, int k) {
  /** Takes the next modifier that names one of some types, which are listed with spaces. */
  static Element takeElement(Decoding d, String names) {
    return Element.valueOf(d.oneOf(names.split(" ")).toUpperCase(Locale.ROOT));
  }

  /** Takes an operand in which each element has so many bits. */
  static RegisterFactor take(Decoding d, int operand, Element element, int bits, int rows, int k) {
    Type container = bits == 4 ? Type.U4 : Type.ofBits(bits);
    Fragment fragment = MmaOps.inRuns(d, operand, container, rows, k, Integer.SIZE / bits);
    return new RegisterFactor(fragment, element, rows, k);
  }

  /** Reads the factor as A, or transposed as B. */
  Matrix read(long[] r, boolean transposed) {
    long[] bits = fragment.read(r, rows * k);
    int shift = fragment.type() == Type.B8 ? element.shiftInByte() : 0;
    Matrix matrix = transposed ? new Matrix(k, rows) : new Matrix(rows, k);
    for (int i = 0; i < bits.length; i++) {
      double value = element.value((int) (bits[i] >>> shift));
      matrix.set(transposed ? i % k : i / k, transposed ? i / k : i % k, value);
    }
    return matrix;
  }
}
