package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Routine.Local;
import dev.heddle.run.sim.machine.Routine.Value;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a routine by some lanes of a warp. */
public final class Frame {
  private static final int MAX_DEPTH = 1 << 15;

  final Routine routine;
  final long[] registers;
  private final Worker worker;
  private final @Nullable Frame caller;
  private final List<Value> destinations;
  private final int depth;

  /** Whether this call, or one that it is inside of, is of a routine that was already running. */
  private final boolean recursive;

  private int users;

  /** Makes a frame whose results go to the caller's {@code destinations}. */
  Frame(
      Worker worker, Routine routine, @Nullable Frame caller, List<Value> destinations, int lanes) {
    this.worker = worker;
    this.routine = routine;
    this.caller = caller;
    this.destinations = destinations;
    users = lanes;
    depth = caller == null ? 0 : caller.depth + 1;
    if (depth > MAX_DEPTH) {
      throw new Halt(
          Fault.Kind.OTHER,
          Lanes.first(lanes),
          "stack overflow: calls nest deeper than " + MAX_DEPTH);
    }
    recursive = caller != null && (caller.recursive || caller.isInside(routine));
    registers = worker.takeRegisters(routine);
  }

  /** Takes the caller's arguments, and puts the routine's variables on each lane's stack. */
  void enter(Warp warp, List<Value> arguments) {
    Routine.Layout layout = routine.layout();
    int width = warp.grid().width();
    for (int i = 0; caller != null && i < arguments.size(); i++) {
      copy(caller.registers, arguments.get(i), registers, layout.parameters().get(i), users, width);
    }
    for (int rest = usesStack() ? users : 0; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      ThreadStack stack = warp.stack(lane);
      registers[layout.stackMark() + lane] = stack.top();
      if (recursive) {
        stack.recurse(layout.locals().stream().mapToLong(local -> local.variable().size()).sum());
      }
      for (Local local : layout.locals()) {
        Variable variable = local.variable();
        Region region = stack.push(variable.name(), variable.size(), variable.alignment());
        registers[local.address() + lane] = region.base();
        if (local.value() != null) {
          exchange(region, local.value(), lane, width, true);
        }
      }
    }
  }

  /** Hands some lanes' results to the caller, and pops their variables. */
  void leave(Warp warp, int lanes) {
    Routine.Layout layout = routine.layout();
    int width = warp.grid().width();
    for (int rest = usesStack() ? lanes : 0; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      ThreadStack stack = warp.stack(lane);
      for (Local local : layout.locals()) {
        if (local.value() != null) {
          Region region = stack.regions().nearest(registers[local.address() + lane]);
          if (region != null && region.size() == local.value().bytes()) {
            exchange(region, local.value(), lane, width, false);
          }
        }
      }
      stack.popTo(registers[layout.stackMark() + lane]);
    }
    for (int i = 0; caller != null && i < destinations.size(); i++) {
      copy(registers, layout.results().get(i), caller.registers, destinations.get(i), lanes, width);
    }
    abandon(lanes);
  }

  /** Lets go of some lanes, and of the registers with the last. */
  void abandon(int lanes) {
    users &= ~lanes;
    if (users == 0) {
      worker.giveBack(routine, registers);
    }
  }

  @Nullable Frame caller() {
    return caller;
  }

  private boolean usesStack() {
    return recursive || routine.layout().usesStack();
  }

  private boolean isInside(Routine callee) {
    Frame frame = this;
    while (frame != null && frame.routine != callee) {
      frame = frame.caller;
    }
    return frame != null;
  }

  private void exchange(Region region, Value value, int lane, int width, boolean toMemory) {
    for (int i = 0; i < value.bytes(); i++) {
      int slot = value.slot() + (i >>> 3) * width + lane;
      int index = region.firstIndex() + i;
      if (toMemory) {
        region.store(index, 1, registers[slot] >>> (8 * i));
      } else {
        registers[slot] ^=
            (((registers[slot] >>> (8 * i)) ^ region.load(index, 1)) & 0xff) << (8 * i);
      }
    }
  }

  private static void copy(
      long[] from, Value source, long[] to, Value target, int lanes, int width) {
    if (target.predicate()) {
      Lanes.setPredicate(to, target.slot(), lanes, (int) from[source.slot()]);
      return;
    }
    for (int at = 0, end = target.words() * width; at < end; at += width) {
      for (int rest = lanes; rest != 0; rest &= rest - 1) {
        int lane = Lanes.first(rest);
        to[target.slot() + at + lane] = from[source.slot() + at + lane];
      }
    }
  }
}
