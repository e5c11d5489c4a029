package dev.heddle.run.sim.isa;

import dev.heddle.run.Dim3;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.SharedLayout;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Type;
import org.jspecify.annotations.Nullable;

/** The read-only registers that tell a thread where and when it is. */
final class SpecialRegisters {
  interface Reader {
    long read(Warp warp, int lane);
  }

  private interface VectorReader {
    Dim3 read(Warp warp, int lane);
  }

  private static final int MULTIPROCESSORS = 132;
  private static final int WARPS_PER_MULTIPROCESSOR = 64;

  private SpecialRegisters() {}

  /** Emits the reading of a special register, and returns its slot; or -1 if there is none such. */
  static int read(Decoding d, String name, Type type) {
    if (name.equals("%is_explicit_cluster")) {
      return type != Type.PRED
          ? -1
          : d.slots().bound(grid -> grid.launch().cluster().isPresent() ? -1 : 0);
    }
    Reader reader = name.contains(".") ? component(name) : scalar(name);
    if (reader == null || type == Type.PRED || type == Type.B128) {
      return -1;
    }
    int slot = d.slots().allocate(1);
    Instruction read = Lanewise.each((warp, r, lane) -> r[slot + lane] = reader.read(warp, lane));
    boolean varies = name.contains("clock") || name.contains("timer") || name.contains("smem");
    d.emit(
        varies
            ? read
            : new LaneStep(new LaneStep.Read(slot, reader)) {
              @Override
              public void execute(Warp warp, long[] r, int lanes) {
                read.execute(warp, r, lanes);
              }
            });
    return slot;
  }

  private static @Nullable Reader component(String name) {
    int dot = name.indexOf('.');
    VectorReader vector = vector(name.substring(0, dot));
    if (vector == null) {
      return null;
    }
    return switch (name.substring(dot + 1)) {
      case "x" -> (warp, lane) -> vector.read(warp, lane).x();
      case "y" -> (warp, lane) -> vector.read(warp, lane).y();
      case "z" -> (warp, lane) -> vector.read(warp, lane).z();
      case "w" -> (warp, lane) -> 0;
      default -> null;
    };
  }

  private static @Nullable VectorReader vector(String name) {
    return switch (name) {
      case "%tid" -> (warp, lane) -> warp.grid().threadIndex(warp.firstThread() + lane);
      case "%ntid" -> (warp, lane) -> warp.grid().launch().block();
      case "%ctaid" -> (warp, lane) -> warp.block().index();
      case "%nctaid" -> (warp, lane) -> warp.grid().launch().grid();
      case "%clusterid" ->
          (warp, lane) ->
              Grid.coordinates(
                  warp.block().number() / warp.grid().clusterSize().count(),
                  warp.grid().clusters());
      case "%nclusterid" -> (warp, lane) -> warp.grid().clusters();
      case "%cluster_ctaid" ->
          (warp, lane) -> Grid.coordinates(warp.block().rank(), warp.grid().clusterSize());
      case "%cluster_nctaid" -> (warp, lane) -> warp.grid().clusterSize();
      default -> null;
    };
  }

  private static @Nullable Reader scalar(String name) {
    return switch (name) {
      case "%laneid" -> (warp, lane) -> lane;
      case "%warpid" -> (warp, lane) -> warp.index();
      case "%nwarpid" -> (warp, lane) -> WARPS_PER_MULTIPROCESSOR;
      case "%smid" -> (warp, lane) -> warp.block().number() % MULTIPROCESSORS;
      case "%nsmid" -> (warp, lane) -> MULTIPROCESSORS;
      case "%gridid" -> (warp, lane) -> 1;
      case "%cluster_ctarank" -> (warp, lane) -> warp.block().rank();
      case "%cluster_nctarank" -> (warp, lane) -> warp.grid().clusterSize().count();
      case "%lanemask_eq" -> (warp, lane) -> 1L << lane;
      case "%lanemask_lt" -> (warp, lane) -> (1L << lane) - 1;
      case "%lanemask_le" -> (warp, lane) -> (2L << lane) - 1;
      case "%lanemask_gt" -> (warp, lane) -> -2L << lane;
      case "%lanemask_ge" -> (warp, lane) -> -1L << lane;
      case "%clock", "%clock64", "%globaltimer", "%globaltimer_lo" ->
          (warp, lane) -> warp.worker().tick(1);
      case "%clock_hi", "%globaltimer_hi" -> (warp, lane) -> warp.worker().tick(1) >>> Integer.SIZE;
      case "%dynamic_smem_size" -> (warp, lane) -> warp.grid().launch().sharedBytes();
      case "%total_smem_size", "%aggr_smem_size" -> (warp, lane) -> sharedLayout(warp).bytes();
      case "%reserved_smem_offset_begin", "%reserved_smem_offset_0", "%reserved_smem_offset_1" ->
          (warp, lane) -> sharedLayout(warp).reserved().base();
      case "%reserved_smem_offset_end", "%reserved_smem_offset_cap" ->
          (warp, lane) ->
              sharedLayout(warp).reserved().base() + sharedLayout(warp).reserved().size();
      case "%envreg1" -> (warp, lane) -> warp.grid().environmentRegister(1);
      case "%envreg2" -> (warp, lane) -> warp.grid().environmentRegister(2);
      default -> name.startsWith("%envreg") || name.startsWith("%pm") ? (warp, lane) -> 0 : null;
    };
  }

  /** The layout grows as it is asked. */
  private static SharedLayout sharedLayout(Warp warp) {
    warp.worker().needsOrder();
    return warp.grid().sharedLayout();
  }
}
