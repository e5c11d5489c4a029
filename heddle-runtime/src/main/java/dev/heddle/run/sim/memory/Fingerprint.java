package dev.heddle.run.sim.memory;

/** 64-bit digests of machine state, by which a state that recurs is recognised. */
public final class Fingerprint {
  private Fingerprint() {}

  public static long of(long digest, long value) {
    long mixed = (digest ^ value) * 0x9e37_79b9_7f4a_7c15L;
    return (mixed ^ (mixed >>> 29)) + 1;
  }

  public static long of(long digest, long[] values) {
    for (long value : values) {
      digest = of(digest, value);
    }
    return digest;
  }
}
