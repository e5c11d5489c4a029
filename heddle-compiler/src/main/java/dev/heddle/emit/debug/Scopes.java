package dev.heddle.emit.debug;

import dev.heddle.ir.Body;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tree of scopes in one function, and which of its code lies in each. */
final class Scopes {
  private record Link(Metadata node, @Nullable DebugLocation call) {}

  private final SourceScope root;
  private final List<SourceScope> all = new ArrayList<>();
  private final Map<@Nullable DebugLocation, Map<Metadata, SourceScope>> byCall = new HashMap<>();
  private SourceScope current;
  private int steps;
  private int prologueEnd;

  Scopes(Body body, Metadata subprogram) {
    root = add(new SourceScope(subprogram, null, null));
    current = root;
    root.addBoundary(0);
    for (Metadata retained : subprogram.nodes(Field.RETAINED_NODES)) {
      if (retained.kind() == Kind.LOCAL_VARIABLE) {
        variable(retained, null);
      }
    }
    // Removed instructions count too: a function that was inlined and folded away is still listed.
    DebugLocation previous = null;
    for (int value = 0; value < body.valueCount(); value++) {
      DebugLocation location = body.location(value);
      if (location != null && location != previous) {
        find(location.scope(), location.inlinedAt());
        previous = location;
      }
    }
  }

  /** Each scope comes after its parent. */
  List<SourceScope> all() {
    return all;
  }

  /** Says that the code from a place on has a location. The first call is for the prologue. */
  void enter(DebugLocation location, int place) {
    if (++steps == 2) {
      prologueEnd = place;
    }
    SourceScope found = find(location.scope(), location.inlinedAt());
    moveTo(found == null ? root : found, place);
  }

  void leave(int place) {
    moveTo(root, place);
    root.addBoundary(place);
  }

  /** The first place at which a debugger would show a scope's variables. */
  int firstStop(SourceScope scope) {
    return scope == root ? prologueEnd : scope.ranges.get(0);
  }

  /** A variable in one inlined call, or null if it does not belong to this function. */
  @Nullable Whereabouts variable(Metadata node, @Nullable DebugLocation call) {
    SourceScope scope = find(node.node(Field.SCOPE), call);
    return scope == null ? null : scope.variables.computeIfAbsent(node, _ -> new Whereabouts());
  }

  private void moveTo(SourceScope target, int place) {
    SourceScope left = current;
    SourceScope entered = target;
    while (left != entered && left != null && entered != null) {
      if (left.depth >= entered.depth) {
        left.addBoundary(place);
        left = left.parent;
      } else {
        entered.addBoundary(place);
        entered = entered.parent;
      }
    }
    current = target;
  }

  private @Nullable SourceScope find(
      @Nullable Metadata innermost, @Nullable DebugLocation innerCall) {
    List<Link> missing = new ArrayList<>();
    Metadata node = innermost;
    DebugLocation call = innerCall;
    for (int i = 0; i < Nodes.DEEPEST && node != null; i++) {
      SourceScope known = byCall.getOrDefault(call, Map.of()).get(node);
      if (known != null) {
        return known.depth + missing.size() > Nodes.DEEPEST ? null : extend(known, missing);
      }
      if (node.kind() != Kind.LEXICAL_BLOCK_FILE) {
        missing.add(new Link(node, call));
      }
      if (Nodes.isBlock(node)) {
        node = node.node(Field.SCOPE);
      } else if (node.kind() == Kind.SUBPROGRAM && call != null) {
        node = call.scope();
        call = call.inlinedAt();
      } else {
        break;
      }
    }
    return null;
  }

  private SourceScope extend(SourceScope outer, List<Link> missing) {
    SourceScope scope = outer;
    while (!missing.isEmpty()) {
      Link link = missing.removeLast();
      scope = add(new SourceScope(link.node, link.call, scope));
    }
    return scope;
  }

  private SourceScope add(SourceScope scope) {
    all.add(scope);
    byCall.computeIfAbsent(scope.call, _ -> new HashMap<>()).put(scope.node, scope);
    return scope;
  }
}
