package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Control;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Type;
import java.util.List;

/** Branches, returns and the ends of threads. */
final class ControlOps {
  private static final int MAX_SLEEP_NANOSECONDS = 1_000_000;

  private ControlOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "bra" -> branch(d);
      case "brx" -> indexedBranch(d);
      case "call" -> d.emit(new Call(d));
      case "ret" -> leave(d, d.function().function().isKernel());
      case "exit" -> leave(d, true);
      case "trap" -> d.fault(Fault.Kind.TRAP, "the thread executed trap");
      case "nanosleep" -> sleep(d);
      case "griddepcontrol", "pmevent" -> d.ignore();
      default -> false;
    };
  }

  private static boolean branch(Decoding d) {
    boolean uniform = d.has("uni");
    int target = label(d, d.name(0));
    int pc = d.pc();
    FlowGraph flow = d.function().flow();
    return d.emit(
        new Control(target) {
          @Override
          public void execute(Warp warp, long[] r, int lanes) {
            if (uniform) {
              throw split("bra.uni", lanes, warp);
            }
            warp.paths().reconvergeAt(flow.reconvergence(pc));
            warp.paths().jump(lanes, target);
          }
        });
  }

  private static boolean indexedBranch(Decoding d) {
    d.oneOf("idx");
    boolean uniform = d.has("uni");
    int index = d.source(0, Type.U32);
    List<String> labels = d.statement().scope().targets(d.name(1));
    if (labels == null) {
      throw d.error(d.name(1) + " is not a list of branch targets");
    }
    int[] targets = labels.stream().mapToInt(name -> label(d, name)).toArray();
    int pc = d.pc();
    FlowGraph flow = d.function().flow();
    return d.emit(
        Lanewise.control((warp, r, lanes) -> {
          for (int rest = lanes; rest != 0; ) {
            int same = Lanes.agreeing(r, index, rest);
            if (same != warp.paths().active()) {
              if (uniform) {
                throw split("brx.idx.uni", same, warp);
              }
              warp.paths().reconvergeAt(flow.reconvergence(pc));
            }
            warp.paths().jump(same, choose(targets, r[index + Lanes.first(same)], same));
            rest &= ~same;
          }
        }));
  }

  private static int choose(int[] targets, long index, int lanes) {
    long chosen = Type.U32.extend(index);
    if (chosen >= targets.length) {
      String cause = "brx.idx has " + targets.length + " targets, and no target " + chosen;
      throw new Halt(Fault.Kind.OUT_OF_BOUNDS, Lanes.first(lanes), cause);
    }
    return targets[(int) chosen];
  }

  private static Halt split(String branch, int taken, Warp warp) {
    String sides = Lanes.toString(taken) + " and " + Lanes.toString(warp.paths().active() & ~taken);
    String cause = "the warp diverges at " + branch + ": lanes " + sides + " go different ways";
    return new Halt(Fault.Kind.DIVERGENCE, Lanes.first(taken), cause);
  }

  private static int label(Decoding d, String name) {
    int target = d.statement().scope().label(name);
    if (target < 0) {
      throw d.error("label " + name + " is not defined");
    }
    return target;
  }

  private static boolean leave(Decoding d, boolean exits) {
    d.has("uni");
    return d.emit(
        Lanewise.control(
            exits
                ? (warp, r, lanes) -> warp.interpreter().exit(lanes)
                : (warp, r, lanes) -> warp.paths().leave(lanes)));
  }

  private static boolean sleep(Decoding d) {
    Type type = d.type(32, 32);
    int duration = d.source(0, type);
    return d.emit(
        Lanewise.once((warp, r, lanes) -> {
          warp.worker()
              .tick(Math.min(type.extend(r[duration + Lanes.first(lanes)]), MAX_SLEEP_NANOSECONDS));
          warp.poll();
        }));
  }
}
