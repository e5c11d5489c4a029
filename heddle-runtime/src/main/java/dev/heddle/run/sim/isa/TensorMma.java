package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.async.Pipeline;
import dev.heddle.run.sim.async.SharedMatrix;
import dev.heddle.run.sim.async.TensorMemory;
import dev.heddle.run.sim.async.TensorProduct;
import dev.heddle.run.sim.isa.TensorMemoryOps.Address;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.Bits;
import dev.heddle.run.sim.tensor.Chunks;
import dev.heddle.run.sim.tensor.ColumnMask;
import dev.heddle.run.sim.tensor.DataPath;
import dev.heddle.run.sim.tensor.InstructionDescriptor;
import dev.heddle.run.sim.tensor.Matrix;
import dev.heddle.run.sim.tensor.MatrixDescriptor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code tcgen05.mma}: one thread starts a product for its block, or for a pair of blocks. */
final class TensorMma {
  private static final int MAX_INPUT_SCALE = 15;

  private final String kind;
  private final int blockCount;
  private final boolean weightStationary;
  private final int line;
  private final Access access;
  private final Address sums;
  private final @Nullable Address a;
  private final int aDescriptor;
  private final int bDescriptor;
  private final @Nullable Address metadata;
  private final int descriptor;
  private final @Nullable Address aScales;
  private final @Nullable Address bScales;
  private final int scalesPerRow;
  private final int[] disabledLanes;
  private final int accumulates;
  private final double kept;
  private final int columnMask;

  private TensorMma(Decoding d) {
    kind =
        d.oneOf(
            "kind::f16",
            "kind::tf32",
            "kind::f8f6f4",
            "kind::i8",
            "kind::mxf8f6f4",
            "kind::mxf4",
            "kind::mxf4nvf4");
    blockCount = TensorMemoryOps.takeBlocks(d);
    weightStationary = d.has("ws");
    d.withPrefix("collector::"); // only lets the hardware save a read
    line = d.statement().line();
    access = new Access(BulkOps.site(d, Operation.LOAD, Chunks.BYTES), Space.CLUSTER);
    sums = Address.take(d, 0);
    a = d.operand(1) instanceof Operand.Address ? Address.take(d, 1) : null;
    aDescriptor = a == null ? d.source(1, Type.B64) : -1;
    bDescriptor = d.source(2, Type.B64);
    int next = 3;
    metadata = d.has("sp") ? Address.take(d, next++) : null;
    descriptor = d.source(next++, Type.B32);
    boolean scaled = kind.startsWith("kind::mx") && d.has("block_scale");
    aScales = scaled ? Address.take(d, next++) : null;
    bScales = scaled ? Address.take(d, next++) : null;
    scalesPerRow = scaled ? NarrowMma.takeScalesPerRow(d, kind) : 0;
    disabledLanes =
        d.operand(next) instanceof Operand.Vector
            ? d.operands()
                .vector(d.operand(next++), DataPath.QUARTERS * blockCount, Type.B32, false)
            : new int[0];
    accumulates = d.source(next++, Type.PRED);
    boolean more = next < d.operandCount();
    columnMask = more && weightStationary ? d.source(next, Type.B64) : d.slots().constant(0);
    long inputScale = more && !weightStationary ? d.immediate(next) : 0;
    if (inputScale < 0 || inputScale > MAX_INPUT_SCALE) {
      throw d.error("the accumulator's scale is from 0 to " + MAX_INPUT_SCALE);
    }
    kept = Math.scalb(1.0, (int) -inputScale);
  }

  static boolean decode(Decoding d) {
    TensorMma mma = new TensorMma(d);
    return d.emit(
        Lanewise.each((warp, r, lane) -> mma.faulting(lane, () -> mma.start(warp, r, lane))));
  }

  /** Runs work that reads descriptors or metadata, which may be malformed. */
  private void faulting(int lane, Runnable work) {
    try {
      work.run();
    } catch (IllegalArgumentException e) {
      throw new Halt(
          Fault.Kind.OTHER, lane, "in the tcgen05.mma of PTX line " + line + ", " + e.getMessage());
    }
  }

