package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.run.TensorMap;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Tensor maps that cut a tensor into tiles. */
record TensorMapCalls(Cuda cuda) {
  private static final int ALIGNMENT = 64;
  private static final int MAX_RANK = 5;
  private static final int LAST_PROMOTION = 3;

  @Exported("cuTensorMapEncodeTiled")
  void encode(
      Pointer out,
      int type,
      int rank,
      long address,
      Pointer sizes,
      Pointer strides,
      Pointer box,
      Pointer steps,
      int interleave,
      int swizzle,
      int promotion,
      int fill) {
    require(
        cuda.gpu().hasClusters(), Result.NOT_SUPPORTED, "tensor maps need --gpu sm_90 or newer");
    require(out.address() % ALIGNMENT == 0, "the map must be aligned to 64 bytes");
    require(rank >= 1 && rank <= MAX_RANK, "a tensor has from 1 to 5 dimensions");
    require(promotion >= 0 && promotion <= LAST_PROMOTION && (fill & ~1) == 0, "a mode is unknown");
    if (interleave != 0) {
      throw CudaException.lacking("interleaved tensor maps");
    }
    try {
      List<TensorMap.Dimension> dimensions = new ArrayList<>();
      for (long i = 0; i < rank; i++) {
        long stride = i == 0 ? 0 : strides.longAt(8 * (i - 1));
        dimensions.add(
            new TensorMap.Dimension(
                sizes.longAt(8 * i), stride, box.intAt(4 * i), steps.intAt(4 * i)));
      }
      TensorMap map =
          new TensorMap(
              Call.choose(TensorMap.DataType.values(), type),
              address,
              dimensions,
              Call.choose(TensorMap.Swizzle.values(), swizzle),
              fill == 1);
      byte[] encoded = cuda.simulation().device().encode(map);
      out.bytes(TensorMap.BYTES).copyFrom(MemorySegment.ofArray(encoded));
    } catch (IllegalArgumentException e) {
      throw new CudaException(Result.INVALID_VALUE, String.valueOf(e.getMessage()));
    }
  }

  /** As on a GPU, the tensor's address is the map's first word. */
  @Exported("cuTensorMapReplaceAddress")
  void replaceAddress(Pointer map, long address) {
    require(map.address() % ALIGNMENT == 0 && address % 16 == 0, "an address is not aligned");
    map.setLong(address);
  }
}
