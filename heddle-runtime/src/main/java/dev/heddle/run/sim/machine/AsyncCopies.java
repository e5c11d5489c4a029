package dev.heddle.run.sim.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A warp's {@code cp.async} copies that are on their way. Their data arrives at the wait. */
public final class AsyncCopies {
  /** A copy of some bytes, with zeros for the rest of the target. */
  static final class Copy {
    private final @Nullable Span source;
    private final Span target;

    private final int group;
    private boolean ordered;
    private boolean delivered;

    Copy(@Nullable Span source, Span target, int group) {
      this.source = source;
      this.target = target;

      this.group = group;
    }

    void deliver() {
      int taken = source == null ? 0 : source.site().bytes();
      int step = taken % Integer.BYTES == 0 ? Integer.BYTES : 1;
      for (int at = 0; !delivered && at < target.site().bytes(); at += step) {
        target.store(at, step, source != null && at < taken ? source.load(at, step) : 0);
      }
      delivered = true;
    }
  }

  private final Warp warp;
  private final List<ArrayDeque<Copy>> pending = new ArrayList<>();
  private final int[] committed = new int[Lanes.WARP_SIZE];

  AsyncCopies(Warp warp) {
    this.warp = warp;
  }

  public void start(int lane, @Nullable Span source, Span target) {
    copiesOf(lane).add(new Copy(source, target, committed[lane]));
  }

  /** Closes the group of a lane's copies since the last commit. */
  public void commit(int lane) {
    committed[lane]++;
  }

  /** Completes a lane's committed groups, but for so many of the latest. */
  public void await(int lane, int spared) {
    ArrayDeque<Copy> copies = copiesOf(lane);
    while (!copies.isEmpty() && copies.getFirst().group < committed[lane] - spared) {
      Copy copy = copies.removeFirst();
      copy.deliver();
      order(copy);
      warp.worker().changed();
    }
  }

  /** Returns a lane's copies, ordered before what it does next, for an mbarrier to deliver. */
  List<Copy> handOver(int lane) {
    ArrayDeque<Copy> copies = copiesOf(lane);
    copies.removeIf(copy -> copy.delivered);
    for (Copy copy : copies) {
      order(copy);
    }
    return List.copyOf(copies);
  }

  private void order(Copy copy) {
    if (!copy.ordered) {
      copy.ordered = true;
      if (copy.source != null) {
        copy.source.complete();
      }
      copy.target.complete();
    }
  }

  private ArrayDeque<Copy> copiesOf(int lane) {
    while (pending.size() <= lane) {
      pending.add(new ArrayDeque<>());
    }
    return pending.get(lane);
  }
}
