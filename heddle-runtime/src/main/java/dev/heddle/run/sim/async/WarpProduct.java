package dev.heddle.run.sim.async;

import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.tensor.Element;
import dev.heddle.run.sim.tensor.Matrix;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One warp's 16 rows of a {@code wgmma.mma_async}, from its start to its result. */
public final class WarpProduct {
  public static final int ROWS = 16;

  /**
   * What all executions of an instruction share.
   *
   * @param accumulators the slots of D
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Form(Element element, int columns, boolean saturates, int[] accumulators) {}

  /** One of the result's registers. */
  record Promise(WarpProduct product, int register) {}

  final Form form;
  final int group;
  final int firstPlaceholder;

  /** The accumulators, 32 lanes for each register: first as they came in, and then the result. */
  private final int[] values;

  private final @Nullable Promise[] awaited;
  private final boolean accumulates;
  private @Nullable Consumer<Matrix> addition;

  WarpProduct(
      Form form, int group, int firstPlaceholder, boolean accumulates, Consumer<Matrix> addition) {
    this.form = form;
    this.group = group;
    this.firstPlaceholder = firstPlaceholder;
    this.accumulates = accumulates;
    this.addition = addition;
    values = new int[form.accumulators.length * Lanes.WARP_SIZE];
    awaited = new Promise[form.accumulators.length];
  }

  /** Takes one accumulator, which may be an earlier product's, and leaves placeholders there. */
  void take(long[] r, int register, @Nullable Promise earlier) {
    awaited[register] = earlier;
    int slot = form.accumulators[register];
    for (int lane = 0; lane < Lanes.WARP_SIZE && earlier == null; lane++) {
      values[register * Lanes.WARP_SIZE + lane] = (int) r[slot + lane];
    }
    Placeholder.put(r, slot, firstPlaceholder + 2 * register);
  }

  /** Works out the result, after every earlier product of the warp has. */
  void compute() {
    for (int register = 0; register < awaited.length; register++) {
      Promise earlier = awaited[register];
      if (earlier != null) {
        int from = earlier.register * Lanes.WARP_SIZE;
        System.arraycopy(
            earlier.product.values, from, values, register * Lanes.WARP_SIZE, Lanes.WARP_SIZE);
      }
    }
    Arrays.fill(awaited, null);
    Matrix sums = new Matrix(ROWS, form.columns);
    if (accumulates) {
      exchange(sums, true);
    }
    Objects.requireNonNull(addition).accept(sums);
    addition = null;
    Arrays.fill(values, 0);
    exchange(sums, false);
  }

  /** Puts half of a result register so many bits up in a slot. */
  void deliver(int half, long[] r, int slot, int shift) {
    for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
      int bits = values[half / 2 * Lanes.WARP_SIZE + lane] >>> (half % 2 * Placeholder.BITS);
      r[slot + lane] ^= (((r[slot + lane] >>> shift) ^ bits) & 0xffff) << shift;
    }
  }

  /** Lane 4g+t holds two columns of row g, the same of row g+8, and so on for each 8 columns. */
  private void exchange(Matrix sums, boolean toMatrix) {
    Element element = form.element;
    int packing = element.bits() == Short.SIZE ? 1 : 0;
    for (int row = 0; row < ROWS; row++) {
      double[] numbers = sums.row(row);
      if (element == Element.F32) {
        exchangeFloats(numbers, (row >> 3) * 2 * Lanes.WARP_SIZE + (row & 7) * 4, toMatrix);
        continue;
      }
      for (int column = 0; column < numbers.length; column++) {
        int position = (column >> 3) * 4 + (row >> 3) * 2 + (column & 1);
        int at = (position >> packing) * Lanes.WARP_SIZE + (row & 7) * 4 + ((column >> 1) & 3);
        int shift = (position & packing) * Short.SIZE;
        if (toMatrix) {
          numbers[column] = element.value(values[at] >>> shift);
        } else {
          values[at] |= element.encode(numbers[column], form.saturates) << shift;
        }
      }
    }
  }

  /** Does the same for one row of the commonest type, two columns at a time. */
  private void exchangeFloats(double[] numbers, int first, boolean toMatrix) {
    for (int column = 0; column < numbers.length; column += 2) {
      int even = first + (column >> 3) * 4 * Lanes.WARP_SIZE + ((column >> 1) & 3);
      int odd = even + Lanes.WARP_SIZE;
      if (toMatrix) {
        numbers[column] = Float.intBitsToFloat(values[even]);
        numbers[column + 1] = Float.intBitsToFloat(values[odd]);
      } else {
        values[even] = Element.F32.encode(numbers[column], false);
        values[odd] = Element.F32.encode(numbers[column + 1], false);
      }
    }
  }
}
