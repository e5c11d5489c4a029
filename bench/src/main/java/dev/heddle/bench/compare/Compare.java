package dev.heddle.bench.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Times Heddle beside LLVM on a folder of modules, prints the tables, and can put them in the docs.
 */
final class Compare {
  private static final String USAGE =
      "usage: bench/compare FOLDER [--threads] [--memory] [--chart=FILE] [--update=TABLE,...]"
          + " [--warm-up=SECONDS] [--libdevice=FILE]";
  private static final Set<String> OPTIONS =
      Set.of("--threads", "--memory", "--chart", "--update", "--warm-up", "--libdevice");
  private static final String LIBDEVICE = "nvvm/libdevice/libdevice.10.bc";

  private final Path root = Path.of(System.getProperty("heddle.root", "."));
  private final Map<String, String> options = new LinkedHashMap<>();
  private final List<String> folders = new ArrayList<>();

  private Compare(String[] args) {
    for (String word : args) {
      String[] parts = word.split("=", 2);
      if (OPTIONS.contains(parts[0])) {
        options.put(parts[0], parts.length == 2 ? parts[1] : "");
      } else {
        folders.add(word);
      }
    }
    if (folders.size() != 1 || !Files.isDirectory(Path.of(folders.getFirst()))) {
      throw new IllegalArgumentException(USAGE);
    }
  }

  static void main(String[] args) {
    try (Processes processes = new Processes()) {
      new Compare(args).run(processes);
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("compare: " + e.getMessage());
      System.exit(1);
    }
  }

  private void run(Processes processes) throws IOException {
    List<Workload> workloads = Workload.in(Path.of(folders.getFirst()));
    if (workloads.isEmpty()) {
      throw new IllegalArgumentException(folders.getFirst() + " holds no .ll or .bc file");
    }
    var measurements =
        new Measurements(
            root.resolve("bin/heddle").toString(), new Llvm(libdevice(), processes), workloads);
    Duration warmUp = Duration.ofSeconds(Long.parseLong(options.getOrDefault("--warm-up", "30")));
    Measurements.StartUp startUp = measurements.startUp();
    List<Timing> timings = measurements.timings(startUp, warmUp);
    String chart = options.get("--chart");
    if (chart != null) {
      Files.writeString(Path.of(chart), Chart.of(timings));
    }

    Tables tables = new Tables(measurements, timings);
    publish("modules", tables.modules());
    publish("summary", tables.summary(startUp));
    if (options.containsKey("--threads")) {
      publish("threads", tables.threads());
    }
    if (options.containsKey("--memory")) {
      publish("memory", tables.memory());
    }
  }

  private Path libdevice() {
    Path toolkit = Path.of(System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda"));
    return Path.of(options.getOrDefault("--libdevice", toolkit.resolve(LIBDEVICE).toString()));
  }

  /**
   * Prints a table. If it is to be updated, it also replaces the one after its mark in the docs.
   */
  private void publish(String name, String table) throws IOException {
    System.out.println(table);
    if (!List.of(options.getOrDefault("--update", "").split(",")).contains(name)) {
      return;
    }
    Path page = root.resolve("docs/performance.md");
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
