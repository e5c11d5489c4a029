package dev.heddle.run.sim.race;

import dev.heddle.run.Race;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The races found, one for each pair of places, and the words that say what each lacks. */
final class Reports {
  /** One thread's access. */
  record Side(Site site, int warp, int lane, int time) {
    boolean isIn(Clock clock) {
      return clock.unknown(warp, 1 << lane, time) == 0;
    }
  }

  private record Pair(long earlier, long later) {}

  private final Topology topology;
  private final Set<Pair> pairs = new HashSet<>();
  private final List<Race> races = new ArrayList<>();

  Reports(Topology topology) {
    this.topology = topology;
  }

  List<Race> races() {
    return races;
  }

  boolean has(Site one, Site other) {
    return pairs.contains(pair(one, other));
  }

  /** Adds a race at an index of a region, given the clocks of the second access's thread. */
  void add(Region region, long index, Side first, Side second, ThreadClocks thread) {
    add(region, index, first, second, missing(first, second, thread));
  }

  /** Adds a write that is ordered before an access through the asynchronous proxy, but unfenced. */
  void addUnfenced(Region region, long index, Side write, Side access) {
    add(region, index, write, access, "no fence.proxy.async comes between them");
  }

  private void add(Region region, long index, Side first, Side second, String missing) {
    pairs.add(pair(first.site(), second.site()));
    long offset = Math.max(index - region.firstIndex(), 0);
    races.add(new Race(region.name(), offset, describe(first), describe(second), missing));
  }

  private static Pair pair(Site one, Site other) {
    long a = placeOf(one.statement());
    long b = placeOf(other.statement());
    return new Pair(Math.min(a, b), Math.max(a, b));
  }

  /** A place is a line of the source where the PTX tells it, and otherwise one of the PTX. */
  private static long placeOf(Statement statement) {
    return statement.sourceLine() == 0
        ? -statement.line()
        : ((long) statement.sourceFile() << Integer.SIZE) + statement.sourceLine();
  }

  private Race.Access describe(Side side) {
    Site site = side.site();
    String operation =
        switch (site.operation()) {
          case LOAD -> "read";
          case STORE -> "write";
          case ATOMIC, REDUCTION -> "atomic";
        };
    return new Race.Access(
        site.role().isAsynchronous() ? "asynchronous " + operation : operation,
        site.ordering().toString(),
        site.ordering().isStrong() ? site.scope().toString() : "",
        topology.place(side.warp(), side.lane(), site));
  }

  private String missing(Side first, Side second, ThreadClocks thread) {
    Scope distance = topology.distance(first.warp(), second.warp());
    boolean firstIsStrong = first.site().ordering().isStrong();
    boolean secondIsStrong = second.site().ordering().isStrong();
    if (firstIsStrong && secondIsStrong) {
      return first.site().scope().covers(distance)
          ? tooNarrow(second.site().scope(), first)
          : tooNarrow(first.site().scope(), second);
    }
    if (first.time() == History.PENDING) {
      return "the asynchronous access has not been waited for";
    }
    if (first.isIn(thread.observed.acquiredBy(Clock.EMPTY, Scope.SYSTEM))) {
      return thread.acquired == null || thread.acquired.covers(distance)
          ? "the first access was released, but no acquire or fence follows the read of the flag"
          : "the acquire's " + tooNarrow(thread.acquired, first);
    }
    if (first.isIn(thread.overheard.block())) {
      Scope scope = first.isIn(thread.overheard.cluster()) ? Scope.CLUSTER : Scope.BLOCK;
      if (!scope.covers(distance)) {
        return "the release's " + tooNarrow(scope, second);
      }
    }
    String barrier =
        switch (distance) {
          case BLOCK ->
              first.warp() == second.warp() ? "no warp or block barrier, and " : "no barrier, and ";
          case CLUSTER -> "no cluster barrier, and ";
          case DEVICE, SYSTEM -> "";
        };
    String weak = firstIsStrong || secondIsStrong ? "one access is not atomic, and " : "";
    return weak + barrier + "no release and acquire of " + distance + " scope orders them";
  }

  private String tooNarrow(Scope scope, Side unreached) {
    return scope + " scope does not reach " + topology.blockName(unreached.warp());
  }
}
