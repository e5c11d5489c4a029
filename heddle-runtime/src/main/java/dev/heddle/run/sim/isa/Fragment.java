package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.ptx.Type;
import java.util.Arrays;

/**
 * Matrices that are spread over a warp's registers. Their elements are numbered row by row, and one
 * matrix after another.
 *
 * @param elements which element each lane holds in the first position, then in the second, and so
 *     on
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Fragment(Type type, int[] slots, int[] elements) {
  /** Says which element a lane holds in each of its positions. Several may hold the same one. */
  public interface Placement {
    int element(int lane, int position);
  }

  public Fragment(Type type, int[] slots, Placement placement) {
    this(type, slots, new int[slots.length * perRegister(type) * Lanes.WARP_SIZE]);
    Arrays.setAll(elements, i -> placement.element(i % Lanes.WARP_SIZE, i / Lanes.WARP_SIZE));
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

  /** Returns the bits of so many elements. */
  public long[] read(long[] r, int count) {
    long[] matrix = new long[count];
    for (int position = 0; position < perLane(); position++) {
      int slot = slot(position);
      int shift = shift(position);
      for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
        matrix[element(lane, position)] = r[slot + lane] >>> shift;
      }
    }
    return matrix;
  }

  /** Returns the values of so many elements. */
  double[] values(long[] r, int count) {
    Format format = type.isFloat() ? FloatForm.formatOf(type) : null;
    double[] matrix = new double[count];
    for (int position = 0; position < perLane(); position++) {
      int slot = slot(position);
      int shift = shift(position) + (type == Type.TF32 ? ConvertOps.TENSOR_SHIFT : 0);
      for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
        long bits = r[slot + lane] >>> shift;
        matrix[element(lane, position)] =
            format != null ? format.value(bits) : (double) type.extend(bits);
      }
    }
    return matrix;
  }

  public void write(long[] r, long[] matrix) {
    for (int position = 0; position < perLane(); position++) {
      int slot = slot(position);
      int shift = shift(position);
      // Positions fill a register from its low end, so each may spoil the bits above it.
      long below = Lanewise.mask(shift);
      for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
        r[slot + lane] = (r[slot + lane] & below) | (matrix[element(lane, position)] << shift);
      }
    }
  }

  private int element(int lane, int position) {
    return elements[position * Lanes.WARP_SIZE + lane];
  }

  private int perLane() {
    return elements.length / Lanes.WARP_SIZE;
  }

  private static int perRegister(Type type) {
    return Math.max(Integer.SIZE / type.bits(), 1);
  }

  private int slot(int position) {
    return slots[position / perRegister(type)];
  }

  private int shift(int position) {
    return position % perRegister(type) * type.bits();
  }
}
