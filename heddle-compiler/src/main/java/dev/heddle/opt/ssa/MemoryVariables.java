package dev.heddle.opt.ssa;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Origins;
import dev.heddle.ir.Body;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.Op;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Takes source variables out of memory that a pass no longer keeps equal to them. */
public final class MemoryVariables {
  private final Body body;
  private final BitSet forgotten = new BitSet(0);
  private @Nullable Origins origins;

  /** By origin: the markers that may lead a debugger into its memory. */
  private @Nullable IntGroups markers;

  public MemoryVariables(Body body) {
    this.body = body;
  }

  /** Forgets the variables in the slot or parameter that a pointer is in, before it is replaced. */
  public void forget(int pointer) {
    if (!body.mayContain(Op.DEBUG_VALUE)) {
      return;
    }
    origins = origins != null ? origins : new Origins(body);
    markers = markers != null ? markers : findMarkers(origins);
    int origin = origins.of(pointer);
    for (int i = 0; !forgotten.get(origin) && i < markers.count(origin); i++) {
      Markers.forget(body, markers.get(origin, i));
    }
    forgotten.set(origin);
  }

  private IntGroups findMarkers(Origins origins) {
    IntList pairs = new IntList();
    for (int marker = 1; marker < body.valueCount(); marker++) {
      if (body.is(marker, Op.DEBUG_VALUE) && body.debugValue(marker) != NONE) {
        DebugBinding binding = body.payload(marker, DebugBinding.class);
        if (binding.isAddress() || DebugBinding.computes(binding.expression())) {
          pairs.add(origins.of(body.debugValue(marker)));
          pairs.add(marker);
        }
      }
    }
    return new IntGroups(body.valueCount(), pairs);
  }
}
