package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Directives.Section;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code .loc} directives. ptxas finds the callers of inlined code by following each {@code
 * inlined_at} to an earlier {@code .loc}, so the calls come first, from the outermost inwards.
 */
final class LineTable {
  private final SourceFiles files;
  private final boolean hasLabels;
  private final boolean withInlining;
  private final Map<String, Integer> names = new LinkedHashMap<>();
  private final Map<Metadata, Integer> namesByScope = new HashMap<>();

  /** The calls that the latest location is inlined through, outermost first. */
  private final List<DebugLocation> announced = new ArrayList<>();

  private final List<DebugLocation> calls = new ArrayList<>();
  private @Nullable DebugLocation latest;

  /** DWARF brings labels, and its own account of inlined calls. */
  LineTable(SourceFiles files, boolean withDwarf, boolean mayInline) {
    hasLabels = withDwarf;
    this.files = files;
    withInlining = mayInline && !withDwarf;
  }

  boolean hasInlining() {
    return !names.isEmpty();
  }

  void beginFunction() {
    latest = null;
    announced.clear();
  }

  void moveTo(DebugLocation location, Directives out) {
    DebugLocation previous = latest;
    if (location.line() == 0 && previous != null && hasLabels) {
      return; // ptxas would lose the labels of this code.
    }
    latest = location;
    if (previous != null && readsAlike(location, previous)) {
      return;
    }
    DebugLocation call = withInlining ? location.inlinedAt() : null;
    boolean isAnnounced = call == null || (!announced.isEmpty() && announced.getLast() == call);
    if (call == null) {
      announced.clear();
    }
    write(location, isAnnounced || announce(location, out) ? call : null, out);
  }

  /** Writes the names of the inlined functions. */
  void writeNames(Directives out) {
    if (hasInlining()) {
      out.beginSection(Section.STRINGS);
      for (Map.Entry<String, Integer> name : names.entrySet()) {
        out.nameLabel(name.getValue());
        new Data().string(name.getKey()).write(out);
      }
      out.endSection();
    }
  }

  private boolean readsAlike(DebugLocation a, DebugLocation b) {
    return a.line() == b.line()
        && a.column() == b.column()
        && (!withInlining || a.inlinedAt() == b.inlinedAt())
        && a.scope().node(Field.FILE) == b.scope().node(Field.FILE);
  }

  /** Writes the calls that lead to a location, unless there are too many. */
  private boolean announce(DebugLocation location, Directives out) {
    calls.clear();
    for (DebugLocation call = location.inlinedAt(); call != null; call = call.inlinedAt()) {
      if (calls.size() == Nodes.DEEPEST) {
        return false;
      }
      calls.add(call);
    }
    int depth = 0;
    while (depth < announced.size()
        && !calls.isEmpty()
        && announced.get(depth) == calls.getLast()) {
      calls.removeLast();
      depth++;
    }
    while (announced.size() > depth) {
      announced.removeLast();
    }
    while (!calls.isEmpty()) {
      DebugLocation call = calls.removeLast();
      write(call, call.inlinedAt(), out);
      announced.add(call);
    }
    return true;
  }

  private void write(DebugLocation at, @Nullable DebugLocation call, Directives out) {
    int file = files.of(at.scope());
    if (call == null) {
      out.location(file, at.line(), at.column());
    } else {
      int name = nameOf(at.scope());
      int callFile = files.of(call.scope());
      out.inlinedLocation(file, at.line(), at.column(), name, callFile, call.line(), call.column());
    }
  }

  private int nameOf(Metadata scope) {
    Integer number = namesByScope.get(scope);
    if (number == null) {
      Metadata function = Nodes.subprogramOf(scope);
      Field field = function.has(Field.LINKAGE_NAME) ? Field.LINKAGE_NAME : Field.NAME;
      Integer known = names.putIfAbsent(function.text(field), names.size());
      number = known != null ? known : names.size() - 1;
      namesByScope.put(scope, number);
    }
    return number;
  }
}
