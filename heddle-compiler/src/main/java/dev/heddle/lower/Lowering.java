package dev.heddle.lower;

import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.lower.atomic.Atomics;
import dev.heddle.lower.call.ByValueParameters;
import dev.heddle.lower.call.Calls;
import dev.heddle.lower.call.Variadics;
import dev.heddle.lower.memory.Accesses;
import dev.heddle.lower.memory.MemoryCopies;
import dev.heddle.lower.types.IntegerSplitter;
import dev.heddle.lower.types.Operations;
import dev.heddle.lower.types.VectorSplitter;
import dev.heddle.target.Settings;
import dev.heddle.target.Target;

/** Rewrites a function with what its target has. Each step may leave work for those after it. */
public final class Lowering {
  private Lowering() {}

  /** Lowers one function, and changes nothing else in its module. */
  public static void run(Function function, Target target, Settings settings) {
    Body body = function.body();
    body.markLowered();
    new Atomics(body, target, settings).run();
    new Variadics(body, target).run();
    new MemoryCopies(body).run();
    new Calls(body, target).run();
    new ByValueParameters(body, target).run();
    new Accesses(body, target).run();
    new VectorSplitter(body, target).run();
    new Operations(body, target).run();
    new IntegerSplitter(body, target).run();
  }
}
