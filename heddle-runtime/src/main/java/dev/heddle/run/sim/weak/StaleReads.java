package dev.heddle.run.sim.weak;

import dev.heddle.run.Place;
import dev.heddle.run.StaleRead;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.order.Topology;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** The reads that got an older value than memory held, for a fault's report. */
final class StaleReads {
  /** Among so many of the latest, those of the thread that faults are looked for. */
  private static final int RECENT = 1 << 14;

  /** One thread's access. */
  record Side(Site site, int warp, int lane) {}

  private record Miss(Region region, long index, Side read, Side write) {
    Lines lines() {
      return new Lines(read.site().statement().line(), write.site().statement().line());
    }
  }

  private record Lines(int read, int write) {}

  private final Topology topology;
  private final ArrayDeque<Miss> recent = new ArrayDeque<>();
  private final SequencedMap<Lines, Miss> latestByLines = new LinkedHashMap<>();

  StaleReads(Topology topology) {
    this.topology = topology;
  }

  void add(Region region, long index, Side read, Side write) {
    Miss miss = new Miss(region, index, read, write);
    latestByLines.putLast(miss.lines(), miss);
    recent.addFirst(miss);
    if (recent.size() > RECENT) {
      recent.removeLast();
    }
  }

  /**
   * Returns one for each pair of places, the latest first, but a thread's own before all others.
   */
  List<StaleRead> list(Optional<Place> thread) {
    Stream<StaleRead> own =
        recent.stream()
            .map(this::describe)
            .filter(stale -> thread.isPresent() && isSameThread(stale.read(), thread.get()));
    Stream<StaleRead> all = latestByLines.sequencedValues().reversed().stream().map(this::describe);
    Map<List<String>, StaleRead> byPlaces = new LinkedHashMap<>();
    Stream.concat(own, all)
        .forEachOrdered(stale ->
            byPlaces.putIfAbsent(List.of(stale.read().line(), stale.missed().line()), stale));
    return List.copyOf(byPlaces.values());
  }

  private StaleRead describe(Miss miss) {
    long offset = Math.max(miss.index() - miss.region().firstIndex(), 0);
    return new StaleRead(miss.region().name(), offset, placeOf(miss.read()), placeOf(miss.write()));
  }

  private Place placeOf(Side side) {
    return topology.place(side.warp(), side.lane(), side.site());
  }

  private static boolean isSameThread(Place one, Place other) {
    return one.block().equals(other.block()) && one.thread().equals(other.thread());
  }
}
