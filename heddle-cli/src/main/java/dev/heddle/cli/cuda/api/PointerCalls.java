package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Allocation;
import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Memory;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;

/** Tells what kind of memory an address is in. */
record PointerCalls(Cuda cuda) {
  // The values of CUmemorytype and cudaMemoryType.
  private static final int HOST = 1;
  private static final int DEVICE = 2;
  private static final int MANAGED = 3;

  private static final int NO_DEVICE = -2;
  private static final int DEVICE_MAP = 2;
  private static final int ATTRIBUTES_BYTES = 88;

  /** The values of {@code CUpointer_attribute}, in their order, with their sizes. */
  private enum Attribute {
    NONE(0),
    CONTEXT(8),
    MEMORY_TYPE(4),
    DEVICE_POINTER(8),
    HOST_POINTER(8),
    PEER_TOKENS(0),
    SYNC_MEMOPS(4),
    BUFFER_ID(8),
    IS_MANAGED(4),
    DEVICE_ORDINAL(4),
    IPC_CAPABLE(4),
    RANGE_START(8),
    RANGE_SIZE(8),
    MAPPED(4),
    HANDLE_TYPES(4),
    RDMA_CAPABLE(4),
    ACCESS_FLAGS(0),
    POOL(8);

    private final int bytes;

    Attribute(int bytes) {
      this.bytes = bytes;
    }

    static Attribute of(int number) {
      require(number > 0, "there is no such attribute");
      if (number >= values().length || values()[number].bytes == 0) {
        throw CudaException.lacking("pointer attribute " + number);
      }
      return values()[number];
    }
  }

  @Exported("cudaPointerGetAttributes")
  void describe(Context context, Pointer out, long address) {
    Allocation allocation = cuda.memory().find(address).orElse(null);
    out.bytes(ATTRIBUTES_BYTES).fill((byte) 0);
    boolean managed = allocation != null && allocation.isManaged();
    out.setInt(managed ? MANAGED : (int) value(Attribute.MEMORY_TYPE, address));
    out.plus(4).setInt((int) value(Attribute.DEVICE_ORDINAL, address));
    out.plus(8).setLong(value(Attribute.DEVICE_POINTER, address));
    out.plus(16).setLong(allocation == null ? address : value(Attribute.HOST_POINTER, address));
  }

  @Exported("cuPointerGetAttribute")
  void attribute(Pointer out, int number, long address) {
    Attribute attribute = Attribute.of(number);
    boolean isAddress =
        attribute == Attribute.DEVICE_POINTER || attribute == Attribute.HOST_POINTER;
    if (isAddress ? value(attribute, address) == 0 : cuda.memory().find(address).isEmpty()) {
      throw Memory.notAllocated(address);
    }
    store(out, attribute, address);
  }

  /** Unlike the call for one attribute, this takes any address. */
  @Exported("cuPointerGetAttributes")
  void attributes(int count, Pointer numbers, Pointer outs, long address) {
    for (long i = 0; i < count; i++) {
      store(
          outs.pointerAt(i * Long.BYTES), Attribute.of(numbers.intAt(i * Integer.BYTES)), address);
    }
  }

  @Exported("cuMemGetAddressRange_v2")
  void range(Pointer start, Pointer bytes, long address) {
    require(
        cuda.memory().find(address).isPresent(), Result.NOT_FOUND, "nothing is allocated there");
    start.offerLong(value(Attribute.RANGE_START, address));
    bytes.offerLong(value(Attribute.RANGE_SIZE, address));
  }

  @Exported("cuMemHostGetDevicePointer_v2 cudaHostGetDevicePointer")
  void devicePointer(Context context, Pointer out, long address, int flags) {
    require(flags == 0, "the flags must be 0");
    pinned(address);
    out.setLong(address);
  }

  @Exported("cuMemHostGetFlags cudaHostGetFlags")
  void hostFlags(Context context, Pointer out, long address) {
    out.setInt(pinned(address).flags() | DEVICE_MAP);
  }

  private Allocation pinned(long address) {
    return cuda.memory()
        .find(address)
        .filter(Allocation::isPinned)
        .orElseThrow(() -> Memory.notAllocated(address));
  }

  private void store(Pointer out, Attribute attribute, long address) {
    if (attribute.bytes == Long.BYTES) {
      out.setLong(value(attribute, address));
    } else {
      out.setInt((int) value(attribute, address));
    }
  }

  private long value(Attribute attribute, long address) {
    Allocation allocation = cuda.memory().find(address).orElse(null);
    if (allocation == null) {
      boolean reachable =
          attribute == Attribute.DEVICE_POINTER && cuda.memory().takesHostPointers();
      return reachable ? address : attribute == Attribute.DEVICE_ORDINAL ? NO_DEVICE : 0;
    }
    return switch (attribute) {
      case CONTEXT -> cuda.handles().of(allocation.owner());
      case MEMORY_TYPE -> allocation.isPinned() ? HOST : DEVICE;
      case DEVICE_POINTER -> address;
      case HOST_POINTER -> allocation.isPinned() || allocation.isManaged() ? address : 0;
      case BUFFER_ID -> allocation.id();
      case IS_MANAGED -> allocation.isManaged() ? 1 : 0;
      case RANGE_START -> allocation.address();
      case RANGE_SIZE -> allocation.bytes();
      case MAPPED -> 1;
      case POOL -> cuda.memory().poolOf(allocation).map(cuda.handles()::of).orElse(0L);
      default -> 0;
    };
  }
}
