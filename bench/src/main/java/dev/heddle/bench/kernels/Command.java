package dev.heddle.bench.kernels;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The command line of either comparison: pairs of an option and its value. */
final class Command {
  private static final List<String> COMMON = List.of("--home", "--folder", "--only");

  /** Returns whether all held. */
  interface Body {
    boolean run(Command command) throws IOException;
  }

  private final Map<String, String> values = new HashMap<>();

  private Command(String[] words, List<String> options) {
    for (int i = 0; i < words.length; i += 2) {
      if (!(COMMON.contains(words[i]) || options.contains(words[i])) || i + 1 == words.length) {
        throw new Failure(
            "cannot use '%s'; the options are %s and %s, each with a value"
                .formatted(words[i], COMMON, options));
      }
      values.put(words[i], words[i + 1]);
    }
  }

  /** Runs a command that has these options of its own, and returns its exit status. */
  static int run(String[] words, List<String> options, Body body) {
    try {
      return body.run(new Command(words, options)) ? 0 : 1;
    } catch (NoSuchFileException e) {
      System.err.println("error: there is no file " + e.getFile());
    } catch (Failure | IOException | IllegalArgumentException e) {
      System.err.println("error: " + e.getMessage());
    }
    return 2;
  }

  String value(String option, String otherwise) {
    return Objects.requireNonNullElse(values.get(option), otherwise);
  }

  /** A file of the project's {@code bench} folder. */
  Path home(String file) {
    return Path.of(value("--home", "bench"), file);
  }

  /** Where compiled modules are kept. */
  Path folder() {
    return Path.of(value("--folder", home("target/modules").toString()));
  }

  /** The scenarios of the modules whose names {@code --only} matches. */
  Map<String, List<LaunchTable.Scenario>> launches(String table) throws IOException {
    Map<String, List<LaunchTable.Scenario>> launches = LaunchTable.read(home("launches/" + table));
    launches.keySet().removeIf(Pattern.compile(value("--only", "")).asPredicate().negate());
    if (launches.isEmpty()) {
      throw new Failure("--only matches no module of " + table);
    }
    return launches;
  }
}
