package dev.heddle.run;

import java.util.List;

/**
 * How memory after a replay compares with the recording.
 *
 * @param result how the launch went
 * @param differences one for each buffer or variable that differs, in the recording's order
 * @param uncompared variables that the recorded launch changed, but the replayed module lacks
 */
public record Verification(
    LaunchResult result, List<Difference> differences, List<String> uncompared) {

  /**
   * How one buffer or variable differs.
   *
   * @param name the buffer or variable
   * @param count how many of its elements differ
   * @param index the first element that does
   * @param type the type of the elements
   * @param recorded the bits of that element in the recording
   * @param replayed its bits now
   */
  public record Difference(
      String name, long count, long index, ElementType type, long recorded, long replayed) {
    @Override
    public String toString() {
      String differ = count == 1 ? "element differs" : "elements differ";
      return "%s[%d] is %s, but %s was recorded; %d %s %s"
          .formatted(name, index, show(replayed), show(recorded), count, type, differ);
    }

    /** A float's bits tell apart values that print alike, such as two NaNs. */
    private String show(long bits) {
      return type.format(bits) + (type.isFloat() ? " (0x" + Long.toHexString(bits) + ")" : "");
    }
  }

  /** Copies the lists. */
  public Verification {
    differences = List.copyOf(differences);
    uncompared = List.copyOf(uncompared);
  }

  /** Returns whether no difference was found. */
  public boolean matches() {
    return differences.isEmpty();
  }
}
