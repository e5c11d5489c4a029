package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Space;

/** Watches the events that the memory model is about. Every method does nothing by default. */
public interface Monitor {
  /** Watches nothing. */
  Monitor NONE = new Monitor() {};

  /** One phase of a barrier: what arrives is ordered before what departs. */
  interface Meeting {
    Meeting NONE = new Meeting() {};

    default void arrive(Warp warp, int lanes, Ordering ordering, Scope scope) {}

    default void depart(Warp warp, int lanes, Ordering ordering, Scope scope) {}

    /** Returns an mbarrier's next phase, which comes after all that arrived at this one. */
    default Meeting next() {
      return this;
    }
  }

  default Meeting newMeeting() {
    return Meeting.NONE;
  }

  /**
   * Sees one thread's access to global or shared memory.
   *
   * @param changed which of the first four bytes an atomic changed; -1 for all, 0 for a failed swap
   */
  default void access(Site site, Warp warp, int lane, Region region, long index, int changed) {}

  /**
   * Returns what a load of at most eight bytes gives, in any space. It follows {@link #access}, but
   * precedes it in an atomic.
   *
   * @param latest what memory holds; a model of weak memory may answer with an older value
   */
  default long load(
      Site site, Warp warp, int lane, Region region, long index, int bytes, long latest) {
    return latest;
  }

  /**
   * Sees a store of at most eight bytes, in any space, while the region still has the old ones, and
   * returns what it is to have next. Weak memory may order a store before an earlier one.
   */
  default long store(
      Site site, Warp warp, int lane, Region region, long index, int bytes, long value) {
    return value;
  }

  /** Sees the end of an asynchronous access whose start {@link #access} saw. */
  default void completed(Site site, Warp warp, int lane, Region region, long index) {}

  default void fence(Warp warp, int lanes, Ordering ordering, Scope scope) {}

  /** Sees a {@code fence.proxy.async} for a space; a generic one is for all. */
  default void proxyFence(Warp warp, int lanes, Space space) {}

  /** Returns whether weak loads of a region may pass unseen, until the next store. */
  default boolean ignoresWeakLoads(Region region) {
    return false;
  }

  /** Sees all of a block's threads wait at one barrier, before any of them goes on. */
  default void gathered(Block block) {}

  /** Sees a block's last thread exit. */
  default void finished(Block block) {}
}
