package dev.heddle.run.sim.isa;

import java.util.Locale;

/** The ways in which a lane picks the lane that it reads from. */
public enum Shuffle {
  UP,
  DOWN,
  BFLY,
  IDX;

  /** Returns the mode that a modifier names, in either case. */
  public static Shuffle named(String modifier) {
    return valueOf(modifier.toUpperCase(Locale.ROOT));
  }

  /** Returns the lane that a lane reads from, or -1 if that is out of range. */
  public int sourceLane(int lane, int selector, int bounds) {
    int b = selector & 31;
    int segment = (bounds >> 8) & 31;
    int limit = (lane & segment) | (bounds & 31 & ~segment);
    int from =
        switch (this) {
          case UP -> lane - b;
          case DOWN -> lane + b;
          case BFLY -> lane ^ b;
          case IDX -> (lane & segment) | (b & ~segment);
        };
    return (this == UP ? from >= limit : from <= limit) ? from : -1;
  }
}
