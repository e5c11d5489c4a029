package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Allocation;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Memory;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Pool;
import dev.heddle.cli.cuda.model.Stream;

/** Stream-ordered allocation, and its pools. */
record PoolCalls(Cuda cuda) {
  // The values of CUmemPool_attribute. The first three are flags of type int.
  private static final int RELEASE_THRESHOLD = 4;
  private static final int RESERVED = 5;
  private static final int MOST_RESERVED = 6;
  private static final int USED = 7;
  private static final int MOST_USED = 8;

  // The start of CUmemPoolProps.
  private static final int HANDLE_TYPES = 4;
  private static final int LOCATION_TYPE = 8;
  private static final int LOCATION_ID = 12;
  private static final int ON_DEVICE = 1;

  @Exported("cuMemAllocAsync cudaMallocAsync")
  void allocate(Pointer out, long bytes, Stream stream) {
    allocateFrom(out, bytes, cuda.memory().currentPool(), stream);
  }

  @Exported("cuMemAllocFromPoolAsync cudaMallocFromPoolAsync")
  void allocateFrom(Pointer out, long bytes, Pool pool, Stream stream) {
    refuseCapture(stream);
    out.setLong(0);
    out.setLong(cuda.memory().allocateFrom(pool, bytes, stream.context()));
  }

  @Exported("cuMemFreeAsync cudaFreeAsync")
  void free(long address, Stream stream) {
    refuseCapture(stream);
    if (address != 0) {
      Memory memory = cuda.memory();
      Allocation allocation =
          memory
              .startingAt(address, Allocation.Kind.DEVICE)
              .orElseThrow(() -> Memory.notAllocated(address));
      stream.submit(() -> memory.free(allocation));
    }
  }

  @Exported("cuDeviceGetDefaultMemPool cudaDeviceGetDefaultMemPool")
  void defaultPool(Pointer out, int device) {
    DeviceCalls.check(device);
    out.setLong(cuda.handles().of(cuda.memory().defaultPool()));
  }

  @Exported("cuDeviceGetMemPool cudaDeviceGetMemPool")
  void currentPool(Pointer out, int device) {
    DeviceCalls.check(device);
    out.setLong(cuda.handles().of(cuda.memory().currentPool()));
  }

  @Exported("cuDeviceSetMemPool cudaDeviceSetMemPool")
  void setCurrentPool(int device, Pool pool) {
    DeviceCalls.check(device);
    cuda.memory().setCurrentPool(pool);
  }

  @Exported("cuMemPoolCreate cudaMemPoolCreate")
  void create(Pointer out, Pointer properties) {
    if (properties.intAt(HANDLE_TYPES) != 0 || properties.intAt(LOCATION_TYPE) != ON_DEVICE) {
      throw CudaException.lacking("pools that are on the host or shared between processes");
    }
    DeviceCalls.check(properties.intAt(LOCATION_ID));
    out.setLong(cuda.handles().of(new Pool()));
  }

  @Exported("cuMemPoolDestroy cudaMemPoolDestroy")
  void destroy(Pool pool) {
    Memory memory = cuda.memory();
    require(!pool.equals(memory.defaultPool()), "the default pool cannot be destroyed");
    if (pool.equals(memory.currentPool())) {
      memory.setCurrentPool(memory.defaultPool());
    }
    cuda.handles().remove(pool);
  }

  /** A pool holds no memory that is not in use. */
  @Exported("cuMemPoolTrimTo cudaMemPoolTrimTo")
  void trim(Pool pool) {}

  @Exported("cuMemPoolSetAttribute cudaMemPoolSetAttribute")
  void set(Pool pool, int attribute, Pointer value) {
    if (attribute == MOST_RESERVED || attribute == MOST_USED) {
      require(value.longAt(0) == 0, "a high-water mark can only be reset");
      pool.mostUsedBytes = pool.usedBytes;
    } else {
      require(attribute >= 1 && attribute <= RELEASE_THRESHOLD, "the attribute cannot be set");
      pool.hints.put(attribute, attribute == RELEASE_THRESHOLD ? value.longAt(0) : value.intAt(0));
    }
  }

  @Exported("cuMemPoolGetAttribute cudaMemPoolGetAttribute")
  void get(Pool pool, int attribute, Pointer out) {
    require(attribute >= 1 && attribute <= MOST_USED, "there is no such attribute");
    switch (attribute) {
      case RELEASE_THRESHOLD -> out.setLong(pool.hints.getOrDefault(attribute, 0L));
      case RESERVED, USED -> out.setLong(pool.usedBytes);
      case MOST_RESERVED, MOST_USED -> out.setLong(pool.mostUsedBytes);
      default -> out.setInt(pool.hints.getOrDefault(attribute, 1L).intValue());
    }
  }

  private static void refuseCapture(Stream stream) {
    if (stream.capture() != null) {
      throw CudaException.lacking("allocation within a graph");
    }
  }
}
