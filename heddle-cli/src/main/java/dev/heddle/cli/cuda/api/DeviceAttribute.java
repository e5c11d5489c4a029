package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.GpuModel;
import dev.heddle.cli.cuda.model.Pointer;

/**
 * The attributes of a device that are not zero, each with its number in both interfaces, and its
 * offset in {@code cudaDeviceProp} if it has one. Where that field is a {@code size_t}, its upper
 * half stays zero.
 */
enum DeviceAttribute {
  MAX_THREADS_PER_BLOCK(1, 320, GpuModel.MAX_BLOCK_THREADS),
  MAX_BLOCK_X(2, 324, 1024),
  MAX_BLOCK_Y(3, 328, 1024),
  MAX_BLOCK_Z(4, 332, 64),
  MAX_GRID_X(5, 336, Integer.MAX_VALUE),
  MAX_GRID_Y(6, 340, 65535),
  MAX_GRID_Z(7, 344, 65535),
  SHARED_PER_BLOCK(8, 296, GpuModel.DEFAULT_SHARED_BYTES),
  CONSTANT_MEMORY(9, 352, 64 << 10),
  WARP_SIZE(10, 308, GpuModel.WARP_SIZE),
  MAX_PITCH(11, 312, Integer.MAX_VALUE),
  REGISTERS_PER_BLOCK(12, 304, 64 << 10),
  CLOCK_RATE(13),
  TEXTURE_ALIGNMENT(14, 368, MemoryCalls.PITCH_ALIGNMENT),
  OVERLAPS_COPIES(15, 0, 1),
  MULTIPROCESSORS(16, 384),
  MAPS_HOST_MEMORY(19, 392, 1),
  SURFACE_ALIGNMENT(30, 552, MemoryCalls.PITCH_ALIGNMENT),
  CONCURRENT_KERNELS(31, 560, 1),
  MEMORY_CLOCK_RATE(36),
  BUS_WIDTH(37, 592),
  L2_CACHE(38, 596),
  THREADS_PER_MULTIPROCESSOR(39, 604),
  COPY_ENGINES(40, 584, 2),
  UNIFIED_ADDRESSING(41, 588, 1),
  TEXTURE_PITCH_ALIGNMENT(51, 376, 32),
  MAJOR(75, 360),
  MINOR(76, 364),
  STREAM_PRIORITIES(78, 608, 1),
  GLOBAL_L1_CACHE(79, 612, 1),
  LOCAL_L1_CACHE(80, 616, 1),
  SHARED_PER_MULTIPROCESSOR(81, 624),
  REGISTERS_PER_MULTIPROCESSOR(82, 632, 64 << 10),
  MANAGED_MEMORY(83, 636, 1),
  SINGLE_TO_DOUBLE_RATIO(87, 0, 2),
  PAGEABLE_ACCESS(88, 652),
  CONCURRENT_MANAGED_ACCESS(89, 656, 1),
  PREEMPTION(90, 660, 1),
  HOST_POINTER_FOR_REGISTERED(91, 664, 1),
  COOPERATIVE_LAUNCH(95, 668, 1),
  MAX_SHARED_PER_BLOCK(97, 672),
  HOST_REGISTER(99, 704, 1),
  BLOCKS_PER_MULTIPROCESSOR(106, 688),
  RESERVED_SHARED_PER_BLOCK(111, 696),
  READ_ONLY_HOST_REGISTER(113, 712, 1),
  MEMORY_POOLS(115, 720, 1),
  CLUSTER_LAUNCH(120, 748),
  SYNC_DOMAINS(126, 0, 1),
  TENSOR_MAPS(127),
  NUMA_ID(131, 760, -1),
  HOST_NUMA_ID(134, 768, -1);

  private static final int LAST_NUMBER = 147;

  private final int number;
  private final int offset;
  private final int fixed;

  DeviceAttribute(int number) {
    this(number, 0);
  }

  DeviceAttribute(int number, int offset) {
    this(number, offset, 0);
  }

  DeviceAttribute(int number, int offset, int fixed) {
    this.number = number;
    this.offset = offset;
    this.fixed = fixed;
  }

  static int get(int number, Cuda cuda) {
    require(number > 0 && number <= LAST_NUMBER, "there is no such attribute");
    for (DeviceAttribute attribute : values()) {
      if (attribute.number == number) {
        return attribute.valueIn(cuda);
      }
    }
    return 0;
  }

  static void fill(Pointer properties, Cuda cuda) {
    for (DeviceAttribute attribute : values()) {
      if (attribute.offset != 0) {
        properties.plus(attribute.offset).setInt(attribute.valueIn(cuda));
      }
    }
  }

  private int valueIn(Cuda cuda) {
    GpuModel gpu = cuda.gpu();
    return switch (this) {
      case CLOCK_RATE -> gpu.kilohertz;
      case MULTIPROCESSORS -> gpu.multiprocessors;
      case MEMORY_CLOCK_RATE -> gpu.memoryKilohertz;
      case BUS_WIDTH -> gpu.busBits;
      case L2_CACHE -> gpu.cacheBytes;
      case THREADS_PER_MULTIPROCESSOR -> gpu.threads;
      case MAJOR -> gpu.architecture / 10;
      case MINOR -> gpu.architecture % 10;
      case SHARED_PER_MULTIPROCESSOR -> gpu.sharedBytes;
      case PAGEABLE_ACCESS -> cuda.memory().takesHostPointers() ? 1 : 0;
      case MAX_SHARED_PER_BLOCK -> gpu.maxBlockSharedBytes();
      case BLOCKS_PER_MULTIPROCESSOR -> gpu.blocks;
      case RESERVED_SHARED_PER_BLOCK -> gpu.reservedSharedBytes();
      case CLUSTER_LAUNCH, TENSOR_MAPS -> gpu.hasClusters() ? 1 : 0;
      default -> fixed;
    };
  }
}
