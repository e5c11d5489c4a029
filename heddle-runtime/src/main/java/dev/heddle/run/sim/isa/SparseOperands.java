package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.Sparsity;

/**
 * The metadata and the selector of a sparse {@code mma} or {@code wgmma}. Each four lanes describe
 * two rows, eight apart, with four bits for each group of a row.
 *
 * @param firstLane the first of each four lanes that the selector picks
 * @param stored how many elements of each row are stored
 * @param wide whether a lane has half its bits for each row, as with 16- and 32-bit elements
 */
record SparseOperands(
    int metadata, int firstLane, int stored, int perGroup, boolean wide, boolean ordered) {
  private static final int ROWS = 16;

  /** Takes two operands, for a factor whose elements have so many bits in a register. */
  static SparseOperands take(Decoding d, int operand, int bits, int stored, boolean ordered) {
    int perGroup = Sparsity.perGroup(bits);
    int lanes = stored / perGroup / 4;
    long selector = d.immediate(operand + 1);
    if (lanes == 0 || selector < 0 || selector >= 4 / lanes) {
      throw d.error("this shape has no sparsity selector " + selector);
    }
    return new SparseOperands(
        d.source(operand, Type.B32), (int) selector * lanes, stored, perGroup, bits > 8, ordered);
  }

  Sparsity read(long[] r) {
    try {
      return Sparsity.of(ROWS, stored, perGroup, ordered, (row, group) -> indices(r, row, group));
    } catch (IllegalArgumentException e) {
      throw new Halt(Fault.Kind.OTHER, 0, String.valueOf(e.getMessage()));
    }
  }

  private int indices(long[] r, int row, int group) {
    int lane = row % 8 * 4 + firstLane + (wide ? group / 4 : row / 8 + group / 8 * 2);
    int place = wide ? row / 8 * 4 + group % 4 : group % 8;
    return (int) r[metadata + lane] >>> (4 * place);
  }
}
