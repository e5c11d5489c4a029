package dev.heddle.run.sim.race;

import dev.heddle.run.Race;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.order.Clock;
import dev.heddle.run.sim.order.ThreadClocks;
import dev.heddle.run.sim.order.Topology;
import dev.heddle.run.sim.ptx.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The races found, one for each pair of places, with the words that say what each lacks. */
final class Reports {
  /** One thread's access. */
  record Side(Site site, int warp, int lane, int time) {
    boolean isStrong() {
      return site.ordering().isStrong();
    }

    boolean isIn(Clock clock) {
      return clock.unknown(warp, 1 << lane, time) == 0;
    }
  }

  private record Pair(long earlier, long later) {}

  private final Topology topology;
  private final Set<Pair> pairs = new HashSet<>();
  private final List<Cause> causes = new ArrayList<>();

  Reports(Topology topology) {
    this.topology = topology;
  }

  /** Returns one race for each cause. */
  List<Race> races() {
    return causes.stream().map(Cause::toRace).toList();
  }

  boolean has(Site one, Site other) {
    return pairs.contains(pair(one, other));
  }

  /** Adds a race at an index of a region, given the clocks of the second access's thread. */
  void add(Region region, long index, Side first, Side second, ThreadClocks thread) {
    String flaw = flaw(first, second, thread);
    boolean inBlock = topology.distance(first.warp(), second.warp()) == Scope.BLOCK;
    String missing = flaw != null ? flaw : absence(first, second);
    add(region, index, first, second, missing, flaw == null && inBlock);
  }

  /** Adds a write that is ordered before an access through the asynchronous proxy, but unfenced. */
  void addUnfenced(Region region, long index, Side write, Side access) {
    add(region, index, write, access, "no fence.proxy.async comes between them", false);
  }

  private void add(
      Region region, long index, Side first, Side second, String missing, boolean lacksBarrier) {
    pairs.add(pair(first.site(), second.site()));
    long offset = Math.max(index - region.firstIndex(), 0);
    Race race = new Race(region.name(), offset, describe(first), describe(second), missing);
    for (Cause cause : causes) {
      if (cause.admit(race, lacksBarrier)) {
        return;
      }
    }
    causes.add(new Cause(race, lacksBarrier));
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

  /** Returns what is wrong with the synchronisation between two accesses, if there is any. */
  private @Nullable String flaw(Side first, Side second, ThreadClocks thread) {
    Scope distance = topology.distance(first.warp(), second.warp());
    if (first.isStrong() && second.isStrong()) {
      return first.site().scope().covers(distance)
          ? tooNarrow(second.site().scope(), first)
          : tooNarrow(first.site().scope(), second);
    }
    if (first.time() == History.PENDING) {
      return "the asynchronous access has not been waited for";
    }
    if (first.isIn(thread.unacquired())) {
      Scope acquired = thread.acquired();
      return acquired == null || acquired.covers(distance)
          ? "the first access was released, but no acquire or fence follows the read of the flag"
          : "the acquire's " + tooNarrow(acquired, first);
    }
    if (first.isIn(thread.overheard().block())) {
      Scope scope = first.isIn(thread.overheard().cluster()) ? Scope.CLUSTER : Scope.BLOCK;
      if (!scope.covers(distance)) {
        return "the release's " + tooNarrow(scope, second);
      }
    }
    return null;
  }

  private String absence(Side first, Side second) {
    Scope distance = topology.distance(first.warp(), second.warp());
    String barrier =
        switch (distance) {
          case BLOCK ->
              first.warp() == second.warp() ? "no warp or block barrier, and " : "no barrier, and ";
          case CLUSTER -> "no cluster barrier, and ";
          case DEVICE, SYSTEM -> "";
        };
    String weak = first.isStrong() || second.isStrong() ? "one access is not atomic, and " : "";
    return weak + barrier + "no release and acquire of " + distance + " scope orders them";
  }

  private String tooNarrow(Scope scope, Side unreached) {
    return scope + " scope does not reach " + topology.blockName(unreached.warp());
  }
}
