package dev.heddle.transform;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Origins;
import dev.heddle.ir.Body;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.Markers;
import dev.heddle.ir.Op;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The source variables that lie in memory, which a pass must keep equal to them or forget. */
public final class MemoryVariables {
  private final Body body;
  private final BitSet forgotten = new BitSet(0);
  private final Origins origins;

  /** By origin: the markers that may lead a debugger into its memory. */
  private @Nullable IntGroups markers;

  public MemoryVariables(Body body) {
    this.body = body;
    origins = new Origins(body);
  }

  /** Whether a variable may be in the slot or parameter that a pointer is in. */
  public boolean mayLieAt(int pointer) {
    return body.mayContain(Op.DEBUG_VALUE) && markers().count(origins.of(pointer)) > 0;
  }

  /** Forgets the variables that {@link #mayLieAt} a pointer, before it is replaced. */
  public void forget(int pointer) {
    if (!mayLieAt(pointer)) {
      return;
    }
    int origin = origins.of(pointer);
    for (int i = 0; !forgotten.get(origin) && i < markers().count(origin); i++) {
      Markers.forget(body, markers().get(origin, i));
    }
    forgotten.set(origin);
  }

  private IntGroups markers() {
    markers = markers != null ? markers : findMarkers();
    return markers;
  }

  private IntGroups findMarkers() {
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
