package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.async.Pipeline;
import dev.heddle.run.sim.async.SharedMatrix;
import dev.heddle.run.sim.async.TensorMemory;
import dev.heddle.run.sim.async.TensorMemory.Area;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Mbarrier;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Span;
import dev.heddle.run.sim.machine.Wait;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.Chunks;
import dev.heddle.run.sim.tensor.Element;
import dev.heddle.run.sim.tensor.MatrixDescriptor;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** {@code tcgen05}: allocating tensor memory, copying to it, and waiting for it. */
final class TensorMemoryOps {
  /** An address in tensor memory, in brackets. */
  record Address(int base, int offset) {
    static Address take(Decoding d, int operand) {
      if (!(d.operand(operand) instanceof Operand.Address address)) {
        throw d.error("operand " + (operand + 1) + " must be an address in brackets");
      }
      String name = address.base();
      int base =
          name == null ? d.slots().constant(0) : d.operands().register(name, Type.B32, false);
      return new Address(base, (int) address.offset());
    }

    int of(long[] r, int lane) {
      return (int) r[base + lane] + offset;
    }
  }

  private TensorMemoryOps() {}

  static boolean decode(Decoding d) {
    if (!d.opcode().equals("tcgen05")) {
      return false;
    }
    return switch (d.withPrefix("")) {
      case "alloc" -> allocate(d);
      case "dealloc" -> free(d);
      case "relinquish_alloc_permit" -> {
        takeBlocks(d);
        yield MatrixOps.emitForWholeWarp(d, (warp, r, lanes) -> memoryOf(warp).relinquish());
      }
      case "ld" -> TensorMemoryAccess.load(d);
      case "st" -> TensorMemoryAccess.store(d);
      case "wait::ld" ->
          MatrixOps.emitForWholeWarp(d, (warp, r, lanes) -> memoryOf(warp).awaitLoads(warp));
      case "wait::st" ->
          MatrixOps.emitForWholeWarp(d, (warp, r, lanes) -> memoryOf(warp).awaitStores(warp));
      case "fence::before_thread_sync", "fence::after_thread_sync" -> true;
      case "commit" -> commit(d);
      case "cp" -> d.has("4x256b") ? d.refuse() : copy(d);
      case "mma" -> d.has("ashift") ? d.refuse() : TensorMma.decode(d);
      default -> d.refuse();
    };
  }

  static TensorMemory memoryOf(Warp warp) {
    return TensorMemory.of(warp.block());
  }

  /** Takes {@code .cta_group}, and returns how many blocks take part. */
  static int takeBlocks(Decoding d) {
    return d.oneOf("cta_group::1", "cta_group::2").endsWith("1") ? 1 : 2;
  }

  /** Returns the warp's block, or the even and the odd block of its pair. */
  static List<Block> blocksOf(Warp warp, int lane, int count) {
    Block own = warp.block();
    Block peer = own.cluster().block(own.rank() ^ 1);
    if (count == 1) {
      return List.of(own);
    }
    if (peer == null) {
      throw new Halt(Fault.Kind.OTHER, lane, ".cta_group::2 needs clusters with pairs of blocks");
    }
    return own.rank() < peer.rank() ? List.of(own, peer) : List.of(peer, own);
  }

  /** Returns the queue of a block's work, or of a pair's. */
  static Pipeline pipelineOf(List<Block> blocks) {
    return TensorMemory.of(blocks.getFirst()).pipeline();
  }

  static MatrixDescriptor descriptor(long bits, int lane) {
    try {
      return MatrixDescriptor.ofTcgen05(bits);
    } catch (IllegalArgumentException e) {
      throw new Halt(Fault.Kind.OTHER, lane, String.valueOf(e.getMessage()));
    }
  }

  /** The blocks of a pair each allocate for themselves, and so get the same columns. */
  private static boolean allocate(Decoding d) {
    int blocks = takeBlocks(d);
    Site site = MemoryOps.weak(d, Operation.STORE, d.type(32, 32).bytes(), Site.Role.ORDINARY);
    Access target = d.operands().address(0, d.space(), site);
    int count = d.source(1, Type.U32);
    return MatrixOps.emitForWholeWarp(
        d,
        (warp, r, lanes) -> {
          blocksOf(warp, 0, blocks);
          int columns = (int) MatrixOps.uniform(r, count, Type.U32, "the number of columns");
          memoryOf(warp).checkRequest(columns);
          BarrierOps.order(warp, lanes);
          Port port = target.begin(warp);
          warp.interpreter().hold(allocation(warp, columns, port.span(port.reach(r, 0))));
        });
  }

