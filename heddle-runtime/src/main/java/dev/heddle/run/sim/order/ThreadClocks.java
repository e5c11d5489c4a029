package dev.heddle.run.sim.order;

import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.memory.Region;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one thread knows, and the release and acquire patterns that it has begun. */
public final class ThreadClocks {
  private record Word(Region region, long word) {}

  private final WarpClocks warp;
  private final int lane;

  /** What precedes the thread's next access in causality order, beside its own accesses. */
  Clock known = Clock.EMPTY;

  /** What its release fences have readied for any later strong write. */
  Views released = Views.NONE;

  /** What its strong reads have readied for a later acquire fence. */
  private Views observed = Views.NONE;

  /** What was known at the {@code fence.sc} operations that precede its next access. */
  Views fenced = Views.NONE;

  /** The same, of those that its next {@code fence.sc} must follow. */
  Views preceding = Views.NONE;

  // The patterns that stay on one location: release then write, and read then acquire.
  private @Nullable Map<Word, Views> releasedAt;
  private @Nullable Map<Word, Views> observedAt;

  // Only to explain races: the latest narrow release that it saw, and the scope of its acquire
  // since.
  private Views overheard = Views.NONE;
  private @Nullable Scope acquired;

  ThreadClocks(WarpClocks warp, int lane) {
    this.warp = warp;
    this.lane = lane;
  }

  /** Returns what the widest acquire fence would add to what the thread knows. */
  public Clock unacquired() {
    return observed.acquiredBy(Clock.EMPTY, Scope.SYSTEM);
  }

  /** Returns the scope of its acquire since its latest strong read, if it has made one. */
  public @Nullable Scope acquired() {
    return acquired;
  }

  /** Returns the latest release that it saw, of those that do not reach the whole device. */
  public Views overheard() {
    return overheard;
  }

  /** Does a fence's acquiring half. */
  void acquire(Scope scope) {
    known = observed.acquiredBy(known, scope);
    acquired = scope;
    if (scope.covers(Scope.DEVICE)) {
      observed = Views.NONE;
      observedAt = null;
    }
  }

  /** Does a fence's releasing half, and returns what precedes the fence. */
  Clock release(Scope scope) {
    Clock snapshot = snapshot();
    released = released.with(scope, snapshot);
    releasedAt = scope.covers(Scope.DEVICE) ? null : releasedAt;
    return snapshot;
  }

  /** Does a {@code fence.sc} after its acquiring half, following only those that it has to. */
  void releaseAfterProvenFences(Scope scope) {
    known = preceding.acquiredBy(known, scope);
    fenced = fenced.with(scope, release(scope));
  }

  /** Makes a strong read of a word, which observes the releases in a channel. */
  void read(Site site, Region region, long word, Channel releases) {
    Views views = releases.readBy(warp).join(begunAt(observedAt, region, word));
    overheard = releases.narrow.isEmpty() ? overheard : releases.narrow;
    learn(views, site.ordering(), site.scope());
    if (!views.isEmpty() && !acquiresAll(site.ordering(), site.scope())) {
      observedAt = begin(observedAt, region, word, views);
    }
  }

  /** Takes in views now if the ordering acquires, and otherwise at the next acquire fence. */
  void learn(Views views, Ordering ordering, Scope scope) {
    if (ordering.acquires()) {
      known = views.acquiredBy(known, scope);
    }
    if (!acquiresAll(ordering, scope)) {
      observed = observed.join(views);
    }
    acquired = ordering.acquires() ? scope : null;
  }

  /** Makes a strong write of a word, and returns what it releases. */
  Views write(Site site, Region region, long word) {
    Views there = begunAt(releasedAt, region, word);
    if (site.ordering().releases()) {
      there = there.with(site.scope(), snapshot());
      releasedAt = begin(releasedAt, region, word, there);
    }
    return released.join(there);
  }

  private Clock snapshot() {
    warp.topology.noteRelease(warp.cluster);
    return warp.release(known, 1 << lane);
  }

  private static boolean acquiresAll(Ordering ordering, Scope scope) {
    return ordering.acquires() && scope.covers(Scope.DEVICE);
  }

  private static Views begunAt(@Nullable Map<Word, Views> patterns, Region region, long word) {
    return patterns == null
        ? Views.NONE
        : patterns.getOrDefault(new Word(region, word), Views.NONE);
  }

  private static Map<Word, Views> begin(
      @Nullable Map<Word, Views> patterns, Region region, long word, Views views) {
    Map<Word, Views> begun = patterns == null ? HashMap.newHashMap(1) : patterns;
    begun.put(new Word(region, word), views);
    return begun;
  }
}
