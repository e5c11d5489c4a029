package dev.heddle.run.sim.async;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Wait;
import dev.heddle.run.sim.machine.Warp;
import java.util.HashMap;
import java.util.Map;

/** The registers that a block's warps give up and take with {@code setmaxnreg}, for each thread. */
public final class RegisterPool implements Block.Unit {
  private final Map<Integer, Integer> counts = new HashMap<>();
  private final int initial;
  private int free;

  private RegisterPool(int initial) {
    this.initial = initial;
  }

  /** Returns the pool of a block whose threads start with so many registers. */
  public static RegisterPool of(Block block, int initial) {
    return block.unit(RegisterPool.class, () -> new RegisterPool(initial));
  }

  /** Returns a warp's wait until it has so many registers. */
  public Wait resize(Warp warp, int count, boolean increases) {
    int more = count - counts.getOrDefault(warp.index(), initial);
    if (increases ? more < 0 : more > 0) {
      String change = increases ? "inc cannot lower " : "dec cannot raise ";
      throw new Halt(
          Fault.Kind.OTHER, 0, "setmaxnreg." + change + (count - more) + " registers to " + count);
    }
    return new Wait() {
      @Override
      public boolean tryFinish() {
        if (more > free) {
          return false;
        }
        free -= more;
        counts.put(warp.index(), count);
        warp.worker().changed();
        return true;
      }

      @Override
      public String describe() {
        return "at setmaxnreg for " + more + " more registers, of which " + free + " are free";
      }
    };
  }
}
