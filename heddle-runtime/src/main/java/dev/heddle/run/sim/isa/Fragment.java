package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.ptx.Type;
import java.util.Arrays;

/**
 * Matrices that are spread over a warp's registers. Their elements are numbered row by row, and one
 * matrix after another.
 */
public final class Fragment {
  /** Says which element a lane holds in each of its positions. Several may hold the same one. */
  public interface Placement {
    int element(int lane, int position);
  }

  private static final int SHIFT_BITS = 6;

  private final Type type;
  private final int[] slots;
  private final Placement placement;
  private final int perRegister;

  /** Which element each lane holds in the first position, then in the second, and so on. */
  private final int[] elements;

  /** Where each element is read from: an index of the registers, above the bits to shift by. */
  private final int[] sources;

  public Fragment(Type type, int[] slots, Placement placement) {
    this.type = type;
    this.slots = slots;
    this.placement = placement;
    perRegister = Math.max(Integer.SIZE / type.bits(), 1);
    elements = new int[slots.length * perRegister * Lanes.WARP_SIZE];
    sources = new int[elements.length];
    for (int i = 0; i < elements.length; i++) {
      int lane = i % Lanes.WARP_SIZE;
      int position = i / Lanes.WARP_SIZE;
      elements[i] = placement.element(lane, position);
      sources[elements[i]] =
          ((slots[position / perRegister] + lane) << SHIFT_BITS)
              | (position % perRegister * type.bits());
    }
  }

  /** Takes an operand of which each lane holds so many elements. Operand 0 is written. */
  static Fragment take(Decoding d, int operand, Type type, int perLane, Placement placement) {
    Type register = type.bits() > Integer.SIZE ? Type.B64 : Type.B32;
    if (perLane == 0 || perLane * type.bits() % register.bits() != 0 || type.elements() > 1) {
      throw d.error("this shape has no fragments of ." + type);
    }
    int count = perLane * type.bits() / register.bits();
    return new Fragment(
        type, d.operands().vector(d.operand(operand), count, register, operand == 0), placement);
  }

  public Type type() {
    return type;
  }

  public int[] slots() {
    return slots;
  }

  public Placement placement() {
    return placement;
  }

  /** Returns the bits of so many elements. */
  public long[] read(long[] r, int count) {
    long[] matrix = new long[count];
    for (int i = 0; i < count; i++) {
      matrix[i] = bitsOf(r, i);
    }
    return matrix;
  }

  /** Returns the values of so many elements. The commonest formats get loops of their own. */
  double[] values(long[] r, int count) {
    double[] matrix = new double[count];
    if (type == Type.F16) {
      decode(r, matrix, Format.HALF, 0);
    } else if (type == Type.F32) {
      decode(r, matrix, Format.SINGLE, 0);
    } else if (type.isFloat()) {
      decode(r, matrix, FloatForm.formatOf(type), type == Type.TF32 ? ConvertOps.TENSOR_SHIFT : 0);
    } else {
      Arrays.setAll(matrix, i -> (double) type.extend(bitsOf(r, i)));
    }
    return matrix;
  }

  public void write(long[] r, long[] matrix) {
    for (int register = 0; register < slots.length; register++) {
      int slot = slots[register];
      int first = register * perRegister * Lanes.WARP_SIZE;
      for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
        r[slot + lane] = matrix[elements[first + lane]];
      }
      for (int part = 1; part < perRegister; part++) {
        // Parts fill a register from its low end, so each may spoil the bits above it.
        int shift = part * type.bits();
        int next = first + part * Lanes.WARP_SIZE;
        for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
          r[slot + lane] =
              (r[slot + lane] & ~(-1L << shift)) | (matrix[elements[next + lane]] << shift);
        }
      }
    }
  }

  private void decode(long[] r, double[] matrix, Format format, int unused) {
    for (int i = 0; i < matrix.length; i++) {
      matrix[i] = format.value(bitsOf(r, i) >>> unused);
    }
  }

  private long bitsOf(long[] r, int element) {
    return r[sources[element] >>> SHIFT_BITS] >>> sources[element];
  }
}
