package dev.heddle.run;

/**
 * A load or an atomic that weak memory answered with an older value than memory held.
 *
 * @param variable the variable or buffer that it read
 * @param offset the first byte of it that it read
 * @param read who read, and where
 * @param missed who had made the latest write, and where
 */
public record StaleRead(String variable, long offset, Place read, Place missed) {
  @Override
  public String toString() {
    return "stale read of %s at offset %s by %s\n  it missed the write by %s"
        .formatted(KernelNames.describe(variable), offset, read, missed);
  }
}
