package dev.heddle.run.sim.race;

import dev.heddle.run.sim.machine.Site;
import org.jspecify.annotations.Nullable;

/** The synchronisation that goes through one word of memory. */
final class Flag {
  /** The releases that a read of the current value observes. */
  Channel released = new Channel();

  /** The {@code fence.sc} operations that came before strong accesses of the word. */
  final Channel fenced = new Channel();

  /** Those of them that came before a write that a read of the current value observes. */
  Channel fencedWrites = new Channel();

  /** The latest strong write, which only a morally strong read observes, and its warp. */
  @Nullable Site write;

  int writer;

  /** Takes a write that observes none before it. */
  void restart() {
    released = new Channel();
    fencedWrites = new Channel();
  }
}
