package dev.heddle.run.sim.async;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.async.TensorMemory.Area;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.tensor.DataPath;
import dev.heddle.run.sim.tensor.InstructionDescriptor;
import dev.heddle.run.sim.tensor.Matrix;
import dev.heddle.run.sim.tensor.Sparsity;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** One block's part of a {@code tcgen05.mma}, worked out for each quarter of the lanes in turn. */
public final class TensorProduct {
  /** In place of an address in tensor memory. */
  public static final int ABSENT = -1;

  private static final int QUARTER = TensorMemory.LANES / DataPath.QUARTERS;

  /** The columns of A in tensor memory, whatever its type. */
  private static final int A_COLUMNS = 8;

  /**
   * The operands' addresses in tensor memory.
   *
   * @param a where A is, unless it is in shared memory
   */
  public record Addresses(int sums, int a, int metadata, int aScales, int bScales) {}

  /**
   * What the instruction says beside its descriptors.
   *
   * @param bits the room that an element of A takes
   * @param kept what the accumulators are multiplied by first; 0 if they are not read
   * @param scales how many scales a row has
   */
  public record Settings(int bits, double kept, int scales) {
    /** Returns how many elements of each row of A are stored. */
    public int stored() {
      return A_COLUMNS * Integer.SIZE / bits;
    }
  }

  private final TensorMemory memory;
  private final InstructionDescriptor shape;
  private final DataPath path;
  private final Addresses at;
  private final Settings settings;

  public TensorProduct(
      TensorMemory memory,
      InstructionDescriptor shape,
      DataPath path,
      Addresses at,
      Settings settings) {
    this.memory = memory;
    this.shape = shape;
    this.path = path;
    this.at = at;
    this.settings = settings;
  }

  /** Checks the operands in tensor memory for a lane of the running warp, and returns D's cells. */
  public Area check(int lane) {
    checkInput(lane, at.a, A_COLUMNS);
    checkInput(lane, at.metadata, isWide() ? 1 + shape.selector() : 2);
    checkInput(lane, at.aScales, path.stacked());
    checkInput(lane, at.bScales, Math.ceilDiv(path.columns(), QUARTER));
    return area(lane, at.sums, path.columns());
  }

  /**
   * Adds the product to tensor memory, except in some lanes.
   *
   * @param a each quarter's rows, if A is in shared memory
   */
  public void compute(List<SharedMatrix> a, Matrix b, BitSet disabled) {
    for (int quarter = 0; quarter < DataPath.QUARTERS; quarter++) {
      Matrix left = a.isEmpty() ? readA(quarter) : a.get(quarter).readRows();
      Matrix right = b.columns(path.firstColumn(quarter), path.columns());
      if (shape.negates()) {
        left.negate();
      }
      if (settings.scales > 0) {
        left.scale(
            readScales(
                quarter, at.aScales, path.firstRow(quarter), path.rows(), shape.aScaleByte()));
        right.scale(
            readScales(quarter, at.bScales, 0, path.columns(), shape.bScaleByte()).transposed());
      }
      Matrix sums = readSums(quarter);
      sums.addProduct(left, shape.sparse() ? readSparsity(quarter) : Sparsity.DENSE, right);
      write(quarter, sums, disabled);
    }
  }

  private void checkInput(int lane, int address, int columns) {
    if (address != ABSENT) {
      Area area = area(lane, address, columns);
      memory.checkAllocated(lane, area);
      memory.checkStored(lane, area, "read");
    }
  }

  private Area area(int lane, int address, int columns) {
    int first = TensorMemory.laneOf(address);
    if (first != 0 && !(path.usesHalf() && first == path.rows())) {
      String cause = "a matrix of this shape cannot start at lane " + first + " of tensor memory";
      throw new Halt(Fault.Kind.MISALIGNED, lane, cause);
    }
    int strips = 0;
    for (int quarter = 0; quarter < DataPath.QUARTERS; quarter++) {
      strips |= Area.stripsOf(quarter * QUARTER + first, path.rows());
    }
    return new Area(strips, TensorMemory.columnOf(address), columns);
  }

  private int cell(int address, int quarter, int row, int column) {
    return memory.get(
        quarter * QUARTER + TensorMemory.laneOf(address) + row,
        TensorMemory.columnOf(address) + column);
  }

  private Matrix readA(int quarter) {
    int bits = settings.bits;
    int shift = bits == Byte.SIZE ? shape.a().shiftInByte() : 0;
    Matrix a = new Matrix(path.rows(), settings.stored());
    for (int row = 0; row < path.rows(); row++) {
      for (int k = 0; k < settings.stored(); k++) {
        int word = cell(at.a, quarter, row, k * bits / Integer.SIZE);
        a.set(row, k, shape.a().value(word >>> (k * bits % Integer.SIZE + shift)));
      }
    }
    return a;
  }

  /** Each quarter has its own copy of the scales, with 32 rows in each column. */
  private Matrix readScales(int quarter, int address, int first, int rows, int firstByte) {
    Matrix scales = new Matrix(rows, settings.scales);
    for (int row = 0; row < rows; row++) {
      int word = cell(address, quarter, row % QUARTER, (first + row) / QUARTER);
      for (int i = 0; i < settings.scales; i++) {
        scales.set(row, i, shape.scale().value(word >>> (Byte.SIZE * (firstByte + i))));
      }
    }
    return scales;
  }

  private boolean isWide() {
    return settings.bits > Byte.SIZE;
  }

  /** Narrow elements have a lane for each row. Wide ones share two lanes between two rows. */
  private Sparsity readSparsity(int quarter) {
    IntBinaryOperator metadata =
        isWide()
            ? (row, group) ->
                cell(at.metadata, quarter, (row & ~8) + group / 4 * 8, shape.selector())
                    >>> ((row & 8) * 2 + group % 4 * 4)
            : (row, group) -> cell(at.metadata, quarter, row, group / 8) >>> (group % 8 * 4);
    return Sparsity.of(
        path.rows(), settings.stored(), Sparsity.perGroup(settings.bits), false, metadata);
  }

  private Matrix readSums(int quarter) {
    Matrix sums = new Matrix(path.rows(), path.columns());
    for (int row = 0; settings.kept != 0 && row < path.rows(); row++) {
      for (int column = 0; column < path.columns(); column++) {
        sums.set(
            row, column, settings.kept * shape.sum().value(cell(at.sums, quarter, row, column)));
      }
    }
    return sums;
  }

  private void write(int quarter, Matrix sums, BitSet disabled) {
    int first = TensorMemory.columnOf(at.sums);
    for (int row = 0; row < path.rows(); row++) {
      int lane = quarter * QUARTER + TensorMemory.laneOf(at.sums) + row;
      for (int column = 0; !disabled.get(lane) && column < path.columns(); column++) {
        memory.set(
            lane, first + column, shape.sum().encode(sums.get(row, column), shape.saturates()));
      }
    }
  }
}
