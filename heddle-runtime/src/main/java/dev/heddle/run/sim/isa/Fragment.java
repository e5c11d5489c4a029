package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.ptx.Type;
import java.util.Arrays;

/**
 * Matrices that are spread over a warp's registers. Their elements are numbered row by row, and one
 * matrix after another.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Fragment(Type type, int[] slots, Placement placement) {
  /** Says which element a lane holds in each of its positions. Several may hold the same one. */
  public interface Placement {
    int element(int lane, int position);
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
  public long[] read(long[] r, int elements) {
    long[] matrix = new long[elements];
    for (int position = 0; position < perLane(); position++) {
      for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
        matrix[placement.element(lane, position)] = r[slot(position) + lane] >>> shift(position);
      }
    }
    return matrix;
  }

  /** Returns the values of so many elements. */
  double[] values(long[] r, int elements) {
    Format format = type.isFloat() ? FloatForm.formatOf(type) : null;
    int unused = type == Type.TF32 ? ConvertOps.TENSOR_SHIFT : 0;
    return Arrays.stream(read(r, elements))
        .mapToDouble(
            bits -> format != null ? format.value(bits >>> unused) : (double) type.extend(bits))
        .toArray();
  }

  public void write(long[] r, long[] matrix) {
    for (int position = 0; position < perLane(); position++) {
      long field = Lanewise.mask(type.bits()) << shift(position);
      for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
        int at = slot(position) + lane;
        r[at] =
            (r[at] & ~field)
                | ((matrix[placement.element(lane, position)] << shift(position)) & field);
      }
    }
  }

  private int perLane() {
    return slots.length * perRegister();
  }

  private int perRegister() {
    return Math.max(Integer.SIZE / type.bits(), 1);
  }

  private int slot(int position) {
    return slots[position / perRegister()];
  }

  private int shift(int position) {
    return position % perRegister() * type.bits();
  }
}
