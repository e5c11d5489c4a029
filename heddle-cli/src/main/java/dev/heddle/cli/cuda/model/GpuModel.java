package dev.heddle.cli.cuda.model;

import java.util.Arrays;
import java.util.Optional;

/** The GPUs that the simulator can pass for, each after a well-known card. */
public enum GpuModel {
  SM_75("Tesla T4", 40, 1024, 16, 64, 16, 4, 1590, 5001, 256),
  SM_80("A100", 108, 2048, 32, 164, 40, 40, 1410, 1215, 5120),
  SM_86("RTX 3090", 82, 1536, 16, 100, 24, 6, 1695, 9751, 384),
  SM_87("Orin", 16, 1536, 16, 164, 32, 4, 1300, 3200, 256),
  SM_89("RTX 4090", 128, 1536, 24, 100, 24, 72, 2520, 10501, 384),
  SM_90("H100", 132, 2048, 32, 228, 80, 50, 1980, 2619, 5120),
  SM_100("B200", 148, 2048, 32, 228, 180, 126, 1965, 3996, 7680),
  SM_103("B300", 148, 2048, 32, 228, 270, 126, 2032, 3996, 7680),
  SM_110("Thor", 20, 1536, 24, 228, 128, 32, 1575, 4266, 256),
  SM_120("RTX 5090", 170, 1536, 24, 100, 32, 96, 2407, 14001, 512),
  SM_121("GB10", 48, 1536, 24, 100, 128, 24, 2418, 4266, 256);

  public static final int WARP_SIZE = 32;
  public static final int MAX_BLOCK_THREADS = 1024;

  /** What a block can have without asking for more. */
  public static final int DEFAULT_SHARED_BYTES = 48 << 10;

  // The threads, blocks and shared memory are those of one multiprocessor.
  public final int multiprocessors;
  public final int threads;
  public final int blocks;
  public final int sharedBytes;
  public final int cacheBytes;
  public final int kilohertz;
  public final int memoryKilohertz;
  public final int busBits;
  public final int architecture = Integer.parseInt(name().substring("SM_".length()));
  private final String card;
  private final long memoryBytes;

  GpuModel(
      String card,
      int multiprocessors,
      int threads,
      int blocks,
      int sharedKib,
      long memoryGib,
      int cacheMib,
      int megahertz,
      int memoryMegahertz,
      int busBits) {
    this.card = card;
    this.multiprocessors = multiprocessors;
    this.threads = threads;
    this.blocks = blocks;
    this.sharedBytes = sharedKib << 10;
    this.memoryBytes = memoryGib << 30;
    this.cacheBytes = cacheMib << 20;
    this.kilohertz = 1000 * megahertz;
    this.memoryKilohertz = 1000 * memoryMegahertz;
    this.busBits = busBits;
  }

  /** Returns the GPU with a name such as {@code sm_90}, or {@code sm_90a}, which is the same. */
  static Optional<GpuModel> named(String name) {
    return Arrays.stream(values()).filter(gpu -> name.matches(gpu + "[af]?")).findFirst();
  }

  public String deviceName() {
    return "Heddle simulator (" + card + ")";
  }

  /** Device memory is on Java's heap, so there is no more than that holds. */
  public long memoryBytes() {
    return Math.min(memoryBytes, Runtime.getRuntime().maxMemory() / 4 * 3);
  }

  /** Returns the shared memory that the driver takes for itself in each block. */
  public int reservedSharedBytes() {
    return architecture >= 80 ? 1024 : 0;
  }

  /** Returns the most shared memory that a block can ask for. */
  public int maxBlockSharedBytes() {
    return sharedBytes - reservedSharedBytes();
  }

  public boolean hasClusters() {
    return architecture >= 90;
  }

  /** Returns how many such blocks fit on one multiprocessor, if registers are no limit. */
  int residentBlocks(int blockThreads, long blockSharedBytes) {
    int unit = architecture >= 80 ? 128 : 256;
    long shared = Math.ceilDiv(blockSharedBytes + reservedSharedBytes(), unit) * unit;
    int byThreads = threads / WARP_SIZE / Math.ceilDiv(blockThreads, WARP_SIZE);
    return (int) Math.min(Math.min(blocks, byThreads), sharedBytes / Math.max(shared, 1));
  }

  @Override
  public String toString() {
    return "sm_" + architecture;
  }
}
