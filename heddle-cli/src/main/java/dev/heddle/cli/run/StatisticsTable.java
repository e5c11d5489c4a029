package dev.heddle.cli.run;

import dev.heddle.run.Statistics;
import dev.heddle.run.Statistics.Accesses;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;

/** The text of {@code --stats}. */
final class StatisticsTable {
  private final StringBuilder text = new StringBuilder();

  private StatisticsTable() {}

  static String of(Statistics statistics) {
    var table = new StatisticsTable();
    statistics.timing().ifPresent(table::rows);
    table.row(statistics.totalInstructions(), "instructions");
    statistics.instructions().entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .forEach(opcode -> table.row(opcode.getValue(), "  " + opcode.getKey()));
    table.row(statistics.accesses().stream().mapToLong(Accesses::count).sum(), "memory accesses");
    statistics.accesses().stream()
        .sorted(
            Comparator.comparing(Accesses::space)
                .thenComparing(Accesses::operation)
                .thenComparingInt(Accesses::bytes))
        .forEach(table::row);
    return table.text.toString();
  }

  private void rows(Statistics.Timing timing) {
    row(timing.warpInstructions(), "warp instructions");
    row(timing.cycles(), "cycles");
  }

  private void row(Accesses sort) {
    row(sort.count(), "  " + sort.bytes() + "-byte " + sort.space() + " " + sort.operation());
  }

  private void row(long count, String label) {
    text.append(String.format(Locale.ROOT, "%12d  %s\n", count, label));
  }
}
