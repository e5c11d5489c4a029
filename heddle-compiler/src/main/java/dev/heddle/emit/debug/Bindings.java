package dev.heddle.emit.debug;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Body;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the markers of a function. A variable in named memory gets that as its home. For any other,
 * each marker becomes a {@link Move} of one {@link Part}.
 */
final class Bindings {
  /** A variable that is cut into more parts gets no location, to keep the work linear. */
  private static final int MOST_PARTS = 64;

  /** Some bits of a variable, or all. Its siblings, itself included, are sorted by first bit. */
  record Part(int index, long firstBit, long endBit, Whereabouts variable, List<Part> siblings) {
    boolean overlaps(Part other) {
      return firstBit < other.endBit && other.firstBit < endBit;
    }
  }

  /** A marker's effect: the number of the part's new location, or 0 if that is unknown. */
  record Move(Part part, int location) {}

  private record Marker(int value, DebugBinding binding, Expression expression) {}

  private final Body body;
  private final Homes homes;
  private final @Nullable Move[] moves;
  private final List<Part> parts = new ArrayList<>();
  private final List<Location> locations = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();

  Bindings(Listing listing, Scopes scopes, Homes homes) {
    body = listing.body();
    this.homes = homes;
    moves = new Move[body.valueCount()];
    Map<Whereabouts, List<Marker>> markers = new LinkedHashMap<>();
    for (int block : listing.blocks().toArray()) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        DebugLocation at = body.location(value);
        if (at != null && body.payload(value) instanceof DebugBinding binding) {
          Whereabouts variable = scopes.variable(binding.variable(), at.inlinedAt());
          if (variable != null && binding.variable().kind() == Kind.LABEL) {
            variable.setLabel(Math.max(listing.start(block), listing.end(value)));
          } else if (variable != null) {
            Marker marker = new Marker(value, binding, new Expression(binding.expression()));
            markers.computeIfAbsent(variable, _ -> new ArrayList<>()).add(marker);
          }
        }
      }
    }
    markers.forEach(this::bind);
  }

  List<Part> parts() {
    return parts;
  }

  /** The location with a number, from 1. */
  Location location(int number) {
    return locations.get(number - 1);
  }

  int locationCount() {
    return locations.size();
  }

  @Nullable Move moveOf(int instruction) {
    return moves[instruction];
  }

  private void bind(Whereabouts variable, List<Marker> markers) {
    // The slot of such a variable was promoted, and other markers follow its values.
    markers.removeIf(marker -> marker.binding.isAddress() && body.debugValue(marker.value) == NONE);
    List<@Nullable Location> found = new ArrayList<>();
    for (Marker marker : markers) {
      found.add(
          overhangs(marker) ? null : Location.of(body, marker.value, marker.expression, homes));
    }
    // Only a declared slot takes every assignment: stores that value markers follow may be gone.
    boolean unanimous = areUnanimous(markers, found);
    boolean partlyInMemory = false;
    for (int i = 0; i < markers.size(); i++) {
      Marker marker = markers.get(i);
      Location location = found.get(i);
      if (location != null && location.isSymbolic) {
        if ((unanimous || marker.binding.isAddress()) && isWhole(marker)) {
          variable.setHome(location);
          return;
        }
        partlyInMemory |= marker.binding.isAddress();
        found.set(i, null);
      }
    }
    // No marker follows a store through a pointer, so values would go stale.
    if (!partlyInMemory) {
      addMoves(variable, markers, found);
    }
  }

  private boolean areUnanimous(List<Marker> markers, List<@Nullable Location> found) {
    for (int i = 1; i < markers.size(); i++) {
      if (body.debugValue(markers.get(i).value) != body.debugValue(markers.getFirst().value)
          || !Location.same(found.get(i), found.getFirst())) {
        return false;
      }
    }
    return true;
  }

  private static boolean isWhole(Marker marker) {
    long size = Nodes.sizeOf(marker.binding.variable().node(Field.TYPE));
    long end = marker.expression.endBit();
    return marker.expression.firstBit() == 0
        && (end == Expression.WHOLE || (size > 0 && end >= size));
  }

  private static boolean overhangs(Marker marker) {
    long size = Nodes.sizeOf(marker.binding.variable().node(Field.TYPE));
    return !isWhole(marker) && marker.expression.endBit() > size;
  }

  private void addMoves(
      Whereabouts variable, List<Marker> markers, List<@Nullable Location> found) {
    List<Part> siblings = new ArrayList<>();
    for (int i = 0; i < markers.size() && siblings.size() <= MOST_PARTS; i++) {
      Marker marker = markers.get(i);
      moves[marker.value] = new Move(partOf(marker, variable, siblings), numberOf(found.get(i)));
    }
    if (siblings.size() > MOST_PARTS) {
      for (Marker marker : markers) {
        moves[marker.value] = null;
      }
    }
    siblings.sort((a, b) -> Long.compare(a.firstBit, b.firstBit));
  }

  private Part partOf(Marker marker, Whereabouts variable, List<Part> siblings) {
    long first = marker.expression.firstBit();
    long end = isWhole(marker) ? Expression.WHOLE : marker.expression.endBit();
    for (Part part : siblings) {
      if (part.firstBit == first && part.endBit == end) {
        return part;
      }
    }
    Part part = new Part(parts.size(), first, end, variable, siblings);
    parts.add(part);
    siblings.add(part);
    return part;
  }

  private int numberOf(@Nullable Location location) {
    if (location == null) {
      return 0;
    }
    Integer known = numbers.putIfAbsent(location.key(), locations.size() + 1);
    if (known != null) {
      return known;
    }
    locations.add(location);
    return locations.size();
  }
}
