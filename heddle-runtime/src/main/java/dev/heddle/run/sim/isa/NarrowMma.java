package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.isa.MatrixProduct.Shape;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.Element;
import dev.heddle.run.sim.tensor.Matrix;
import dev.heddle.run.sim.tensor.Sparsity;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The forms of {@code mma.sync} that are sparse, block-scaled, or of 4- and 6-bit floats. */
final class NarrowMma {
  private static final int M = 16;
  private static final int N = 8;
  private static final String FACTORS = "f16 bf16 tf32 e4m3 e5m2 e3m2 e2m3 e2m1 s8 u8 s4 u4";

  /** The operands that give one factor's scales: their register, and which bytes of which lanes. */
  private record Scales(int data, int byteId, int threadId) {
    static Scales take(Decoding d, int operand) {
      int[] selectors = d.operands().vector(d.operand(operand + 1), 2, Type.U16, false);
      return new Scales(d.source(operand, Type.B32), selectors[0], selectors[1]);
    }
  }

  private final Element sumType;
  private final Element addendType;
  private final Fragment result;
  private final Fragment addend;
  private final RegisterFactor a;
  private final RegisterFactor b;
  private final boolean saturates;
  private final @Nullable SparseOperands sparse;
  private final List<Scales> scales;
  private final Element scaleType;
  private final int scalesPerRow;

  private NarrowMma(Decoding d, String sparsity, String kind) {
    int k = Shape.take(d, "m16n8k8", "m16n8k16", "m16n8k32", "m16n8k64", "m16n8k128").k();
    d.oneOf("row");
    d.oneOf("col");
    sumType = RegisterFactor.takeElement(d, "f16 f32 s32");
    Element left = RegisterFactor.takeElement(d, FACTORS);
    Element right = RegisterFactor.takeElement(d, FACTORS);
    addendType = RegisterFactor.takeElement(d, "f16 f32 s32");
    int bits = kind.endsWith("f8f6f4") ? Byte.SIZE : left.bits();
    int stored = sparsity.isEmpty() ? k : k / 2;
    if (Integer.bitCount(bits) != 1 || (right.bits() != left.bits() && !kind.endsWith("f8f6f4"))) {
      throw d.error("." + left + " and ." + right + " need another .kind");
    }
    result = MmaOps.inRuns(d, 0, Type.ofBits(sumType.bits()), M, N, 2);
    a = RegisterFactor.take(d, 1, left, bits, M, stored);
    b = RegisterFactor.take(d, 2, right, bits, N, k);
    addend = MmaOps.inRuns(d, 3, Type.ofBits(addendType.bits()), M, N, 2);
    saturates = d.has("satfinite");
    sparse =
        sparsity.isEmpty() ? null : SparseOperands.take(d, 4, bits, stored, !sparsity.equals("sp"));
    int next = sparse == null ? 4 : 6;
    boolean scaled = d.has("block_scale");
    scales = scaled ? List.of(Scales.take(d, next), Scales.take(d, next + 2)) : List.of();
    scaleType = scaled ? RegisterFactor.takeElement(d, "ue8m0 ue4m3") : Element.UE8M0;
    scalesPerRow = scaled ? takeScalesPerRow(d, kind) : 0;
  }

  /** Decodes an {@code mma}, if it is one of these. */
  static boolean decode(Decoding d) {
    String sparsity = d.either("sp", "sp::ordered_metadata");
    String kind = d.either("kind::f8f6f4", "kind::mxf8f6f4", "kind::mxf4", "kind::mxf4nvf4");
    if (sparsity.isEmpty() && kind.isEmpty()) {
      return false;
    }
    NarrowMma mma = new NarrowMma(d, sparsity, kind);
    return MatrixOps.emitForWholeWarp(d, (warp, r, lanes) -> mma.multiply(r));
  }

  /** Takes the modifier that says how many scales each row of a kind has. */
  static int takeScalesPerRow(Decoding d, String kind) {
    return switch (kind) {
      case "kind::mxf8f6f4" -> {
        d.either("scale_vec::1X", "block32");
        yield 1;
      }
      case "kind::mxf4" -> {
        d.either("scale_vec::2X", "block32");
        yield 2;
      }
      case "kind::mxf4nvf4" -> {
        String size = d.oneOf("scale_vec::2X", "block32", "scale_vec::4X", "block16");
        yield size.equals("scale_vec::2X") || size.equals("block32") ? 2 : 4;
      }
      default -> throw d.error("this kind has no block scaling");
    };
  }

  private void multiply(long[] r) {
    Matrix left = a.read(r, false);
    Matrix right = b.read(r, true);
    if (!scales.isEmpty()) {
      left.scale(readScales(r, scales.getFirst(), M));
      right.scale(readScales(r, scales.getLast(), N).transposed());
    }
    Matrix sums = new Matrix(M, N);
    long[] bits = addend.read(r, M * N);
    for (int i = 0; i < bits.length; i++) {
      sums.set(i / N, i % N, addendType.value((int) bits[i]));
    }
    sums.addProduct(left, sparse == null ? Sparsity.DENSE : sparse.read(r), right);
    Arrays.setAll(bits, i -> sumType.encode(sums.get(i / N, i % N), saturates));
    result.write(r, bits);
  }

  /** Of each four lanes, a pair has the scales of two rows of A, and one those of a column of B. */
  private Matrix readScales(long[] r, Scales operands, int rows) {
    int firstByte = (char) r[operands.byteId];
    int firstLane = (char) r[operands.threadId] * (rows / 8);
    if (firstByte >= Integer.BYTES || firstByte % scalesPerRow != 0 || firstLane >= 4) {
      String selector = "{" + firstByte + ", " + firstLane / (rows / 8) + "}";
      throw new Halt(Fault.Kind.OTHER, 0, selector + " selects no scale factors");
    }
    Matrix factors = new Matrix(rows, scalesPerRow);
    for (int row = 0; row < rows; row++) {
      int word = (int) r[operands.data + row % 8 * 4 + firstLane + row / 8];
      for (int i = 0; i < scalesPerRow; i++) {
        factors.set(row, i, scaleType.value(word >>> (Byte.SIZE * (firstByte + i))));
      }
    }
    return factors;
  }
}
