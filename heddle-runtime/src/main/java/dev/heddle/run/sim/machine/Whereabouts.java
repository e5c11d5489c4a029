package dev.heddle.run.sim.machine;

import dev.heddle.run.Place;
import dev.heddle.run.sim.ptx.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where the threads of a stopped launch are: those that run first, and then the larger crowds. */
final class Whereabouts {
  private static final int SHOWN = 8;

  /** Some lanes of a warp at a statement, and what they wait for there, if anything. */
  record Group(int lanes, Statement statement, Optional<String> awaited) {}

  private record Spot(int line, Optional<String> awaited) {}

  /** All the threads at a spot, and the first of them. */
  private record Crowd(int threads, Place first, Optional<String> awaited) {
    Crowd with(Crowd other) {
      return new Crowd(threads + other.threads, first, awaited);
    }

    @Override
    public String toString() {
      String doing = awaited.map(what -> "waiting " + what).orElse("running");
      return threads + (threads == 1 ? " thread " : " threads ") + doing + ", from " + first;
    }
  }

  private final List<Crowd> crowds;

  /** Looks at warps, of which one at least has threads left. */
  Whereabouts(List<Warp> warps) {
    Map<Spot, Crowd> spots = new LinkedHashMap<>();
    for (Warp warp : warps) {
      for (Group group : warp.interpreter().groups()) {
        Place first = warp.place(Lanes.first(group.lanes()), group.statement());
        spots.merge(
            new Spot(first.ptxLine(), group.awaited()),
            new Crowd(Integer.bitCount(group.lanes()), first, group.awaited()),
            Crowd::with);
      }
    }
    crowds = new ArrayList<>(spots.values());
    crowds.sort(
        Comparator.comparing((Crowd crowd) -> crowd.awaited().isPresent())
            .thenComparingInt(crowd -> -crowd.threads()));
  }

  Place busiest() {
    return crowds.getFirst().first();
  }

  /** Returns a line for each place, each after a line break. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    crowds.stream().limit(SHOWN).forEach(crowd -> text.append("\n  ").append(crowd));
    if (crowds.size() > SHOWN) {
      int rest = crowds.stream().skip(SHOWN).mapToInt(Crowd::threads).sum();
      text.append("\n  ").append(rest).append(" elsewhere");
    }
    return text.toString();
  }
}
