package dev.heddle.bench.kernels;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the file that says how to launch each module's kernels. */
final class LaunchTable {
  /** Launches that follow one another on the same buffers. */
  record Scenario(List<Step> steps) {}

  private final Map<String, List<Scenario>> byModule = new LinkedHashMap<>();
  private List<Scenario> section = new ArrayList<>();

  private LaunchTable() {}

  /** Returns the scenarios of each module, in the file's order. */
  static Map<String, List<Scenario>> read(Path file) throws IOException {
    LaunchTable table = new LaunchTable();
    List<String> lines = Files.readAllLines(file);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      try {
        if (!line.isEmpty() && !line.startsWith("#")) {
          table.add(List.of(line.split("\\s+")));
        }
      } catch (IllegalArgumentException e) {
        throw new Failure(file + ":" + (i + 1), e);
      }
    }
    return table.byModule;
  }

  private void add(List<String> words) {
    List<String> rest = words.subList(1, words.size());
    switch (words.getFirst()) {
      case "module" -> startSection(rest);
      case "then" -> {
        if (section.isEmpty()) {
          throw new IllegalArgumentException("'then' follows no launch");
        }
        section.getLast().steps().add(Step.parse(rest));
      }
      default -> section.add(new Scenario(new ArrayList<>(List.of(Step.parse(words)))));
    }
  }

  private void startSection(List<String> modules) {
    section = new ArrayList<>();
    for (String module : modules) {
      if (byModule.put(module, section) != null) {
        throw new IllegalArgumentException(module + " has two sections");
      }
    }
  }
}
