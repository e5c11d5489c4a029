package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Allocation;
import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Order;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.cli.cuda.model.Transfer;

/** Copies of rows, rectangles and boxes, and to and from the program's variables. */
record CopyCalls(Cuda cuda) {
  /** The values of {@code cudaMemcpyKind}, in their order. The addresses decide the last. */
  private enum Direction {
    HOST_TO_HOST(false, false),
    TO_DEVICE(true, false),
    TO_HOST(false, true),
    WITHIN_DEVICE(true, true),
    ANY(false, false);

    private final boolean toDevice;
    private final boolean fromDevice;

    Direction(boolean toDevice, boolean fromDevice) {
      this.toDevice = toDevice;
      this.fromDevice = fromDevice;
    }

    static Direction of(int kind) {
      require(kind >= 0 && kind < values().length, Result.INVALID_DIRECTION, "no such direction");
      return values()[kind];
    }
  }

  // The values of CUmemorytype.
  private static final int HOST = 1;
  private static final int DEVICE = 2;
  private static final int ARRAY = 3;
  private static final int UNIFIED = 4;

  // Each struct describes its source and then its target, in so many bytes each.
  private static final int SIDE_2D = 56;
  private static final int SIDE_3D = 88;
  private static final int RUNTIME_SIDE = 64;

  @Exported("cudaMemcpy cudaMemcpyAsync")
  void copy(long to, long from, long bytes, int kind, Order order) {
    row(to, from, bytes, Direction.of(kind), order);
  }

  @Exported("cuMemcpy cuMemcpyAsync")
  void copyAny(long to, long from, long bytes, Order order) {
    row(to, from, bytes, Direction.ANY, order);
  }

  @Exported("cuMemcpyHtoD_v2 cuMemcpyHtoDAsync_v2")
  void upload(long to, long from, long bytes, Order order) {
    row(to, from, bytes, Direction.TO_DEVICE, order);
  }

  @Exported("cuMemcpyDtoH_v2 cuMemcpyDtoHAsync_v2")
  void download(long to, long from, long bytes, Order order) {
    row(to, from, bytes, Direction.TO_HOST, order);
  }

  @Exported("cuMemcpyDtoD_v2 cuMemcpyDtoDAsync_v2")
  void move(long to, long from, long bytes, Order order) {
    row(to, from, bytes, Direction.WITHIN_DEVICE, order);
  }

  @Exported("cudaMemcpyPeer cudaMemcpyPeerAsync")
  void betweenDevices(long to, int toDevice, long from, int fromDevice, long bytes, Order order) {
    DeviceCalls.check(toDevice);
    DeviceCalls.check(fromDevice);
    move(to, from, bytes, order);
  }

  @Exported("cuMemcpyPeer cuMemcpyPeerAsync")
  void betweenContexts(
      long to, long toContext, long from, long fromContext, long bytes, Order order) {
    cuda.handles().get(toContext, Context.class);
    cuda.handles().get(fromContext, Context.class);
    move(to, from, bytes, order);
  }

  @Exported("cudaMemcpyToSymbol cudaMemcpyToSymbolAsync")
  void toSymbol(long symbol, long from, long bytes, long offset, int kind, Order order) {
    Direction direction = Direction.of(kind);
    require(
        direction.toDevice || direction == Direction.ANY,
        Result.INVALID_DIRECTION,
        "a variable is on the device");
    row(within(symbol, offset, bytes, order), from, bytes, direction, order);
  }

  @Exported("cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync")
  void fromSymbol(long to, long symbol, long bytes, long offset, int kind, Order order) {
    Direction direction = Direction.of(kind);
    require(
        direction.fromDevice || direction == Direction.ANY,
        Result.INVALID_DIRECTION,
        "a variable is on the device");
    row(to, within(symbol, offset, bytes, order), bytes, direction, order);
  }

  @Exported("cudaMemcpy2D cudaMemcpy2DAsync")
  void copyRectangle(
      long to,
      long toPitch,
      long from,
      long fromPitch,
      long width,
      long height,
      int kind,
      Order order) {
    Direction direction = Direction.of(kind);
    new Transfer(cuda.memory(), width, height, 1)
        .copy(
            new Transfer.Side(to, toPitch, height, direction.toDevice),
            new Transfer.Side(from, fromPitch, height, direction.fromDevice),
            order);
  }

