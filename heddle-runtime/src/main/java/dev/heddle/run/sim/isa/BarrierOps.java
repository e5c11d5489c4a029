package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.async.BulkGroups;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.BlockBarrier;
import dev.heddle.run.sim.machine.ClusterBarrier;
import dev.heddle.run.sim.machine.Collective;
import dev.heddle.run.sim.machine.Gathering;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Monitor;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Wait;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;

/** Fences, and the barriers of warps, blocks and clusters. */
public final class BarrierOps {
  private static final int FIRST_BULK_ARCHITECTURE = 90;

  private BarrierOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "fence", "membar" -> fence(d);
      case "bar", "barrier" ->
          d.has("warp") ? warpBarrier(d) : d.has("cluster") ? clusterBarrier(d) : blockBarrier(d);
      default -> false;
    };
  }

  /**
   * Instructions run one at a time, so a fence matters only to bulk copies, the race checker and
   * weak memory.
   */
  private static boolean fence(Decoding d) {
    if (d.has("proxy")) {
      return proxyFence(d);
    }
    d.has("mbarrier_init");
    d.withPrefix("sync_restrict::");
    Ordering ordering =
        MemoryOps.takeOrdering(d, d.opcode().equals("membar") ? Ordering.SC : Ordering.ACQ_REL);
    Scope scope = MemoryOps.takeScope(d, Scope.SYSTEM);
    if (ordering.acquires()
        && scope.covers(Scope.DEVICE)
        && d.image().module().architecture() >= FIRST_BULK_ARCHITECTURE) {
      d.emit(Lanewise.once((warp, r, lanes) -> BulkGroups.finishAtFence(warp, lanes)));
    }
    return d.emit(
        Lanewise.once(
            (warp, r, lanes) -> warp.grid().monitor().fence(warp, lanes, ordering, scope)));
  }

  /** The simulator has one view of memory, so only the race checker knows of proxies. */
  private static boolean proxyFence(Decoding d) {
    if (d.either("async", "async::generic").isEmpty()) {
      return d.ignore();
    }
    Space space = d.withPrefix("sync_restrict::").isEmpty() ? d.space() : Space.SHARED;
    d.emit(Lanewise.once((warp, r, lanes) -> warp.grid().monitor().proxyFence(warp, lanes, space)));
    return d.ignore();
  }

  /** Orders what some lanes of a warp have done before what any of them does next. */
  static void order(Warp warp, int lanes) {
    Monitor.Meeting meeting = warp.grid().monitor().newMeeting();
    meeting.arrive(warp, lanes, Ordering.RELEASE, Scope.BLOCK);
    meeting.depart(warp, lanes, Ordering.ACQUIRE, Scope.BLOCK);
  }

  private static boolean warpBarrier(Decoding d) {
    d.oneOf("sync");
    return d.emit(
        new Collective("bar.warp.sync", d.source(0, Type.B32), d.isLockstep()) {
          @Override
          protected void perform(Warp warp, Gathering gathering, int lanes) {
            order(warp, lanes);
          }
        });
  }

  private static boolean clusterBarrier(Decoding d) {
    boolean waits = d.oneOf("arrive", "wait").equals("wait");
    Ordering ordering = MemoryOps.takeOrdering(d, waits ? Ordering.ACQUIRE : Ordering.RELEASE);
    if (d.has("aligned")) {
      d.emit(
          new Collective(d.statement().mnemonic(), Collective.WHOLE_WARP, true) {
            @Override
            protected void perform(Warp warp, Gathering gathering, int lanes) {
              ClusterBarrier barrier = warp.block().cluster().barrier();
              if (waits) {
                warp.interpreter().hold(barrier.await(warp, lanes));
              } else {
                barrier.arrive(warp, lanes, ordering);
              }
            }
          });
      return true;
    }
    return d.emit(
        Lanewise.control(
            waits
                ? (warp, r, lanes) ->
                    warp.paths().block(lanes, warp.block().cluster().barrier().await(warp, lanes))
                : (warp, r, lanes) ->
                    warp.block().cluster().barrier().arrive(warp, lanes, ordering)));
  }

  private static boolean blockBarrier(Decoding d) {
    d.has("cta");
    boolean aligned = d.has("aligned") || d.opcode().equals("bar") || d.isLockstep();
    String kind = d.oneOf("sync", "arrive", "red");
    boolean reduces = kind.equals("red");
    String reduction = reduces ? d.oneOf("popc", "and", "or") : "";
    int result = reduces ? d.target(0, d.type(1, 32)) : d.slots().sink();
    int next = reduces ? 1 : 0;
    int id = d.source(next++, Type.U32);
    boolean counted = d.operandCount() > next + (reduces ? 1 : 0);
    int count = counted ? d.source(next++, Type.U32) : id;
    int vote = reduces ? d.source(next, Type.PRED) : Instruction.ALWAYS;
    return d.emit(new Arrival(kind, reduction, aligned, counted, id, count, vote, result));
  }

  /**
   * Returns an unaligned {@code sync}, {@code arrive} or {@code red} at a block's barrier.
   *
   * @param threads the slot of how many take part, where 0 is all
   */
  public static Collective arrival(
      String kind, String reduction, int id, int threads, int vote, int result) {
    return new Arrival(kind, reduction, false, true, id, threads, vote, result);
  }

  /** A warp's arrival at a numbered barrier, which its lanes gather for first. */
  private static final class Arrival extends Collective {
    private static final int ID = 0;
    private static final int COUNT = 1;
    private static final int VOTE = 2;
    private static final int RESULT = 3;

    private final boolean waits;
    private final String reduction;
    private final boolean counted;

    Arrival(String kind, String reduction, boolean aligned, boolean counted, int... operands) {
      super("barrier." + kind, WHOLE_WARP, aligned, operands);
      waits = !kind.equals("arrive");
      this.reduction = reduction;
      this.counted = counted;
    }

    @Override
    protected void perform(Warp warp, Gathering gathering, int lanes) {
      int id = barrierOf(gathering, lanes);
      BlockBarrier phase = warp.block().barrier(id, warpsExpected(gathering, Lanes.first(lanes)));
      phase.arrive(warp, lanes, gathering.getPredicate(lanes, VOTE));
      if (!waits) {
        return;
      }
      warp.interpreter()
          .hold(
              new Wait() {
                @Override
                public boolean tryFinish() {
                  boolean over = phase.tryDepart(warp, lanes);
                  if (over && !reduction.isEmpty()) {
                    reduce(phase, gathering, lanes);
                  }
                  return over;
                }

                @Override
                public String describe() {
                  return "at barrier " + id + ", which " + phase.attendance() + " have reached";
                }
              });
    }

    private void reduce(BlockBarrier phase, Gathering gathering, int lanes) {
      if (reduction.equals("popc")) {
        gathering.setAll(lanes, RESULT, phase.votes());
      } else {
        boolean holds =
            reduction.equals("and") ? phase.votes() == phase.threads() : phase.votes() > 0;
        gathering.setPredicate(lanes, RESULT, holds ? Lanes.ALL : 0);
      }
    }

    private static int barrierOf(Gathering gathering, int lanes) {
      int id = (int) gathering.get(Lanes.first(lanes), ID);
      int others = lanes & ~gathering.agreeing(lanes, ID);
      if (others != 0) {
        int other = (int) gathering.get(Lanes.first(others), ID);
        String cause = "deadlock: lanes of one warp wait at barriers " + id + " and " + other;
        throw new Halt(Fault.Kind.DEADLOCK, Lanes.first(others), cause);
      }
      if (id < 0 || id >= Block.BARRIERS) {
        throw new Halt(Fault.Kind.OTHER, Lanes.first(lanes), "a block has no barrier " + id);
      }
      return id;
    }

    private int warpsExpected(Gathering gathering, int lane) {
      int threads = (int) gathering.get(lane, COUNT);
      if (!counted || threads == 0) {
        return BlockBarrier.ALL_WARPS;
      }
      if (threads < 0 || threads % Lanes.WARP_SIZE != 0) {
        throw new Halt(
            Fault.Kind.OTHER, lane, "a barrier's " + threads + " threads are not whole warps");
      }
      return threads / Lanes.WARP_SIZE;
    }
  }
}
