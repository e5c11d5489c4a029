package dev.heddle.run;

/**
 * Two conflicting accesses that nothing orders.
 *
 * @param variable the variable or buffer that both touch
 * @param offset the first byte of it that both touch
 * @param first the access that ran first
 * @param second the access that ran later
 * @param missing what would order them, such as "block scope does not reach block 1"
 */
public record Race(String variable, long offset, Access first, Access second, String missing) {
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
    String headline = "data race on " + variable + " at offset " + offset + ": " + missing;
    return headline + "\n  " + first + "\n  " + second;
  }
}
