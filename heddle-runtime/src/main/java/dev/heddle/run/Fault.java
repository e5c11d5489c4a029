package dev.heddle.run;

import java.util.List;
import java.util.Optional;

/**
 * What stopped a kernel.
 *
 * @param kind the sort of fault
 * @param message the cause in words, with the variable and offset but without the place
 * @param place where it happened; a GPU does not say
 * @param variable the variable or buffer concerned, if there is one
 * @param staleReads with weak memory, one earlier stale read for each pair of places: the thread's
 *     own first, and then the latest
 */
public record Fault(
    Kind kind,
    String message,
    Optional<Place> place,
    Optional<String> variable,
    List<StaleRead> staleReads) {
  private static final int LISTED_READS = 8;

  /** Copies the list. */
  public Fault {
    staleReads = List.copyOf(staleReads);
  }

  /** Makes a fault with no stale reads before it. */
  public Fault(Kind kind, String message, Optional<Place> place, Optional<String> variable) {
    this(kind, message, place, variable, List.of());
  }

  /** The sorts of fault. */
  public enum Kind {
    /** An access outside every variable and buffer, or in the wrong state space. */
    OUT_OF_BOUNDS,
    /** An access at an address that is not a multiple of its size. */
    MISALIGNED,
    /** A write to constant memory, or to bytes that {@code ld.global.nc} reads. */
    READ_ONLY,
    /** A {@code trap} instruction. */
    TRAP,
    /** A failed assertion. */
    ASSERTION,
    /** Threads that wait for each other for ever. */
    DEADLOCK,
    /** A warp that is split where it must be together, or a wrong member mask. */
    DIVERGENCE,
    /** An instruction or function that the simulator does not have. */
    UNSUPPORTED,
    /** Anything else that PTX leaves undefined, such as a stack overflow or a bad {@code free}. */
    OTHER,
    /** A launch that passed its limit on time or instructions. */
    LIMIT
  }

  @Override
  public String toString() {
    StringBuilder text =
        new StringBuilder(place.isPresent() ? place.get() + ": " + message : message);
    staleReads.stream()
        .limit(LISTED_READS)
        .forEach(read -> text.append('\n').append(read.toString().indent(2).stripTrailing()));
    if (staleReads.size() > LISTED_READS) {
      text.append("\n  and ").append(staleReads.size() - LISTED_READS).append(" more");
    }
    return text.toString();
  }
}
