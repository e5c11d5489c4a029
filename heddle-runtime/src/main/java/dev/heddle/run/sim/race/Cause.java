package dev.heddle.run.sim.race;

import dev.heddle.run.Race;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The races that one mistake seems to give, as a missing barrier before an unrolled loop does. */
final class Cause {
  private final Race first;
  private final boolean lacksBarrier;
  private final List<Race> others = new ArrayList<>();
  private final Set<String> variables = new HashSet<>();

  // The PTX lines between which one barrier would part the accesses of each race.
  private int after;
  private int before;

  Cause(Race first, boolean lacksBarrier) {
    this.first = first;
    this.lacksBarrier = lacksBarrier;
    variables.add(first.variable());
    after = earlierLine(first);
    before = laterLine(first);
  }

  /** Takes in a race if this may be its cause too, and returns whether it did. */
  boolean admit(Race race, boolean alsoLacksBarrier) {
    boolean shares =
        lacksBarrier
            ? alsoLacksBarrier && (narrowTo(race) || variables.contains(race.variable()))
            : isLikeFirst(race);
    if (shares) {
      others.add(race);
      variables.add(race.variable());
    }
    return shares;
  }

  Race toRace() {
    return new Race(
        first.variable(), first.offset(), first.first(), first.second(), first.missing(), others);
  }

  /** Keeps the lines where a barrier would serve another race too, unless there are none. */
  private boolean narrowTo(Race race) {
    int from = Math.max(after, earlierLine(race));
    int to = Math.min(before, laterLine(race));
    if (from < to) {
      after = from;
      before = to;
    }
    return from < to;
  }

  private boolean isLikeFirst(Race race) {
    return race.variable().equals(first.variable())
        && race.missing().equals(first.missing())
        && operations(race).equals(operations(first));
  }

  private static Set<String> operations(Race race) {
    return Set.copyOf(List.of(race.first().operation(), race.second().operation()));
  }

  private static int earlierLine(Race race) {
    return Math.min(race.first().place().ptxLine(), race.second().place().ptxLine());
  }

  private static int laterLine(Race race) {
    return Math.max(race.first().place().ptxLine(), race.second().place().ptxLine());
  }
}
