package dev.heddle.target;

import java.util.Arrays;

/** The versions of the PTX ISA, each written as an int: 78 is PTX 7.8. */
public final class PtxVersions {
  private static final int[] KNOWN = {
    32, 40, 41, 42, 43, 50, 60, 61, 62, 63, 64, 65, 70, 71, 72, 73, 74, 75, 76, 77, 78, 80, 81, 82,
    83, 84, 85, 86, 87, 88, 90
  };

  /** The oldest version that Heddle writes. */
  public static final int OLDEST = KNOWN[0];

  /** The newest version that Heddle writes. */
  public static final int NEWEST = KNOWN[KNOWN.length - 1];

  private PtxVersions() {}

  /** Tells whether NVIDIA released this version, and Heddle can write it. */
  public static boolean exists(int version) {
    return Arrays.binarySearch(KNOWN, version) >= 0;
  }

  /** Returns the release before one that exists and is not the oldest. */
  public static int before(int version) {
    return KNOWN[Arrays.binarySearch(KNOWN, version) - 1];
  }

  /** Returns the version as {@code .version} spells it, such as "7.8". */
  public static String format(int version) {
    return version / 10 + "." + version % 10;
  }
}
