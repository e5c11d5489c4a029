package dev.heddle.run.sim.race;

import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import org.jspecify.annotations.Nullable;

/** What one thread knows, and the release and acquire patterns that it has begun. */
final class ThreadClocks {
  private final WarpClocks warp;
  private final int lane;

  /** What precedes the thread's next access in causality order, beside its own accesses. */
  Clock known = Clock.EMPTY;

  /** What its release fences have readied for any later strong write. */
  Views released = Views.NONE;

  /** What its strong reads have readied for a later acquire fence. */
  Views observed = Views.NONE;

  /** What was known at the {@code fence.sc} operations that precede its next access. */
  Views fenced = Views.NONE;

  /** The same, of those that its next {@code fence.sc} must follow. */
  Views preceding = Views.NONE;

  // The patterns that stay on one location: release then write, and read then acquire.
  private @Nullable Flag releasedFlag;
  private Views releasedThere = Views.NONE;
  private @Nullable Flag observedFlag;
  private Views observedThere = Views.NONE;

  // Only to explain races: the latest narrow release that it saw, and the scope of its acquire
  // since.
  Views overheard = Views.NONE;
  @Nullable Scope acquired;

  ThreadClocks(WarpClocks warp, int lane) {
    this.warp = warp;
    this.lane = lane;
  }

  void fence(Ordering ordering, Scope scope) {
    if (ordering.acquires()) {
      known = observed.acquiredBy(known, scope);
      acquired = scope;
    }
    if (ordering == Ordering.SC) {
      known = preceding.acquiredBy(known, scope);
    }
    if (ordering.releases()) {
      Clock snapshot = warp.release(known, 1 << lane);
      released = released.with(scope, snapshot);
      fenced = ordering == Ordering.SC ? fenced.with(scope, snapshot) : fenced;
    }
  }

  /** Reads a flag with a strong access. */
  void read(Flag flag, Ordering ordering, Scope scope) {
    Views views = flag.released.readBy(warp);
    observedThere = flag == observedFlag ? observedThere.join(views) : views;
    observedFlag = flag;
    overheard = flag.released.narrow().isEmpty() ? overheard : flag.released.narrow();
    learn(observedThere, ordering, scope);
  }

  /** Takes in views now if the ordering acquires, and otherwise at the next acquire fence. */
  void learn(Views views, Ordering ordering, Scope scope) {
    if (ordering.acquires()) {
      known = views.acquiredBy(known, scope);
    }
    if (!ordering.acquires() || !scope.covers(Scope.DEVICE)) {
      observed = observed.join(views);
    }
    acquired = ordering.acquires() ? scope : null;
  }

  /** Writes a flag with a strong access. */
  void write(Flag flag, Ordering ordering, Scope scope) {
    if (ordering.releases()) {
      Views earlier = flag == releasedFlag ? releasedThere : Views.NONE;
      releasedThere = earlier.with(scope, warp.release(known, 1 << lane));
      releasedFlag = flag;
    }
    flag.released.publish(warp, flag == releasedFlag ? released.join(releasedThere) : released);
  }

  /**
   * Orders {@code fence.sc} operations where this run proves their order: an access after one fence
   * comes before a write, or is observed by a read, that precedes another. The order in which they
   * ran proves nothing.
   */
  void orderFences(Flag flag, boolean writes, boolean observes) {
    if (writes) {
      preceding = preceding.join(flag.fenced.readBy(warp));
      flag.fencedWrites.publish(warp, fenced);
    } else if (observes) {
      preceding = preceding.join(flag.fencedWrites.readBy(warp));
    }
    flag.fenced.publish(warp, fenced);
  }

  /** Returns whether a strong write would put anything into a flag. */
  boolean hasReleased() {
    return !released.isEmpty() || !fenced.isEmpty() || releasedFlag != null;
  }
}
