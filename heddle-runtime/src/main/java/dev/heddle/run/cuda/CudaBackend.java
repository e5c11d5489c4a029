package dev.heddle.run.cuda;

import dev.heddle.run.Backend;
import dev.heddle.run.Limit;
import dev.heddle.run.LoadedModule;
import dev.heddle.run.TensorMap;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A GPU's memory and modules. */
public final class CudaBackend implements Backend {
  private static final int COMPUTE_CAPABILITY_MAJOR = 75;
  private static final int COMPUTE_CAPABILITY_MINOR = 76;
  private static final int LIMIT_STACK_SIZE = 0;
  private static final int LIMIT_MALLOC_HEAP_SIZE = 2;
  private static final int NOT_INTERLEAVED = 0;
  private static final int L2_PROMOTION_128_BYTES = 2;
  private static final int NAME_BYTES = 256;
  private static final long STAGING_BYTES = 4 << 20;
  private static final long DEFAULT_STREAM = 0;

  /** Copies one piece of a host segment by way of as many staged bytes. */
  private interface Copy {
    void run(MemorySegment piece, long offset, MemorySegment staged);
  }

  private final Driver driver;
  private final Context context;

  /**
   * Opens a context through the driver in {@code library}: the primary one of GPU {@code ordinal},
   * or with none given the thread's current one, or else the first GPU's.
   */
  public CudaBackend(String library, OptionalInt ordinal) {
    driver = new Driver(library);
    context = new Context(driver, ordinal);
  }

  /** Returns the name under which this operating system finds the driver. */
  public static String systemDriver() {
    return System.getProperty("os.name").startsWith("Windows") ? "nvcuda.dll" : "libcuda.so.1";
  }

  @Override
  public String name() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocate(NAME_BYTES);
      driver.call(DriverFunction.DEVICE_GET_NAME, name.address(), NAME_BYTES - 1, context.device());
      return name.getString(0);
    }
  }

  @Override
  public Optional<String> architecture() {
    return Optional.of(
        "sm_" + attribute(COMPUTE_CAPABILITY_MAJOR) + attribute(COMPUTE_CAPABILITY_MINOR));
  }

  @Override
  public long limit(Limit limit) {
    return context.compute(_ -> driver.get(DriverFunction.CONTEXT_GET_LIMIT, codeOf(limit)));
  }

  @Override
  public void setLimit(Limit limit, long bytes) {
    context.run(_ -> driver.call(DriverFunction.CONTEXT_SET_LIMIT, codeOf(limit), bytes));
  }

  @Override
  public long allocate(long bytes, String name) {
    long size = Math.max(bytes, 1); // The driver refuses an empty allocation.
    long address = context.compute(_ -> driver.get(DriverFunction.MEMORY_ALLOCATE, size));
    context.run(_ -> finished(DriverFunction.MEMORY_SET, address, 0, size));
    return address;
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // the constants are in CUDA's order
  public byte[] encode(TensorMap map) {
    List<TensorMap.Dimension> all = map.dimensions();
    long[] sizes = all.stream().mapToLong(TensorMap.Dimension::size).toArray();
    long[] strides = all.stream().mapToLong(TensorMap.Dimension::stride).toArray();
    int[] box = all.stream().mapToInt(TensorMap.Dimension::box).toArray();
    int[] steps = all.stream().mapToInt(TensorMap.Dimension::step).toArray();
    return context.compute(arena -> {
      MemorySegment encoded = arena.allocate(TensorMap.BYTES, TensorMap.BYTES);
      driver.call(
          DriverFunction.TENSOR_MAP_ENCODE,
          encoded.address(),
          map.type().ordinal(),
          all.size(),
          map.address(),
          arena.allocateFrom(ValueLayout.JAVA_LONG, sizes).address(),
          arena.allocateFrom(ValueLayout.JAVA_LONG, strides).address() + Long.BYTES,
          arena.allocateFrom(ValueLayout.JAVA_INT, box).address(),
          arena.allocateFrom(ValueLayout.JAVA_INT, steps).address(),
          NOT_INTERLEAVED,
          map.swizzle().ordinal(),
          L2_PROMOTION_128_BYTES,
          map.fillsWithNan() ? 1 : 0);
      return encoded.toArray(ValueLayout.JAVA_BYTE);
    });
  }

  @Override
  public void free(long address) {
    context.release(DriverFunction.MEMORY_FREE, address);
  }

  @Override
  public void write(long address, MemorySegment source) {
    inPieces(
        source,
        (piece, offset, staged) -> {
          staged.copyFrom(piece);
          finished(
              DriverFunction.COPY_TO_DEVICE, address + offset, staged.address(), piece.byteSize());
        });
  }

  @Override
  public void read(long address, MemorySegment target) {
    inPieces(
        target,
        (piece, offset, staged) -> {
          driver.call(
              DriverFunction.COPY_TO_HOST, staged.address(), address + offset, piece.byteSize());
          piece.copyFrom(staged);
        });
  }

  @Override
  public LoadedModule load(String ptx, String name) {
    return CudaModule.load(driver, context, ptx, name);
  }

  @Override
  public void synchronize(long stream) {
    context.await(stream);
  }

  @Override
  public void close() {
    context.close();
  }

  private static int codeOf(Limit limit) {
    return switch (limit) {
      case STACK -> LIMIT_STACK_SIZE;
      case HEAP -> LIMIT_MALLOC_HEAP_SIZE;
    };
  }

  private long attribute(int attribute) {
    return driver.get(DriverFunction.DEVICE_GET_ATTRIBUTE, attribute, context.device());
  }

  /** The driver sees only our own memory: a user's segment may move, close or be read-only. */
  private void inPieces(MemorySegment host, Copy copy) {
    context.run(arena -> {
      MemorySegment staging = arena.allocate(Math.min(host.byteSize(), STAGING_BYTES));
      for (long offset = 0; offset < host.byteSize(); offset += STAGING_BYTES) {
        long bytes = Math.min(STAGING_BYTES, host.byteSize() - offset);
        copy.run(host.asSlice(offset, bytes), offset, staging.asSlice(0, bytes));
      }
    });
  }

  /** A fill or an upload may return early, and a non-blocking stream would not wait for it. */
  private void finished(DriverFunction function, long... arguments) {
    driver.call(function, arguments);
    driver.call(DriverFunction.STREAM_SYNCHRONIZE, DEFAULT_STREAM);
  }
}
