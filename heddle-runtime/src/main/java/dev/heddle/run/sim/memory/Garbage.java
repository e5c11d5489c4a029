package dev.heddle.run.sim.memory;

import java.util.SplittableRandom;

/** The repeatable noise that fills registers and memory that nothing has written. */
public final class Garbage {
  private SplittableRandom random;

  public Garbage(long seed) {
    random = new SplittableRandom(seed);
  }

  /** Goes on with the noise of another seed. */
  public void restart(long seed) {
    random = new SplittableRandom(seed);
  }

  public long next() {
    return random.nextLong();
  }

  public void fill(int[] words) {
    for (int i = 0; i < words.length; i++) {
      words[i] = random.nextInt();
    }
  }

  public void fill(long[] words) {
    for (int i = 0; i < words.length; i++) {
      words[i] = random.nextLong();
    }
  }
}