  private static Wait allocation(Warp warp, int columns, Span result) {
    return new Wait() {
      @Override
      public boolean tryFinish() {
        int address = memoryOf(warp).allocate(columns, warp.worker().garbage());
        if (address >= 0) {
          result.store(0, Integer.BYTES, address);
          BarrierOps.order(warp, Lanes.ALL);
        }
        return address >= 0;
      }

      @Override
      public String describe() {
        return "at tcgen05.alloc for " + columns + " columns of tensor memory";
      }
    };
  }

  private static boolean free(Decoding d) {
    takeBlocks(d);
    Type type = d.type(32, 32);
    int address = d.source(0, type);
    int count = d.source(1, type);
    return MatrixOps.emitForWholeWarp(
        d,
        (warp, r, lanes) -> {
          memoryOf(warp)
              .free(
                  (int) MatrixOps.uniform(r, address, type, "the address"),
                  (int) MatrixOps.uniform(r, count, type, "the number of columns"));
          warp.worker().changed();
        });
  }

  private static boolean commit(Decoding d) {
    int blocks = takeBlocks(d);
    d.oneOf("mbarrier::arrive::one");
    d.type(64, 64);
    d.has("shared::cluster");
    Signal signal = new Signal(d, 0);
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          Pipeline pipeline = pipelineOf(blocksOf(warp, lane, blocks));
          for (int rank : signal.ranks(warp, r, lane, signal.rank(warp, r, lane))) {
            Mbarrier barrier = signal.barrierFor(warp, r, lane, rank, false);
            pipeline.issue(() -> barrier.signal(warp, lane, 1, 0));
            barrier.defer(warp, pipeline.completion());
          }
        }));
  }

  private static boolean copy(Decoding d) {
    int count = takeBlocks(d);
    String[] shape = d.oneOf("128x256b", "128x128b", "64x128b", "32x128b").split("[xb]", -1);
    int rows = Integer.parseInt(shape[0]);
    int bytes = Integer.parseInt(shape[1]) / Byte.SIZE;
    IntUnaryOperator rowOfLane = takeMulticast(d, rows);
    int bits = d.has("b8x16") ? ByteMatrixOps.takePackedBits(d) : Byte.SIZE;
    Element element = bits == 4 ? Element.E2M1 : bits == 6 ? Element.E3M2 : Element.U8;
    SharedMatrix.Form form = new SharedMatrix.Form(element, true, false, bytes);
    Address address = Address.take(d, 0);
    int descriptor = d.source(1, Type.B64);
    Access access = new Access(BulkOps.site(d, Operation.LOAD, Chunks.BYTES), Space.CLUSTER);
    int line = d.statement().line();
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          // A lane in the address would be far beyond the columns.
          Area area = new Area(-1, address.of(r, lane), bytes / Integer.BYTES);
          List<Block> blocks = blocksOf(warp, lane, count);
          for (Block block : blocks) {
            MatrixDescriptor layout = descriptor(r[descriptor + lane], lane);
            SharedMatrix source =
                new SharedMatrix(access.begin(warp), lane, block.rank(), layout, form, 0, rows);
            TensorMemory memory = TensorMemory.of(block);
            Runnable work = () -> copy(source, element, rowOfLane, memory, area);
            pipelineOf(blocks).issue(memory.writing(lane, area, line, work));
          }
        }));
  }

  /** Returns which row of the source each lane of tensor memory gets. */
  private static IntUnaryOperator takeMulticast(Decoding d, int rows) {
    if (rows == 32) {
      d.oneOf("warpx4");
    }
    boolean adjacent = rows == 64 && d.oneOf("warpx2::02_13", "warpx2::01_23").endsWith("23");
    return adjacent ? lane -> lane / 64 * 32 + lane % 32 : lane -> lane % rows;
  }

  private static void copy(
      SharedMatrix source,
      Element element,
      IntUnaryOperator rowOfLane,
      TensorMemory memory,
      Area area) {
    int[][] words = new int[TensorMemory.LANES][area.columns()];
    source.read((row, k, bits) ->
        words[row][k / Integer.BYTES] |=
            bits << (element.shiftInByte() + k % Integer.BYTES * Byte.SIZE));
    for (int lane = 0; lane < TensorMemory.LANES; lane++) {
      for (int i = 0; i < area.columns(); i++) {
        memory.set(lane, area.column() + i, words[rowOfLane.applyAsInt(lane)][i]);
      }
    }
  }
}
