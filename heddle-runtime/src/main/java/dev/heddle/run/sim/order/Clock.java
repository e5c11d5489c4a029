package dev.heddle.run.sim.order;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable vector clock: for each thread, the time up to which its accesses are known.
 *
 * <p>It is a radix tree with a leaf for each warp that it knows, and a node only where warps part.
 * Clocks share the subtrees in which they agree, so a copy costs one path and a join costs only the
 * differences, however many threads there are.
 */
public final class Clock {
  private static final int BITS = 4;
  private static final int FAN_OUT = 1 << BITS;
  private static final Clock[] NO_CHILDREN = {};
  private static final LaneTimes NO_TIMES = LaneTimes.of(0, 0);

  /** Knows nothing. */
  public static final Clock EMPTY = new Clock(0, -1, NO_CHILDREN, NO_TIMES);

  /** In how many of their lowest digits the numbers of its warps may differ. */
  private final int height;

  /** A leaf's warp, or any one of a node's. */
  private final int warp;

  private final Clock[] children;
  private final LaneTimes times;

  // Trees that were built apart share nothing, even where one holds all of the other. So a node
  // remembers the latest ones found below and above it, by tags that keep no tree alive.
  private @Nullable Object tag;
  private @Nullable Object below;
  private @Nullable Object above;

  private Clock(int height, int warp, Clock[] children, LaneTimes times) {
    this.height = height;
    this.warp = warp;
    this.children = children;
    this.times = times;
  }

  /** Returns those of a warp's lanes whose accesses at a time are not known. */
  public int unknown(int warp, int lanes, int time) {
    Clock node = this;
    while (node.height > 0) {
      node = node.children[branch(warp, node.height)];
    }
    return node.warp == warp ? node.times.before(lanes, time) : lanes;
  }

  /** Returns this clock with some lanes of a warp known up to a time. */
  Clock with(int warp, int lanes, int time) {
    return unknown(warp, lanes, time) == 0
        ? this
        : join(new Clock(0, warp, NO_CHILDREN, LaneTimes.of(lanes, time)));
  }

  /** Returns what either clock knows; if that is all in one of them, that very one. */
  public Clock join(Clock other) {
    if (this == other || this == EMPTY) {
      return other;
    }
    if (other == EMPTY) {
      return this;
    }
    int parting =
        Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(warp ^ other.warp), BITS);
    if (parting > Math.max(height, other.height)) {
      return parentOf(parting, this, other);
    }
    if (height != other.height) {
      return height > other.height ? joinLower(other) : other.joinLower(this);
    }
    return height == 0 ? joinLeaves(other) : joinNodes(other);
  }

  private static Clock parentOf(int height, Clock one, Clock other) {
    Clock[] children = new Clock[FAN_OUT];
    Arrays.fill(children, EMPTY);
    children[branch(one.warp, height)] = one;
    children[branch(other.warp, height)] = other;
    return new Clock(height, one.warp, children, NO_TIMES);
  }

  private Clock joinLower(Clock lower) {
    int branch = branch(lower.warp, height);
    Clock child = lower.join(children[branch]);
    if (child == children[branch]) {
      return this;
    }
    Clock[] copy = children.clone();
    copy[branch] = child;
    return new Clock(height, warp, copy, NO_TIMES).notedAbove(this);
  }

  private Clock joinLeaves(Clock other) {
    LaneTimes latest = times.join(other.times);
    return latest == other.times
        ? other
        : latest == times ? this : new Clock(0, warp, NO_CHILDREN, latest);
  }

  private Clock joinNodes(Clock other) {
    if (isKnownBelow(other) || other.isKnownBelow(this)) {
      return isKnownBelow(other) ? other : this;
    }
    Clock[] joined = new Clock[FAN_OUT];
    boolean ours = true;
    boolean theirs = true;
    for (int i = 0; i < FAN_OUT; i++) {
      joined[i] = children[i].join(other.children[i]);
      ours &= joined[i] == children[i];
      theirs &= joined[i] == other.children[i];
    }
    if (ours || theirs) {
      return theirs ? other.notedAbove(this) : notedAbove(other);
    }
    return new Clock(height, warp, joined, NO_TIMES);
  }

  private Clock notedAbove(Clock lesser) {
    below = lesser.tag();
    lesser.above = tag();
    return this;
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

  private static int branch(int warp, int level) {
    return (warp >>> (BITS * (level - 1))) & (FAN_OUT - 1);
  }
}
