package dev.heddle.ir;

/** Some operations, with a bit for each, so that a walk steps over all others quickly. */
public record OpSet(long low, long high) {
  public static OpSet of(Op... ops) {
    long low = 0;
    long high = 0;
    for (Op op : ops) {
      low |= op.code() < Long.SIZE ? 1L << op.code() : 0;
      high |= op.code() < Long.SIZE ? 0 : 1L << op.code();
    }
    return new OpSet(low, high);
  }

  public boolean contains(Op op) {
    // Picks the word with a mask, since a branch on it would often be mispredicted.
    long isHigh = -(op.code() >>> 6);
    return ((low ^ ((low ^ high) & isHigh)) >>> op.code() & 1) != 0;
  }
}
