package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A warp's {@code cp.async} copies that are on their way. Their data arrives at the wait. */
public final class AsyncCopies {
  /** One end of a copy. */
  public record End(Site site, Region region, long index) {}

  /** A copy of some bytes, with zeros for the rest of the target. */
  static final class Copy {
    private final @Nullable End source;
    private final End target;

    private final int group;
    private boolean ordered;
    private boolean delivered;

    Copy(@Nullable End source, End target, int group) {
      this.source = source;
      this.target = target;

      this.group = group;
    }

    void deliver() {
      int bytes = source != null && source.region().isLive() ? source.site().bytes() : 0;
      for (int i = 0; !delivered && target.region().isLive() && i < target.site().bytes(); i++) {
        long value = source != null && i < bytes ? source.region().load(source.index() + i) : 0;
        target.region().store(target.index() + i, 1, value);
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

  public void start(int lane, @Nullable End source, End target) {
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
      order(lane, copy);
      warp.grid().changed = true;
    }
  }

  /** Returns a lane's copies, ordered before what it does next, for an mbarrier to deliver. */
  List<Copy> handOver(int lane) {
    ArrayDeque<Copy> copies = copiesOf(lane);
    copies.removeIf(copy -> copy.delivered);
    for (Copy copy : copies) {
      order(lane, copy);
    }
    return List.copyOf(copies);
  }

  private void order(int lane, Copy copy) {
    if (!copy.ordered) {
      copy.ordered = true;
      if (copy.source != null) {
        completed(lane, copy.source);
      }
      completed(lane, copy.target);
    }
  }

  private void completed(int lane, End end) {
    warp.grid().monitor().completed(end.site(), warp, lane, end.region(), end.index());
  }

  private ArrayDeque<Copy> copiesOf(int lane) {
    while (pending.size() <= lane) {
      pending.add(new ArrayDeque<>());
    }
    return pending.get(lane);
  }
}
