package dev.heddle.frontend;

import static java.util.Objects.requireNonNull;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The numbered metadata nodes of a module. A node is read when it is first asked for, along with
 * all that it reaches, through a work list and not by recursion.
 */
public abstract class MetadataTable {
  private @Nullable Metadata[] nodes;
  private final IntList unread = new IntList();
  private final IdentityHashMap<Metadata, DebugLocation> locations = new IdentityHashMap<>(2);
  private final Map<Place, DebugLocation> places = new HashMap<>();

  /** A location as a key. */
  private record Place(int line, int column, Metadata scope, @Nullable DebugLocation inlinedAt) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Place that
          && line == that.line
          && column == that.column
          && scope == that.scope
          && inlinedAt == that.inlinedAt;
    }

    @Override
    public int hashCode() {
      return (line * 257 + column) * 31 + scope.hashCode() + 61 * Objects.hashCode(inlinedAt);
    }
  }

  protected MetadataTable(int size) {
    nodes = new Metadata[size];
  }

  /** Forgets the nodes from one index up to another, and makes room for them. */
  protected final void renew(int from, int to) {
    if (to > nodes.length) {
      nodes = Arrays.copyOf(nodes, to + to / 2);
    }
    Arrays.fill(nodes, from, to, null);
  }

  /** Fills a node from the input, naming the nodes in it by {@link #reference}. */
  protected abstract void read(int index, Metadata node);

  /** A node that may be empty until {@link #readAll} returns. */
  protected final Metadata reference(int index) {
    Metadata node = nodes[index];
    if (node == null) {
      node = new Metadata();
      nodes[index] = node;
      unread.add(index);
    }
    return node;
  }

  protected final boolean hasUnread() {
    return !unread.isEmpty();
  }

  /** Reads every node that has been referred to. */
  protected final void readAll() {
    while (!unread.isEmpty()) {
      int index = unread.pop();
      read(index, requireNonNull(nodes[index]));
    }
  }

  /** The location of an instruction, or null if the node is none. */
  public final @Nullable DebugLocation location(@Nullable Object node) {
    if (!(node instanceof Metadata place) || place.kind() != Metadata.Kind.LOCATION) {
      return null;
    }
    return location(
        (int) place.number(Field.LINE),
        (int) place.number(Field.COLUMN),
        place.get(Field.SCOPE),
        place.get(Field.INLINED_AT));
  }

  /** The location of an instruction. Equal ones are one instance. */
  public final @Nullable DebugLocation location(
      int line, int column, @Nullable Object scope, @Nullable Object inlinedAt) {
    if (!(scope instanceof Metadata within)) {
      return null;
    }
    var place =
        new Place(line, column, within, inlinedAt instanceof Metadata call ? callSite(call) : null);
    DebugLocation location = places.get(place);
    if (location == null) {
      location = new DebugLocation(line, column, within, place.inlinedAt);
      places.put(place, location);
    }
    return location;
  }

  /** The location of an inlined call. Each node has its own, even if another is equal. */
  private @Nullable DebugLocation callSite(Metadata call) {
    DebugLocation known = locations.get(call);
    if (known != null) {
      return known;
    }
    List<Metadata> chain = new ArrayList<>();
    for (Metadata next = call; next != null && known == null; ) {
      if (chain.size() > nodes.length + Limits.NESTING) {
        throw new CompileError("a debug location is inlined into itself");
      }
      chain.add(next);
      next = next.node(Field.INLINED_AT);
      known = locations.get(next);
    }
    for (Metadata site : chain.reversed()) {
      Metadata scope = site.node(Field.SCOPE);
      if (scope == null) {
        throw new CompileError("a debug location has no scope");
      }
      known =
          new DebugLocation(
              (int) site.number(Field.LINE), (int) site.number(Field.COLUMN), scope, known);
      locations.put(site, known);
    }
    return known;
  }

  /** Sets the fields that a subprogram's {@code spFlags} hold. */
  protected static void setSubprogramFlags(Metadata subprogram, long flags) {
    subprogram.set(Field.VIRTUALITY, flags & 3);
    subprogram.set(Field.IS_LOCAL, flags >> 2 & 1);
    subprogram.set(Field.IS_DEFINITION, flags >> 3 & 1);
    subprogram.set(Field.IS_OPTIMIZED, flags >> 4 & 1);
  }
}
