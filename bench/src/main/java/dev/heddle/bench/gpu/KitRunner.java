package dev.heddle.bench.gpu;

import static java.util.stream.Collectors.joining;

import dev.heddle.bench.common.Command;
import dev.heddle.bench.common.Failure;
import dev.heddle.bench.common.Processes;
import dev.heddle.cli.Main;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.LaunchResult;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a kit's {@code run} does: the suites on the GPU, and the kernels' times beside the model's.
 */
public final class KitRunner {
  private static final int TIMED_LAUNCHES = 20;
  private static final Pattern TARGET = Pattern.compile("sm_(\\d+)");

  private final String deviceName;
  private final String only;

  private KitRunner(Command command) {
    deviceName = command.value("device", "gpu");
    only = command.value("only", "");
    if (!List.of("cpu", "gpu").contains(deviceName)) {
      throw new Failure("--device is gpu or cpu, not " + deviceName);
    }
  }

  /** Exits with 1 if a suite fails or a kernel does not run. */
  public static void main(String[] words) {
    System.exit(
        Command.run(words, List.of("device=", "only="), command -> new KitRunner(command).run()));
  }

  private boolean run() throws IOException {
    int newest;
    boolean timed;
    try (Device device = deviceName.equals("gpu") ? Device.gpu() : Device.simulator()) {
      System.out.println(device.name());
      newest = device.architecture().map(KitRunner::number).orElse(Integer.MAX_VALUE);
      timed = timeKernels(device);
    } catch (DeviceException e) {
      throw new Failure("cannot use the device", e);
    }
    // A GPU cannot run the cases that are for a newer one.
    String programs =
        CaseFile.in(Command.project("programs"), ".ll", "").stream()
            .filter(program -> number(String.join(" ", program.words("FLAGS"))) <= newest)
            .map(program -> program.name() + "\\.ll")
            .collect(joining("|", "(", ")"));
    String operations =
        newest == Integer.MAX_VALUE
            ? ".*"
            : IntStream.rangeClosed(0, newest)
                .mapToObj(Integer::toString)
                .collect(joining("|", ".*-sm_(", ")"));
    List<Boolean> verdicts =
        List.of(
            timed, suite("programs", programs), suite("ops", operations), suite("litmus", ".*"));
    return !verdicts.contains(false);
  }

  private boolean timeKernels(Device device) throws IOException {
    System.out.printf("%-24s", "kernel");
    Contestant.COMPILERS.forEach(name -> System.out.printf("%12s%12s", name + " us", "cycles"));
    System.out.println();
    boolean all = true;
    for (CaseFile source : CaseFile.in(Command.project("kernels"), ".cu", only)) {
      System.out.printf("%-24s", source.name());
      try {
        for (String compiler : Contestant.COMPILERS) {
          var contestant = new Contestant(source, compiler);
          System.out.printf(
              "%12.2f%12d", bestTime(contestant, device).toNanos() / 1e3, contestant.cycles());
        }
      } catch (DeviceException e) {
        System.out.print(" FAIL " + e.getMessage());
        all = false;
      }
      System.out.println();
    }
    return all;
  }

  private Duration bestTime(Contestant contestant, Device device) throws IOException {
    List<LaunchResult> results =
        contestant.launch(device, deviceName.equals("gpu") ? TIMED_LAUNCHES : 1);
    return Collections.min(results.stream().map(LaunchResult::elapsed).toList());
  }

  /** Runs those of a suite's cases whose whole name fits a pattern, and that the user wants. */
  private boolean suite(String name, String runnable) throws IOException {
    String heddle =
        ShellWords.join(List.of(Command.project("start").toString(), Main.class.getName()));
    List<String> command =
        List.of(
            "python3",
            Command.project("suite.py").toString(),
            name,
            "--compiler=" + heddle,
            "--device=" + deviceName,
            "--only=^(?=" + runnable + "$).*(" + only + ")");
    return Processes.await(new ProcessBuilder(command).inheritIO().start()) == 0;
  }

  /** The number of the GPU that a text names, or 0. */
  private static int number(String text) {
    return TARGET
        .matcher(text)
        .results()
        .map(gpu -> Integer.parseInt(gpu.group(1)))
        .findFirst()
        .orElse(0);
  }
}
