package dev.heddle.cli.cuda.api;

import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.Order;
import dev.heddle.cli.cuda.model.Transfer;

/** Fills rows, rectangles and boxes with one element. */
record FillCalls(Cuda cuda) {
  @Exported(
      "cudaMemset cudaMemsetAsync cuMemsetD8_v2 cuMemsetD8Async cuMemsetD16_v2 cuMemsetD16Async"
          + " cuMemsetD32_v2 cuMemsetD32Async")
  void fillRow(Call call, long to, int element, long count, Order order) {
    fillRectangle(call, to, 0, element, count, 1, order);
  }

  @Exported(
      "cudaMemset2D cudaMemset2DAsync cuMemsetD2D8_v2 cuMemsetD2D8Async cuMemsetD2D16_v2"
          + " cuMemsetD2D16Async cuMemsetD2D32_v2 cuMemsetD2D32Async")
  void fillRectangle(
      Call call, long to, long pitch, int element, long count, long height, Order order) {
    String name = call.symbol().name();
    int bytes = name.contains("D32") ? 4 : name.contains("D16") ? 2 : 1;
    new Transfer(cuda.memory(), Math.multiplyExact(count, bytes), height, 1)
        .fill(new Transfer.Side(to, pitch, height, true), element, bytes, order);
  }

  @Exported("cudaMemset3D cudaMemset3DAsync")
  void fillBox(
      long to, long pitch, long rows, int value, long width, long height, long depth, Order order) {
    new Transfer(cuda.memory(), width, height, depth)
        .fill(new Transfer.Side(to, pitch, rows, true), value, 1, order);
  }
}