  /** Takes a {@code cudaMemcpy3DParms}. */
  @Exported("cudaMemcpy3D cudaMemcpy3DAsync")
  void copyBox(Pointer copy, Order order) {
    Pointer extent = copy.plus(2 * RUNTIME_SIDE);
    Direction direction = Direction.of(extent.intAt(24));
    box(extent)
        .copy(
            runtimeSide(copy.plus(RUNTIME_SIDE), direction.toDevice),
            runtimeSide(copy, direction.fromDevice),
            order);
  }

  /** Takes a {@code CUDA_MEMCPY2D}. */
  @Exported("cuMemcpy2D_v2 cuMemcpy2DUnaligned_v2 cuMemcpy2DAsync_v2")
  void copyDriverRectangle(Pointer copy, Order order) {
    Pointer extent = copy.plus(2 * SIDE_2D);
    new Transfer(cuda.memory(), extent.longAt(0), extent.longAt(8), 1)
        .copy(rectangleSide(copy.plus(SIDE_2D)), rectangleSide(copy), order);
  }

  /** Takes a {@code CUDA_MEMCPY3D}, or a {@code CUDA_MEMCPY3D_PEER}, which has the same layout. */
  @Exported("cuMemcpy3D_v2 cuMemcpy3DAsync_v2 cuMemcpy3DPeer cuMemcpy3DPeerAsync")
  void copyDriverBox(Pointer copy, Order order) {
    box(copy.plus(2 * SIDE_3D)).copy(boxSide(copy.plus(SIDE_3D)), boxSide(copy), order);
  }

  private void row(long to, long from, long bytes, Direction direction, Order order) {
    Transfer.of(cuda.memory(), bytes)
        .copy(
            Transfer.Side.at(to, direction.toDevice),
            Transfer.Side.at(from, direction.fromDevice),
            order);
  }

  private long within(long symbol, long offset, long bytes, Order order) {
    Allocation variable = cuda.variable(symbol, order.stream().context());
    require(
        offset >= 0 && bytes >= 0 && bytes <= variable.bytes() - offset,
        "the bytes pass the variable's end");
    return variable.address() + offset;
  }

  private Transfer box(Pointer extent) {
    return new Transfer(cuda.memory(), extent.longAt(0), extent.longAt(8), extent.longAt(16));
  }

  /** Reads an array, a position, and a pointer with its pitch, width and height. */
  private static Transfer.Side runtimeSide(Pointer side, boolean onDevice) {
    if (side.longAt(0) != 0) {
      throw CudaException.lacking("CUDA arrays");
    }
    return new Transfer.Side(side.longAt(32), side.longAt(40), side.longAt(56), onDevice)
        .from(side.longAt(8), side.longAt(16), side.longAt(24));
  }

  /** Reads x and y, the memory, and its pitch. */
  private static Transfer.Side rectangleSide(Pointer side) {
    return memoryAt(side.plus(16), side.longAt(48), 0).from(side.longAt(0), side.longAt(8), 0);
  }

  /** Reads x, y, z and a level, the memory, and its pitch and height. */
  private static Transfer.Side boxSide(Pointer side) {
    return memoryAt(side.plus(32), side.longAt(72), side.longAt(80))
        .from(side.longAt(0), side.longAt(8), side.longAt(16));
  }

  /** Reads a type of memory, and then whichever of a host and a device address it uses. */
  private static Transfer.Side memoryAt(Pointer memory, long pitch, long rows) {
    return switch (memory.intAt(0)) {
      case HOST -> new Transfer.Side(memory.longAt(8), pitch, rows, false);
      case DEVICE -> new Transfer.Side(memory.longAt(16), pitch, rows, true);
      case UNIFIED -> new Transfer.Side(memory.longAt(16), pitch, rows, false);
      case ARRAY -> throw CudaException.lacking("CUDA arrays");
      default -> throw new CudaException(Result.INVALID_VALUE, "the type of memory is unknown");
    };
  }
}
