package dev.heddle.toolkit;

import dev.heddle.toolkit.ToolFolder.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs NVIDIA's assembler, for a cubin or only for its verdict. */
public final class Ptxas {
  private static final String INPUT = "module.ptx";
  private static final String OUTPUT = "module.cubin";
  private static final int MOST_ERRORS = 10;
  private static final Pattern GPU = Pattern.compile("(?<=')sm_(\\d+)([af]?)(?=')");
  private static final Pattern NEWEST_PTX = Pattern.compile("current version is '([\\d.]+)'");
  private static final Pattern DEBUG_TARGET = Pattern.compile("(?m)^\\.target .*\\bdebug\\b");
  private static final Pattern LOCATION = Pattern.compile("(?m)^\\s*\\.loc\\s");
  private static final Pattern ERROR =
      Pattern.compile(
          "(?m)^ptxas (?:\\S+ line (\\d+); )?(?:error|fatal) *: (?!Ptx assembly aborted)(.*)");

  /** A symbol that neither ptxas nor the launch provides. */
  private static final Pattern UNDEFINED =
      Pattern.compile(
          "\\.extern\\s(?!\\s*\\.shared|[^;]*\\s(?:vprintf|malloc|free|__assertfail)\\s*\\()");

  private final Path program;
  private final Map<String, String> environment;
  private final List<String> options;

  /** The options are the user's, and follow Heddle's own. */
  public Ptxas(Path program, Map<String, String> environment, List<String> options) {
    this.program = program;
    this.environment = environment;
    this.options = options;
  }

  /** Assembles PTX whose target is {@code gpu}, and returns why that fails, if it does. */
  public Optional<String> objection(String ptx, String gpu) throws IOException {
    try (var folder = new ToolFolder(environment)) {
      Run run = run(folder, ptx, gpu, List.of());
      if (lacksGpu(run)) {
        Optional<String> successor = successor(gpu, help(folder));
        if (successor.isEmpty()) {
          return Optional.of(tooOld(gpu));
        }
        run = run(folder, ptx, successor.get(), List.of());
      }
      return run.status() == 0 ? Optional.empty() : Optional.of(explain(run, ptx));
    }
  }

  /** Makes a cubin, with as much debug information as the PTX has, or throws the reason why not. */
  public Image assemble(String ptx, String gpu) throws IOException {
    try (var folder = new ToolFolder(environment)) {
      Run run = run(folder, ptx, gpu, debugOptions(ptx));
      if (lacksGpu(run)) {
        throw new IOException(
            successor(gpu, help(folder)).isEmpty()
                ? tooOld(gpu)
                : program + " has dropped " + gpu + "; choose a newer GPU, or an older toolkit");
      }
      if (run.status() != 0) {
        throw new IOException(explain(run, ptx));
      }
      if (Files.notExists(folder.file(OUTPUT))) {
        throw new IOException("ptxas wrote no cubin with the options " + options);
      }
      return new Image(Files.readAllBytes(folder.file(OUTPUT)), run.output());
    }
  }

  private static List<String> debugOptions(String ptx) {
    if (DEBUG_TARGET.matcher(ptx).find()) {
      return List.of("-g");
    }
    return LOCATION.matcher(ptx).find() ? List.of("-lineinfo") : List.of();
  }

  /**
   * Only in a whole program does ptxas check the limits of a kernel, such as on shared memory. A
   * library, or a module that needs one, becomes relocatable code.
   */
  private Run run(ToolFolder folder, String ptx, String gpu, List<String> own) throws IOException {
    Files.writeString(folder.file(INPUT), ptx);
    var arguments = new ArrayList<>(own);
    if (!ptx.contains(".entry") || UNDEFINED.matcher(ptx).find()) {
      arguments.add("-c");
    }
    arguments.addAll(List.of("-arch=" + gpu, INPUT, "-o", OUTPUT));
    arguments.addAll(options);
    return folder.run(program, arguments);
  }

  private static boolean lacksGpu(Run run) {
    return run.output().contains("not defined for option 'gpu-name'");
  }

  private String help(ToolFolder folder) throws IOException {
    return folder.run(program, List.of("--help")).output();
  }

  /** The oldest GPU named in ptxas's help that runs the code of one that it has dropped. */
  static Optional<String> successor(String gpu, String help) {
    List<MatchResult> known = GPU.matcher(help).results().toList();
    // CUDA 13 renamed this one.
    MatchResult wanted =
        GPU.matcher("'" + gpu.replace("sm_101", "sm_110") + "'").results().toList().getFirst();
    boolean olderThanAll = known.stream().allMatch(other -> number(other) > number(wanted));
    return known.stream()
        .filter(
            other -> olderThanAll ? other.group(2).isEmpty() : other.group().equals(wanted.group()))
        .min(Comparator.comparingInt(Ptxas::number))
        .map(MatchResult::group);
  }

  private static int number(MatchResult gpu) {
    return Integer.parseInt(gpu.group(1));
  }

  private String tooOld(String subject) {
    return program + " is too old for " + subject + "; install a newer CUDA toolkit";
  }

  private String explain(Run run, String ptx) {
    Matcher newest = NEWEST_PTX.matcher(run.output());
    if (newest.find()) {
      return tooOld("PTX after " + newest.group(1));
    }
    List<MatchResult> errors = ERROR.matcher(run.output()).results().limit(MOST_ERRORS).toList();
    if (errors.isEmpty()) {
      return "ptxas failed with exit status " + run.status() + ": " + run.output().strip();
    }
    // ptxas does not count a carriage return.
    List<String> lines = List.of(ptx.split("\n", -1));
    var message = new StringBuilder("ptxas rejects the PTX:");
    for (MatchResult error : errors) {
      message.append("\n  ").append(error.group(2));
      int line = error.group(1) == null ? 0 : Integer.parseInt(error.group(1));
      if (line >= 1 && line <= lines.size()) {
        message
            .append("\n    PTX line ")
            .append(line)
            .append(": ")
            .append(lines.get(line - 1).strip());
      }
    }
    return message.toString();
  }
}
