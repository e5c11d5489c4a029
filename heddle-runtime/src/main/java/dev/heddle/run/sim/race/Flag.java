package dev.heddle.run.sim.race;

/** The synchronisation that goes through one word of memory. */
final class Flag {
  /** The releases that a read of the current value observes. */
  Channel released = new Channel();

  /** The {@code fence.sc} operations that came before strong accesses of the word. */
  final Channel fenced = new Channel();
}
