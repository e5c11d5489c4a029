package dev.heddle.bench.common;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The command line of a benchmark, which is written as that of {@code heddle} is. */
public final class Command {
  /** Returns whether all held. */
  public interface Body {
    boolean run(Command command) throws IOException;
  }

  private final Map<String, String> values = new HashMap<>();
  private final List<String> operands = new ArrayList<>();

  private Command(String[] words, List<String> options) {
    for (var word = new Arguments(List.of(words)); word.advance(); ) {
      if (!word.isOption()) {
        operands.add(word.word());
      } else if (options.contains(word.name() + "=")) {
        values.put(word.name(), word.value());
      } else if (options.contains(word.name())) {
        values.put(word.name(), String.valueOf(word.flag()));
      } else {
        throw new UsageException("cannot use '" + word.word() + "'; the options are " + options);
      }
    }
  }

  /**
   * Runs a benchmark and returns its exit status.
   *
   * @param options the names that it knows; one that takes a value ends in {@code =}
   */
  public static int run(String[] words, List<String> options, Body body) {
    try {
      return body.run(new Command(words, options)) ? 0 : 1;
    } catch (NoSuchFileException e) {
      System.err.println("error: there is no file " + e.getFile());
    } catch (Failure | UsageException | IOException | IllegalArgumentException e) {
      System.err.println("error: " + e.getMessage());
    }
    return 2;
  }

  /** A file of the checkout. */
  public static Path project(String file) {
    return Path.of(System.getProperty("heddle.root", "."), file);
  }

  public String value(String option, String otherwise) {
    return values.getOrDefault(option, otherwise);
  }

  public boolean flag(String option) {
    return Boolean.parseBoolean(value(option, "false"));
  }

  /** The one folder that the command line names, which holds something. */
  public Path folder(String contents) {
    if (operands.size() != 1) {
      throw new UsageException("name one folder of " + contents);
    }
    return Path.of(operands.getFirst());
  }

  /** The modules of the one folder that the command line names. */
  public List<Workload> workloads() throws IOException {
    List<Workload> workloads = Workload.in(folder("modules; see docs/performance.md"));
    if (workloads.isEmpty()) {
      throw new UsageException(operands.getFirst() + " holds no .ll or .bc file");
    }
    return workloads;
  }

  /** The file that {@code --libdevice} names, or else the CUDA toolkit's. */
  public Path libdevice() {
    return Path.of(value("libdevice", toolkit() + "/nvvm/libdevice/libdevice.10.bc"));
  }

  /** The CUDA toolkit's folder. */
  public static Path toolkit() {
    return Path.of(System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda"));
  }
}