  private void start(Warp warp, long[] r, int lane) {
    InstructionDescriptor shape = shapeOf((int) r[descriptor + lane], lane);
    DataPath path = DataPath.of(shape, blockCount, weightStationary);
    int bits = kind.endsWith("f8f6f4") ? Byte.SIZE : shape.a().bits();
    TensorProduct.Settings settings =
        new TensorProduct.Settings(
            bits, Lanes.has((int) r[accumulates], lane) ? kept : 0, scalesPerRow);
    TensorProduct.Addresses addresses =
        new TensorProduct.Addresses(
            sums.of(r, lane),
            of(a, r, lane),
            of(metadata, r, lane),
            of(aScales, r, lane),
            of(bScales, r, lane));
    List<Block> blocks = TensorMemoryOps.blocksOf(warp, lane, blockCount);
    SharedMatrix.Form aForm =
        new SharedMatrix.Form(shape.a(), bits == Byte.SIZE, shape.aTransposed(), settings.stored());
    int k = settings.stored() * (shape.sparse() ? 2 : 1);
    Matrix b = new Matrix(k, shape.n());
    Pipeline pipeline = TensorMemoryOps.pipelineOf(blocks);
    SharedMatrix.Form bForm =
        new SharedMatrix.Form(shape.b(), aForm.padded(), shape.bTransposed(), k);
    ColumnMask mask = new ColumnMask(r[columnMask + lane]);
    // Each block of a pair has half of B's columns, and its own rows of everything else.
    for (int i = 0; i < blockCount; i++) {
      int columns = shape.n() / blockCount;
      int first = i * columns;
      SharedMatrix part =
          reach(warp, lane, blocks.get(i), r[bDescriptor + lane], bForm, mask.shift(), columns);
      pipeline.issue(() -> part.readColumns(b, first));
    }
    pipeline.issue(() -> mask.apply(b, k, path));
    for (int i = 0; i < blockCount; i++) {
      List<SharedMatrix> rows = new ArrayList<>();
      for (int quarter = 0; a == null && quarter < DataPath.QUARTERS; quarter++) {
        rows.add(
            reach(
                warp,
                lane,
                blocks.get(i),
                r[aDescriptor + lane],
                aForm,
                path.firstRow(quarter),
                path.rows()));
      }
      TensorMemory memory = TensorMemory.of(blocks.get(i));
      TensorProduct product = new TensorProduct(memory, shape, path, addresses, settings);
      BitSet disabled = disabledIn(i, r, lane);
      Runnable work = () -> faulting(lane, () -> product.compute(rows, b, disabled));
      pipeline.issue(memory.writing(lane, product.check(lane), line, work));
    }
  }

  private InstructionDescriptor shapeOf(int bits, int lane) {
    if (bits < 0 && scalesPerRow > 0) {
      throw new Halt(Fault.Kind.UNSUPPORTED, lane, "the simulator does not support a K of 96");
    }
    InstructionDescriptor shape = InstructionDescriptor.of(kind, bits);
    if (shape.sparse() != (metadata != null)) {
      throw new IllegalArgumentException("the instruction and its descriptor differ in sparsity");
    }
    if (scalesPerRow > 0 && (shape.aScaleByte() | shape.bScaleByte()) % scalesPerRow != 0) {
      throw new IllegalArgumentException("the scales must start at a multiple of their number");
    }
    return shape;
  }

  private static int of(@Nullable Address address, long[] r, int lane) {
    if (address != null && address.of(r, lane) < 0) {
      throw new IllegalArgumentException("an address is beyond the lanes of tensor memory");
    }
    return address == null ? TensorProduct.ABSENT : address.of(r, lane);
  }

  private SharedMatrix reach(
      Warp warp, int lane, Block block, long bits, SharedMatrix.Form form, int first, int rows) {
    MatrixDescriptor layout = MatrixDescriptor.ofTcgen05(bits);
    return new SharedMatrix(access.begin(warp), lane, block.rank(), layout, form, first, rows);
  }

  private BitSet disabledIn(int block, long[] r, int lane) {
    long[] words = new long[TensorMemory.LANES / Long.SIZE];
    for (int i = 0; disabledLanes.length > 0 && i < DataPath.QUARTERS; i++) {
      Bits.set(
          words,
          i * Integer.SIZE,
          Integer.SIZE,
          r[disabledLanes[block * DataPath.QUARTERS + i] + lane]);
    }
    return BitSet.valueOf(words);
  }
}
