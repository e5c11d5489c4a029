package dev.heddle.run.sim.race;

import dev.heddle.run.sim.machine.Lanes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable vector clock: for each thread, the time up to which its accesses are known.
 *
 * <p>It is a tree with one leaf for each warp. Clocks share the subtrees in which they agree, so a
 * copy costs one path and a join costs only the differences, however many threads there are.
 */
final class Clock {
  private static final int BITS = 4;
  private static final int FAN_OUT = 1 << BITS;
  private static final Clock[] NO_CHILDREN = {};
  private static final int[] NO_TIMES = {};

  /** Knows nothing. It stands for an empty tree of any height. */
  static final Clock EMPTY = new Clock(0, NO_CHILDREN, NO_TIMES);

  private final int height;
  private final Clock[] children;
  private final int[] times;

  // Trees that were built apart share nothing, even where one holds all of the other. So a node
  // remembers the latest ones found below and above it, by tags that keep no tree alive.
  private @Nullable Object tag;
  private @Nullable Object below;
  private @Nullable Object above;

  private Clock(int height, Clock[] children, int[] times) {
    this.height = height;
    this.children = children;
    this.times = times;
  }

  /** Returns the height that all clocks have in a launch of so many warps. */
  static int heightFor(int warps) {
    return Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(warps - 1), BITS);
  }

  /** Returns those of a warp's lanes whose accesses at a time are not known. */
  int unknown(int warp, int lanes, int time) {
    Clock node = this;
    while (node.height > 0) {
      node = node.children[branch(warp, node.height)];
    }
    int unknown = lanes;
    for (int rest = node == EMPTY ? 0 : lanes; rest != 0; rest &= rest - 1) {
      unknown ^= node.times[Lanes.first(rest)] >= time ? Integer.lowestOneBit(rest) : 0;
    }
    return unknown;
  }

  /** Returns this clock of a height, with some lanes of a warp known up to a later time. */
  Clock with(int level, int warp, int lanes, int time) {
    if (level == 0) {
      int[] later = Arrays.copyOf(times, Lanes.WARP_SIZE);
      for (int rest = lanes; rest != 0; rest &= rest - 1) {
        later[Lanes.first(rest)] = time;
      }
      return new Clock(0, NO_CHILDREN, later);
    }
    Clock[] copy = Arrays.copyOf(children, FAN_OUT);
    if (this == EMPTY) {
      Arrays.fill(copy, EMPTY);
    }
    int branch = branch(warp, level);
    copy[branch] = copy[branch].with(level - 1, warp, lanes, time);
    return new Clock(level, copy, NO_TIMES);
  }

  /** Returns what either clock knows; if that is all in one of them, that very one. */
  Clock join(Clock other) {
    if (this == other || this == EMPTY) {
      return other;
    }
    if (other == EMPTY) {
      return this;
    }
    if (height == 0) {
      return joinLeaves(other);
    }
    if (isKnownBelow(other) || other.isKnownBelow(this)) {
      return isKnownBelow(other) ? other : this;
    }
    Clock joined = joinChildren(other);
    if (joined == this || joined == other) {
      Clock lesser = joined == this ? other : this;
      joined.below = lesser.tag();
      lesser.above = joined.tag();
    }
    return joined;
  }

  private boolean isKnownBelow(Clock other) {
    return tag != null && other.tag != null && (other.tag.equals(above) || tag.equals(other.below));
  }

  private Object tag() {
    if (tag == null) {
      tag = new Object();
    }
    return tag;
  }

  private Clock joinLeaves(Clock other) {
    boolean ahead = false;
    boolean behind = false;
    for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
      ahead |= times[lane] > other.times[lane];
      behind |= times[lane] < other.times[lane];
    }
    if (!ahead || !behind) {
      return ahead ? this : other;
    }
    int[] latest = new int[Lanes.WARP_SIZE];
    for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
      latest[lane] = Math.max(times[lane], other.times[lane]);
    }
    return new Clock(0, NO_CHILDREN, latest);
  }

  private Clock joinChildren(Clock other) {
    Clock[] joined = new Clock[FAN_OUT];
    boolean ours = true;
    boolean theirs = true;
    for (int i = 0; i < FAN_OUT; i++) {
      joined[i] = children[i].join(other.children[i]);
      ours &= joined[i] == children[i];
      theirs &= joined[i] == other.children[i];
    }
    return theirs ? other : ours ? this : new Clock(height, joined, NO_TIMES);
  }

  private static int branch(int warp, int level) {
    return (warp >>> (BITS * (level - 1))) & (FAN_OUT - 1);
  }
}
