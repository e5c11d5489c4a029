package dev.heddle.run.sim.machine;

import dev.heddle.run.Statistics;
import dev.heddle.run.sim.ptx.Space;
import java.util.ArrayList;
import java.util.List;

/** Counts a launch's memory accesses by space, direction and width. */
public final class Counters {
  private static final List<String> OPERATIONS = List.of("load", "store", "atomic");
  private static final int MAX_BYTES = 32;

  private final long[][][] counts =
      new long[Space.values().length][OPERATIONS.size()][MAX_BYTES + 1];

  public void count(Space space, Site.Operation operation, int bytes, int threads) {
    int direction =
        switch (operation) {
          case LOAD -> 0;
          case STORE -> 1;
          case ATOMIC, REDUCTION -> 2;
        };
    counts[indexOf(space)][direction][bytes] += threads;
  }

  public List<Statistics.Accesses> accesses() {
    List<Statistics.Accesses> rows = new ArrayList<>();
    for (Space space : Space.values()) {
      for (int direction = 0; direction < OPERATIONS.size(); direction++) {
        long[] byWidth = counts[indexOf(space)][direction];
        for (int bytes = 1; bytes <= MAX_BYTES; bytes++) {
          if (byWidth[bytes] > 0) {
            String operation = OPERATIONS.get(direction);
            rows.add(new Statistics.Accesses(space.toString(), operation, bytes, byWidth[bytes]));
          }
        }
      }
    }
    return rows;
  }

  @SuppressWarnings("EnumOrdinal")
  private static int indexOf(Space space) {
    return space.ordinal();
  }
}
