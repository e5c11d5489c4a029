package dev.heddle.run.sim.machine;

import dev.heddle.run.Statistics;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Counts a launch's instructions, and its memory accesses by space, direction and width. */
public final class Counters {
  private static final List<String> OPERATIONS = List.of("load", "store", "atomic");
  private static final int MAX_BYTES = 32;

  private final long[][][] counts =
      new long[Space.values().length][OPERATIONS.size()][MAX_BYTES + 1];

  private final IdentityHashMap<List<Statement>, long[]> executions = new IdentityHashMap<>();

  private long warpInstructions;
  private long cycles;

  /** Counts a machine instruction that a warp has issued, and the cycles that it took. */
  public void issue(long elapsed) {
    warpInstructions++;
    cycles += elapsed;
  }

  public Statistics statistics() {
    Optional<Statistics.Timing> timing =
        warpInstructions == 0
            ? Optional.empty()
            : Optional.of(new Statistics.Timing(warpInstructions, cycles));
    return new Statistics(instructions(), accesses(), timing);
  }

  /** Returns how many threads have run each of some statements, for the caller to add to. */
  public long[] executionsOf(List<Statement> code) {
    return executions.computeIfAbsent(code, _ -> new long[code.size()]);
  }

  /** Returns how often each opcode has run. A step without a name is no instruction. */
  private Map<String, Long> instructions() {
    Map<String, Long> table = new HashMap<>();
    executions.forEach((code, threads) -> {
      for (int pc = 0; pc < threads.length; pc++) {
        if (threads[pc] > 0 && !code.get(pc).mnemonic().isEmpty()) {
          table.merge(code.get(pc).opcode(), threads[pc], Long::sum);
        }
      }
    });
    return table;
  }

  public void count(Space space, Site.Operation operation, int bytes, int threads) {
    int direction =
        switch (operation) {
          case LOAD -> 0;
          case STORE -> 1;
          case ATOMIC, REDUCTION -> 2;
        };
    counts[indexOf(space)][direction][bytes] += threads;
  }

  private List<Statistics.Accesses> accesses() {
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
