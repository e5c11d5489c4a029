package dev.heddle.run.sim.async;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The bulk copies to global memory that a block's threads have started, in their groups. */
public final class BulkGroups implements Block.Unit {
  /** Of the copies that a thread has only seen read their source, so many stay unwritten. */
  private static final int MAX_UNWRITTEN = 16;

  private record Started(Transfer transfer, int group, int line) {}

  /** One thread's copies, oldest first. */
  private static final class Queue {
    final ArrayDeque<Started> copies = new ArrayDeque<>();
    int committed;
  }

  private final Map<Integer, Queue> threads = new HashMap<>();

  private BulkGroups() {}

  public static void start(Warp warp, int lane, Transfer transfer, int line) {
    Queue queue = queueOf(warp, lane);
    queue.copies.add(new Started(transfer, queue.committed, line));
  }

  public static void commit(Warp warp, int lane) {
    queueOf(warp, lane).committed++;
  }

  /** Completes a lane's groups but for the latest few, or only lets them read their sources. */
  public static void await(Warp warp, int lane, int spared, boolean onlyReads) {
    Queue queue = queueOf(warp, lane);
    int due = 0;
    for (Started copy : queue.copies) {
      if (copy.group < queue.committed - spared) {
        copy.transfer.read();
        due++;
      }
    }
    for (; due > (onlyReads ? MAX_UNWRITTEN : 0); due--) {
      queue.copies.removeFirst().transfer.finish();
    }
  }

  /**
   * Does the writes that a lane has left open in a buffer before its next bulk copy reads there.
   * The ISA asks for a full wait in between, but Triton only ever waits with {@code .read}.
   */
  public static void finishBefore(Warp warp, int lane, Transfer load) {
    ArrayDeque<Started> copies = queueOf(warp, lane).copies;
    while (copies.stream().anyMatch(copy -> copy.transfer.hasRead() && copy.transfer.feeds(load))) {
      copies.removeFirst().transfer.finish();
    }
  }

  /**
   * Does the writes of some lanes' copies that have read their source. ptxas makes the same code of
   * both waits, but for the emptying of a cache, which a fence for the whole GPU does too.
   */
  public static void finishAtFence(Warp warp, int lanes) {
    Map<Integer, Queue> threads = of(warp).threads;
    for (int rest = threads.isEmpty() ? 0 : lanes; rest != 0; rest &= rest - 1) {
      Queue queue = threads.get(warp.firstThread() + Lanes.first(rest));
      while (queue != null
          && !queue.copies.isEmpty()
          && queue.copies.element().transfer.hasRead()) {
        queue.copies.removeFirst().transfer.finish();
      }
    }
  }

  /** Writes go on after their thread, but shared memory does not last for a read. */
  @Override
  public void exited(Warp warp) {
    for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
      Queue queue = threads.remove(warp.firstThread() + lane);
      for (Started copy : queue == null ? List.<Started>of() : queue.copies) {
        if (!copy.transfer.hasRead()) {
          String cause = "the thread exits while the bulk copy of PTX line " + copy.line;
          throw new Halt(
              Fault.Kind.OTHER,
              lane,
              cause + " reads shared memory; cp.async.bulk.wait_group is missing");
        }
        copy.transfer.finish();
      }
    }
  }

  private static Queue queueOf(Warp warp, int lane) {
    return of(warp).threads.computeIfAbsent(warp.firstThread() + lane, _ -> new Queue());
  }

  private static BulkGroups of(Warp warp) {
    return warp.block().unit(BulkGroups.class, BulkGroups::new);
  }
}
