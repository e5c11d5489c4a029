package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Run;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.machine.Window;
import java.util.List;

/** A run's JVM code, and the memory that it expects windows on. */
final class CompiledLoop {
  /** What {@link LoopCompiler} writes. */
  interface Body {
    /** Does what {@link Run#attempt} does, given a window for each {@link Reach}. */
    int run(Warp warp, long[] registers, int lanes, Window[] windows);
  }

  /** The bytes that a {@link LoadGroup} reads, counted from its first load's address. */
  record Reach(Access access, int from, int to, boolean guarded) {}

  private final Body body;
  private final Reach[] reaches;

  CompiledLoop(Body body, List<Reach> reaches) {
    this.body = body;
    this.reaches = reaches.toArray(new Reach[0]);
  }

  /** Rare cases stay out of the body, which the JVM would compile again for each that it meets. */
  int run(Warp warp, long[] registers, int lanes) {
    Window[] windows = warp.worker().windows(reaches.length);
    for (int i = 0; i < reaches.length; i++) {
      Reach reach = reaches[i];
      reach.access().begin(warp).show(windows[i], reach.from(), reach.to());
      if (windows[i].count() == 0 && !reach.guarded()) {
        return lanes;
      }
    }
    return body.run(warp, registers, lanes, windows);
  }
}
