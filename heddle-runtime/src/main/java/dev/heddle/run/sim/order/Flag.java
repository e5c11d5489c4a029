package dev.heddle.run.sim.order;

import dev.heddle.run.sim.machine.Site;
import org.jspecify.annotations.Nullable;

/** The synchronisation that one value of a word carries. It is immutable. */
public final class Flag {
  /** Carries nothing, as most values do. */
  public static final Flag NONE = new Flag(Channel.EMPTY, Channel.EMPTY, Channel.EMPTY, null, 0);

  /** The releases that a read of the value observes. */
  final Channel released;

  /** The {@code fence.sc} operations that came before strong accesses of the word. */
  final Channel fenced;

  /** Those of them that came before a write that a read of the value observes. */
  final Channel fencedWrites;

  /** The strong write that only a morally strong read observes, and its warp. */
  final @Nullable Site write;

  final int writer;

  Flag(Channel released, Channel fenced, Channel fencedWrites, @Nullable Site write, int writer) {
    this.released = released;
    this.fenced = fenced;
    this.fencedWrites = fencedWrites;
    this.write = write;
    this.writer = writer;
  }

  /** Returns the flag as a write finds it that observes none before it. */
  Flag restarted() {
    return this == NONE ? this : new Flag(Channel.EMPTY, fenced, Channel.EMPTY, null, 0);
  }
}
