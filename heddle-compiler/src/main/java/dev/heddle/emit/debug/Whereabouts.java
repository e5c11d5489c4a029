package dev.heddle.emit.debug;

import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one source variable is: always in one home, or in different locations along the code. */
final class Whereabouts {
  /** The code from one place up to another. */
  record Span(int start, int end) {}

  record Stay(Span span, Location location) {}

  private final IntList places = new IntList(2);
  private final List<@Nullable Location> locations = new ArrayList<>();
  private @Nullable Location home;
  private int label = -1;

  /** The place of what is no variable but a label; negative for any other. */
  int label() {
    return label;
  }

  void setLabel(int place) {
    label = place;
  }

  void setHome(Location home) {
    this.home = home;
  }

  /** Says where the variable is from a place on, which is no earlier than the last one. */
  void moveTo(int place, @Nullable Location location) {
    if (!places.isEmpty() && places.last() == place) {
      places.pop();
      locations.removeLast();
    }
    if (!Location.same(location, locations.isEmpty() ? null : locations.getLast())) {
      places.add(place);
      locations.add(location);
    }
  }

  /** The one location that it has in all of a span, if there is one. */
  @Nullable Location throughout(Span span) {
    List<Stay> stays = stays(span);
    if (stays.size() != 1) {
      return home;
    }
    Span covered = stays.getFirst().span;
    return covered.start == span.start && covered.end == span.end
        ? stays.getFirst().location
        : null;
  }

  /** Its changing locations within a span. */
  List<Stay> stays(Span span) {
    List<Stay> stays = new ArrayList<>();
    for (int i = 0; i < places.size(); i++) {
      int start = Math.max(span.start, places.get(i));
      int end = i + 1 < places.size() ? Math.min(span.end, places.get(i + 1)) : span.end;
      Location location = locations.get(i);
      if (location != null && start < end) {
        stays.add(new Stay(new Span(start, end), location));
      }
    }
    return stays;
  }
}
