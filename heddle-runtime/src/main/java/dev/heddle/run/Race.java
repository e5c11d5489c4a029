package dev.heddle.run;

import java.util.List;
import java.util.stream.Stream;

/**
 * Two conflicting accesses that nothing orders.
 *
 * @param variable the variable or buffer that both touch
 * @param offset the first byte of it that both touch
 * @param first the access that ran first
 * @param second the access that ran later
 * @param missing what would order them, such as "block scope does not reach block 1"
 * @param others the races at other pairs of places that seem to have the same cause
 */
public record Race(
    String variable, long offset, Access first, Access second, String missing, List<Race> others) {
  private static final int LISTED_LINES = 8;

  /** Copies the list. */
  public Race {
    others = List.copyOf(others);
  }

  /** Makes a race that has no others with it. */
  public Race(String variable, long offset, Access first, Access second, String missing) {
    this(variable, offset, first, second, missing, List.of());
  }

  /**
   * One side of a race.
   *
   * @param operation what it does, such as {@code read}, {@code write} or {@code atomic}
   * @param ordering as PTX spells it: {@code weak}, {@code relaxed}, {@code acquire} and so on
   * @param scope {@code block}, {@code cluster}, {@code device} or {@code system}; empty if weak
   * @param place who does it, and where
   */
  public record Access(String operation, String ordering, String scope, Place place) {
    @Override
    public String toString() {
      String reach = scope.isEmpty() ? "" : " with " + scope + " scope";
      return ordering + " " + operation + reach + " by " + place;
    }
  }

  @Override
  public String toString() {
    String headline =
        "data race on " + KernelNames.describe(variable) + " at offset " + offset + ": " + missing;
    return headline + "\n  " + first + "\n  " + second + (others.isEmpty() ? "" : describeOthers());
  }

  private String describeOthers() {
    List<String> variables =
        others.stream().map(Race::variable).distinct().map(KernelNames::describe).toList();
    List<String> lines =
        others.stream()
            .flatMap(race -> Stream.of(race.first().place().line(), race.second().place().line()))
            .distinct()
            .toList();
    return "\n  and likewise %s more %s of places, on %s: %s%s"
        .formatted(
            others.size(),
            others.size() == 1 ? "pair" : "pairs",
            String.join(", ", variables),
            String.join(", ", lines.subList(0, Math.min(lines.size(), LISTED_LINES))),
            lines.size() > LISTED_LINES ? ", ..." : "");
  }
}
