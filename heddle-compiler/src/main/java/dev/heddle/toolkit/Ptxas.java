package dev.heddle.toolkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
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

/** Asks NVIDIA's assembler whether it accepts a module. */
public final class Ptxas {
  private static final String INPUT = "module.ptx";
  private static final String OUTPUT = "module.cubin";
  private static final String MESSAGES = "messages";
  private static final int MOST_ERRORS = 10;
  private static final Pattern GPU = Pattern.compile("(?<=')sm_(\\d+)([af]?)(?=')");
  private static final Pattern NEWEST_PTX = Pattern.compile("current version is '([\\d.]+)'");
  private static final Pattern ERROR =
      Pattern.compile(
          "(?m)^ptxas (?:\\S+ line (\\d+); )?(?:error|fatal) *: (?!Ptx assembly aborted)(.*)");

  /** A symbol that neither ptxas nor the launch provides. */
  private static final Pattern UNDEFINED =
      Pattern.compile(
          "\\.extern\\s(?!\\s*\\.shared|[^;]*\\s(?:vprintf|malloc|free|__assertfail)\\s*\\()");

  private final Path program;
  private final Map<String, String> environment;

  public Ptxas(Path program, Map<String, String> environment) {
    this.environment = environment;
    this.program = program.toAbsolutePath();
  }

  /** Assembles PTX whose target is {@code gpu}, and returns why that fails, if it does. */
  public Optional<String> objection(String ptx, String gpu) throws IOException {
    Path folder = Files.createTempDirectory("heddle-verify");
    try {
      Files.writeString(folder.resolve(INPUT), ptx);
      boolean whole = ptx.contains(".entry") && !UNDEFINED.matcher(ptx).find();
      Run run = assemble(folder, gpu, whole);
      if (run.output.contains("not defined for option 'gpu-name'")) {
        Optional<String> successor = successor(gpu, run(folder, "--help").output);
        if (successor.isEmpty()) {
          return Optional.of(tooOld(gpu));
        }
        run = assemble(folder, successor.get(), whole);
      }
      return run.status == 0 ? Optional.empty() : Optional.of(explain(run, ptx));
    } finally {
      Files.deleteIfExists(folder.resolve(INPUT));
      Files.deleteIfExists(folder.resolve(OUTPUT));
      Files.deleteIfExists(folder.resolve(MESSAGES));
      Files.delete(folder);
    }
  }

  /**
   * Only in a whole program does ptxas check the limits of a kernel, such as on shared memory. A
   * library, or a module that needs one, becomes relocatable code.
   */
  private Run assemble(Path folder, String gpu, boolean whole) throws IOException {
    String arch = "-arch=" + gpu;
    return whole
        ? run(folder, arch, INPUT, "-o", OUTPUT)
        : run(folder, "-c", arch, INPUT, "-o", OUTPUT);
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
    return "cannot verify: "
        + program
        + " is too old for "
        + subject
        + "; install a newer CUDA toolkit";
  }

  private String explain(Run run, String ptx) {
    Matcher newest = NEWEST_PTX.matcher(run.output);
    if (newest.find()) {
      return tooOld("PTX after " + newest.group(1));
    }
    List<MatchResult> errors = ERROR.matcher(run.output).results().limit(MOST_ERRORS).toList();
    if (errors.isEmpty()) {
      return "ptxas failed with exit status " + run.status + ": " + run.output.strip();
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

  private Run run(Path folder, String... arguments) throws IOException {
    var command = new ArrayList<>(List.of(arguments));
    command.addFirst(program.toString());
    var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    // An interrupt would not end the reading of a pipe.
    Path messages = folder.resolve(MESSAGES);
    Process process = builder.redirectOutput(messages.toFile()).start();
    try {
      process.getOutputStream().close();
      return new Run(process.waitFor(), new String(Files.readAllBytes(messages), UTF_8));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      process.destroy();
    }
  }

  private record Run(int status, String output) {}
}
