package dev.heddle.run.sass.isa;

/** A warp's clock, and the times at which its six scoreboards are let go. */
final class Scoreboards {
  private static final int BOARDS = 6;

  /** A scoreboard is a counter of six bits. */
  private static final int DEPTH = 64;

  /** For each scoreboard, a ring of the times by which its latest holds have all ended. */
  private final long[] ends = new long[BOARDS * DEPTH];

  private final int[] holds = new int[BOARDS];
  private long now;

  long now() {
    return now;
  }

  void stall(int cycles) {
    now += cycles;
  }

  void hold(int board, int cycles) {
    long end = Math.max(ends[place(board, 0)], now + cycles);
    holds[board]++;
    ends[place(board, 0)] = end;
  }

  /** Waits for all of a scoreboard's holds but the latest so many. */
  void await(int board, int spared) {
    now = Math.max(now, ends[place(board, spared)]);
  }

  private int place(int board, int age) {
    return board * DEPTH + ((holds[board] - age) & (DEPTH - 1));
  }
}
