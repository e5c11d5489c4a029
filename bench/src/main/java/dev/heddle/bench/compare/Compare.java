package dev.heddle.bench.compare;

import dev.heddle.bench.common.Command;
import dev.heddle.bench.common.Llvm;
import dev.heddle.bench.common.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Times Heddle beside LLVM on a folder of modules, prints the tables, and can put them in the docs.
 */
final class Compare {
  private static final List<String> OPTIONS =
      List.of("threads", "memory", "chart=", "update=", "warm-up=", "libdevice=");

  private final Command command;

  private Compare(Command command) {
    this.command = command;
  }

  static void main(String[] words) {
    System.exit(
        Command.run(
            words,
            OPTIONS,
            command -> {
              try (Processes processes = new Processes()) {
                new Compare(command).run(processes);
                return true;
              }
            }));
  }

  private void run(Processes processes) throws IOException {
    var llvm = new Llvm(command.libdevice(), processes);
    var measurements =
        new Measurements(Command.project("bin/heddle").toString(), llvm, command.workloads());
    Duration warmUp = Duration.ofSeconds(Long.parseLong(command.value("warm-up", "30")));
    List<Timing> timings = measurements.timings(warmUp);
    String chart = command.value("chart", "");
    if (!chart.isEmpty()) {
      Files.writeString(Path.of(chart), Chart.of(timings));
    }

    Tables tables = new Tables(measurements, timings);
    publish("modules", tables.modules());
    publish("summary", tables.summary());
    if (command.flag("threads")) {
      publish("threads", tables.threads());
    }
    if (command.flag("memory")) {
      publish("memory", tables.memory());
    }
  }

  /**
   * Prints a table. If it is to be updated, it also replaces the one after its mark in the docs.
   */
  private void publish(String name, String table) throws IOException {
    System.out.println(table);
    if (!List.of(command.value("update", "").split(",")).contains(name)) {
      return;
    }
    Path page = Command.project("docs/performance.md");
    String text = Files.readString(page);
    String mark = "<!-- bench/compare " + name + " -->\n";
    if (!text.contains(mark)) {
      throw new IOException(page + " lacks the line " + mark.trim());
    }
    int start = text.indexOf(mark) + mark.length();
    String rest = text.substring(start).replaceFirst("^\n(\\|.*\n)*", "");
    Files.writeString(page, text.substring(0, start) + "\n" + table + rest);
  }
}
