package dev.heddle.bench.kernels;

import dev.heddle.bench.common.Command;
import dev.heddle.bench.common.Failure;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a file that says how to launch each module's kernels. */
final class LaunchTable {
  private final Map<String, List<Scenario>> byModule = new LinkedHashMap<>();
  private List<Scenario> section = new ArrayList<>();

  private LaunchTable() {}

  /** The scenarios of each module whose name {@code --only} matches, in the file's order. */
  static Map<String, List<Scenario>> read(String name, Command command) throws IOException {
    Map<String, List<Scenario>> launches = read(Command.project("bench/launches/" + name));
    launches.keySet().removeIf(Pattern.compile(command.value("only", "")).asPredicate().negate());
    if (launches.isEmpty()) {
      throw new Failure("--only matches no module of " + name);
    }
    return launches;
  }

  private static Map<String, List<Scenario>> read(Path file) throws IOException {
    LaunchTable table = new LaunchTable();
    // An indented line goes on with the one before.
    for (String entry : Files.readString(file).split("\\R(?![ \\t])", -1)) {
      try {
        table.add(ShellWords.split(entry));
      } catch (UsageException | IllegalArgumentException e) {
        throw new Failure(file + ": in '" + entry + "'", e);
      }
    }
    return table.byModule;
  }

  private void add(List<String> words) {
    if (words.isEmpty()) {
      return;
    }
    if (!words.getFirst().equals("module")) {
      section.add(Scenario.parse(words));
      return;
    }
    section = new ArrayList<>();
    for (String module : words.subList(1, words.size())) {
      if (byModule.put(module, section) != null) {
        throw new IllegalArgumentException(module + " has two sections");
      }
    }
  }
}
