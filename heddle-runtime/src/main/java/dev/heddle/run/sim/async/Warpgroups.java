package dev.heddle.run.sim.async;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Monitor;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Wait;
import dev.heddle.run.sim.machine.Warp;
import java.util.HashMap;
import java.util.Map;

/**
 * A block's groups of four warps. Each warp works out its own rows of a product. They meet at each
 * wait, because programs take one warp's wait to mean that all four have read shared memory.
 */
public final class Warpgroups implements Block.Unit {
  public static final int WARPS = 4;

  /** One wait of a warpgroup. */
  private static final class Reunion {
    final Monitor.Meeting meeting;
    final long descriptors;
    int arrived;

    Reunion(Monitor.Meeting meeting, long descriptors) {
      this.meeting = meeting;
      this.descriptors = descriptors;
    }
  }

  private final Map<Integer, ProductQueue> queues = new HashMap<>();
  private final Map<Integer, Reunion> waits = new HashMap<>();

  private Warpgroups() {}

  public static ProductQueue queueOf(Warp warp) {
    if ((warp.index() | (WARPS - 1)) >= warp.grid().warpsPerBlock()) {
      throw new Halt(Fault.Kind.DIVERGENCE, 0, "wgmma needs a whole warpgroup of 128 threads");
    }
    return of(warp).queues.computeIfAbsent(warp.index(), _ -> new ProductQueue());
  }

  /** Completes all of a warp's groups but the latest few, and returns its wait for the others. */
  public static Wait await(Warp warp, int spared) {
    ProductQueue queue = queueOf(warp);
    queue.await(warp, spared);
    Reunion wait = of(warp).join(warp, queue.descriptors());
    return new Wait() {
      @Override
      public boolean tryFinish() {
        if (wait.arrived == WARPS) {
          wait.meeting.depart(warp, Lanes.ALL, Ordering.ACQUIRE, Scope.BLOCK);
        }
        return wait.arrived == WARPS;
      }

      @Override
      public String describe() {
        return "at wgmma.wait_group, which " + wait.arrived + " of its warpgroup's 4 warps reach";
      }
    };
  }

  /** Completes the product whose result a register stands for, if there is one. */
  public static void awaitResult(Warp warp, long[] registers, int slot) {
    ProductQueue queue = of(warp).queues.get(warp.index());
    if (queue != null) {
      queue.awaitResult(warp, registers, slot);
    }
  }

  private static Warpgroups of(Warp warp) {
    return warp.block().unit(Warpgroups.class, Warpgroups::new);
  }

  private Reunion join(Warp warp, long descriptors) {
    int group = warp.index() / WARPS;
    Reunion wait =
        waits.computeIfAbsent(
            group, _ -> new Reunion(warp.grid().monitor().newMeeting(), descriptors));
    if (wait.descriptors != descriptors) {
      String cause = "the warps of a warpgroup gave wgmma.mma_async different descriptors";
      throw new Halt(Fault.Kind.DIVERGENCE, 0, cause);
    }
    wait.meeting.arrive(warp, Lanes.ALL, Ordering.RELEASE, Scope.BLOCK);
    if (++wait.arrived == WARPS) {
      waits.remove(group);
    }
    return wait;
  }
}
