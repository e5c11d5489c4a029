package dev.heddle.run.sim.machine;

/** One phase of one of a block's numbered barriers. It counts whole warps. */
public final class BlockBarrier {
  /** In place of a count of warps: all that have not exited. */
  public static final int ALL_WARPS = -1;

  private final Block block;
  private final int expected;
  private final Monitor monitor;
  private final Monitor.Meeting meeting;
  private int warps;
  private int threads;
  private int votes;
  private boolean complete;

  BlockBarrier(Block block, int expected, Monitor monitor) {
    this.block = block;
    this.expected = expected;
    this.monitor = monitor;
    meeting = monitor.newMeeting();
  }

  /** Adds a warp's lanes, some of which vote true. */
  public void arrive(Warp warp, int lanes, int voting) {
    meeting.arrive(warp, lanes, Ordering.RELEASE, Scope.BLOCK);
    warps++;
    threads += Integer.bitCount(lanes);
    votes += Integer.bitCount(voting);
    settle();
  }

  /** Returns whether the phase is over, and if so orders a warp's lanes after it. */
  public boolean tryDepart(Warp warp, int lanes) {
    if (complete) {
      meeting.depart(warp, lanes, Ordering.ACQUIRE, Scope.BLOCK);
    }
    return complete;
  }

  public int threads() {
    return threads;
  }

  public int votes() {
    return votes;
  }

  /** Returns words such as "1 of 2 warps". */
  public String attendance() {
    return warps + " of " + wanted() + " warps";
  }

  boolean isComplete() {
    return complete;
  }

  void settle() {
    if (!complete && warps >= wanted()) {
      complete = true;
      if (expected == ALL_WARPS) {
        monitor.gathered(block);
      }
    }
  }

  private int wanted() {
    return expected == ALL_WARPS ? block.liveWarps() : expected;
  }
}
