package dev.heddle.intrinsic;

/** The numbers from one to another, as the table writes them: {@code 4} or {@code 24..256/8}. */
final class Range {
  final long lowest;
  final long highest;
  final long step;

  Range(String text) {
    int slash = text.indexOf('/');
    String bounds = slash < 0 ? text : text.substring(0, slash);
    int dots = bounds.indexOf("..");
    lowest = Long.parseLong(dots < 0 ? bounds : bounds.substring(0, dots));
    highest = dots < 0 ? lowest : Long.parseLong(bounds.substring(dots + 2));
    step = slash < 0 ? 1 : Long.parseLong(text.substring(slash + 1));
  }

  boolean contains(long number) {
    return number >= lowest && number <= highest && number % step == 0;
  }

  @Override
  public String toString() {
    if (lowest == highest) {
      return Long.toString(lowest);
    }
    return "from " + lowest + " to " + highest + (step == 1 ? "" : " in steps of " + step);
  }
}
