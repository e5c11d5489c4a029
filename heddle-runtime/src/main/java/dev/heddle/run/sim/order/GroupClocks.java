package dev.heddle.run.sim.order;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map from the numbers of blocks, or of clusters, to clocks. It is a digital search
 * tree: a node holds one group, and the next bit of another's number picks the child to look in. A
 * new group takes the place of one that has finished, so the size follows the resident groups.
 */
final class GroupClocks {
  static final GroupClocks NONE = new GroupClocks(-1, Clock.EMPTY, null, null);

  private final int group;
  private final Clock clock;
  private final @Nullable GroupClocks even;
  private final @Nullable GroupClocks odd;

  private GroupClocks(
      int group, Clock clock, @Nullable GroupClocks even, @Nullable GroupClocks odd) {
    this.group = group;
    this.clock = clock;
    this.even = even;
    this.odd = odd;
  }

  Clock of(int wanted) {
    GroupClocks node = this;
    for (int bits = wanted; node != NONE && node.group != wanted; bits >>>= 1) {
      node = node.child(bits);
    }
    return node.clock;
  }

  /** Returns this map with more in a group's clock. */
  GroupClocks joining(int wanted, Clock more, IntPredicate finished) {
    Clock before = of(wanted);
    Clock after = more.join(before);
    return after == before ? this : with(wanted, wanted, after, finished);
  }

  private GroupClocks with(int wanted, int bits, Clock later, IntPredicate finished) {
    if (this == NONE || group == wanted || finished.test(group)) {
      return new GroupClocks(wanted, later, even, odd);
    }
    GroupClocks child = child(bits).with(wanted, bits >>> 1, later, finished);
    return (bits & 1) == 0
        ? new GroupClocks(group, clock, child, odd)
        : new GroupClocks(group, clock, even, child);
  }

  private GroupClocks child(int bits) {
    GroupClocks child = (bits & 1) == 0 ? even : odd;
    return child == null ? NONE : child;
  }
}
