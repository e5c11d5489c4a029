package dev.heddle;

/**
 * A version of the PTX instruction set, such as 8.7.
 *
 * @param major the number before the point
 * @param minor the digit after it
 */
public record PtxVersion(int major, int minor) {
  /**
   * Makes a version.
   *
   * @throws IllegalArgumentException if the numbers cannot be a version
   */
  public PtxVersion {
    if (major < 1 || major > 99 || minor < 0 || minor > 9) {
      throw new IllegalArgumentException("there is no PTX version " + major + "." + minor);
    }
  }

  /** The version of a number as LLVM writes it: 87 for 8.7. */
  static PtxVersion of(int number) {
    return new PtxVersion(number / 10, number % 10);
  }

  int number() {
    return major * 10 + minor;
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
