package dev.heddle.transform;

import dev.heddle.ir.DebugLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The debug locations of one inlined call: the callee's own, each ending at that call. */
final class InlinedLocations {
  private final @Nullable DebugLocation call;

  /** The call's own instance, which tells this copy from others made at the same place. */
  private final @Nullable DebugLocation site;

  private final Map<DebugLocation, DebugLocation> copies;

  InlinedLocations(@Nullable DebugLocation call) {
    this.call = call;
    site = call == null ? null : within(call, call.inlinedAt());
    copies = call == null ? Map.of() : new HashMap<>();
  }

  /** Code without a location of its own belongs to the call. */
  @Nullable DebugLocation of(@Nullable DebugLocation location) {
    if (call == null || location == null) {
      return call;
    }
    DebugLocation known = copies.get(location);
    return known != null ? known : copyChain(location);
  }

  private @Nullable DebugLocation copyChain(DebugLocation innermost) {
    List<DebugLocation> uncopied = new ArrayList<>();
    DebugLocation link = innermost;
    while (link != null && !copies.containsKey(link)) {
      uncopied.add(link);
      link = link.inlinedAt();
    }
    DebugLocation copy = link == null ? site : copies.get(link);
    for (DebugLocation original : uncopied.reversed()) {
      copy = within(original, copy);
      copies.put(original, copy);
    }
    return copy;
  }

  private static DebugLocation within(DebugLocation place, @Nullable DebugLocation inlinedAt) {
    return new DebugLocation(place.line(), place.column(), place.scope(), inlinedAt);
  }
}
