package dev.heddle.target;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The GPUs that {@code -mcpu} can name, oldest first, each with the first PTX version that knows
 * it.
 *
 * <p>A plain name has the features that every later GPU keeps. An {@code f} name adds those of its
 * family, and an {@code a} name adds those of its family and of that one architecture.
 */
public enum Gpu {
  SM_30(32),
  SM_32(40),
  SM_35(32),
  SM_37(41),
  SM_50(40),
  SM_52(41),
  SM_53(42),
  SM_60(50),
  SM_61(50),
  SM_62(50),
  SM_70(60),
  SM_72(61),
  SM_75(63),
  SM_80(70),
  SM_86(71),
  SM_87(74),
  SM_88(90),
  SM_89(78),
  SM_90(78),
  SM_90A(80),
  SM_100(86),
  SM_100F(88),
  SM_100A(86),
  SM_101(86),
  SM_101F(88),
  SM_101A(86),
  SM_103(88),
  SM_103F(88),
  SM_103A(88),
  SM_110(90),
  SM_110F(90),
  SM_110A(90),
  SM_120(87),
  SM_120F(88),
  SM_120A(87),
  SM_121(88),
  SM_121F(88),
  SM_121A(88);

  /** The GPU that is compiled for when neither the options nor the module name one. */
  public static final Gpu DEFAULT = SM_75;

  private static final char PORTABLE = 0;
  private static final char FAMILY = 'f';
  private static final char ARCHITECTURE = 'a';

  private final String spelling = name().toLowerCase(Locale.ROOT);
  private final int sm;
  private final char variant;
  private final int lowestPtx;

  Gpu(int lowestPtx) {
    char last = spelling.charAt(spelling.length() - 1);
    this.variant = last == FAMILY || last == ARCHITECTURE ? last : PORTABLE;
    this.sm =
        Integer.parseInt(
            spelling, "sm_".length(), spelling.length() - (variant == PORTABLE ? 0 : 1), 10);
    this.lowestPtx = lowestPtx;
  }

  /** Returns the GPU spelled like {@code sm_90a}, or null if there is none. */
  public static @Nullable Gpu named(String name) {
    for (Gpu gpu : values()) {
      if (gpu.spelling.equals(name)) {
        return gpu;
      }
    }
    return null;
  }

  /** Returns the compute capability times ten: 90 for both sm_90 and sm_90a. */
  public int sm() {
    return sm;
  }

  /** Returns the first PTX version that knows this GPU, times ten. */
  public int lowestPtx() {
    return lowestPtx;
  }

  /** Tells whether this is a plain name, whose PTX also runs on every later GPU. */
  public boolean isPortable() {
    return variant == PORTABLE;
  }

  /** Tells whether this GPU has everything that {@code other} has. */
  public boolean includes(Gpu other) {
    return switch (other.variant) {
      case ARCHITECTURE -> this == other;
      case FAMILY -> variant != PORTABLE && family() == other.family() && sm >= other.sm;
      default -> sm >= other.sm;
    };
  }

  /** A family shares a major version, but for sm_101, which PTX 9.0 renames to sm_110. */
  private int family() {
    return sm == 101 ? sm : sm / 10;
  }

  /** Returns the name as {@code -mcpu} and {@code .target} spell it. */
  @Override
  public String toString() {
    return spelling;
  }
}
