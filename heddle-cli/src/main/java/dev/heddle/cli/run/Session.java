package dev.heddle.cli.run;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.KernelException;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.Limit;
import dev.heddle.run.Recording;
import dev.heddle.run.RecordingException;
import dev.heddle.run.SimulatorOptions;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What the commands share: the options that pick a device, and the reports of a launch. */
public final class Session {
  static final int FAILED = 1;
  private static final String[] DEVICES = {"cpu", "sass", "gpu"};
  private static final int MAX_HOST_THREADS = 1024;
  private static final double NANOS_PER_MILLI = 1e6;

  private final Console console;
  private final ProgressLine progress;
  private final Map<Limit, Long> limits = new EnumMap<>(Limit.class);
  private String deviceName = "cpu";
  private boolean timed;
  private SimulatorOptions options;
  private boolean seeded;
  private boolean memoryChosen;

  /** The first option that only a simulator has. */
  private @Nullable String simulatorOption;

  public Session(Console console) {
    this.console = console;
    this.progress = ProgressLine.on(console);
    options = SimulatorOptions.defaults().withOutput(progress).withProgress(progress);
  }

  /**
   * Reads a command line and runs its command, which gets the first operand, if there is one, and
   * gives the exit status.
   *
   * @param ownWords takes the other operands, and the options that the commands do not share
   */
  int run(
      Arguments arguments,
      String usage,
      Consumer<Arguments> ownWords,
      ToIntFunction<Optional<String>> command) {
    Optional<String> subject = Optional.empty();
    while (arguments.advance()) {
      if (!arguments.isOption() && subject.isEmpty()) {
        subject = Optional.of(arguments.word());
      } else if (arguments.isOption() && List.of("help", "h").contains(arguments.name())) {
        console.print(usage);
        return 0;
      } else if (!(arguments.isOption() && accept(arguments))) {
        ownWords.accept(arguments);
      }
    }
    try {
      return command.applyAsInt(subject);
    } catch (DeviceException | RecordingException | IllegalArgumentException e) {
      String message = String.valueOf(e.getMessage());
      boolean namesItsPlace = message.contains(": error: ");
      report(namesItsPlace ? message : "heddle: error: " + message);
      return FAILED;
    }
  }

  /** Returns whether the options ask for a real GPU. */
  public boolean usesGpu() {
    return deviceName.equals("gpu");
  }

  /** Opens the chosen device. */
  public Device open(long defaultSchedule) {
    Device device = choose(defaultSchedule);
    try {
      limits.forEach(device::setLimit);
      return device;
    } catch (DeviceException e) {
      device.close();
      throw e;
    }
  }

  /** Opens the device for a replay, as the launch was recorded unless an option says otherwise. */
  Device open(Recording recording) {
    if (!memoryChosen && deviceName.equals("cpu")) {
      options = options.withWeakMemory(recording.weakMemory());
    }
    return open(recording.schedule());
  }

  private Device choose(long defaultSchedule) {
    if (!usesGpu()) {
      SimulatorOptions chosen = seeded ? options : options.withSchedule(defaultSchedule);
      return deviceName.equals("sass") ? Device.sass(chosen) : Device.simulator(chosen);
    }
    if (simulatorOption != null) {
      throw new UsageException("--" + simulatorOption + " needs --device cpu");
    }
    return Device.gpu();
  }

  /** Makes a launch of the named module's kernel, reports on it, and returns if it succeeded. */
  public boolean launch(String module, String kernel, Supplier<LaunchResult> launch) {
    LaunchResult result;
    try {
      result = launch.get();
    } catch (KernelException e) {
      result = e.result();
    } finally {
      progress.erase();
    }
    String prefix = module + ": error: kernel " + kernel + ": ";
    result.fault().ifPresent(fault -> report(prefix + fault));
    result.races().forEach(race -> report(prefix + race));
    result.statistics().ifPresent(counts -> console.err().print(StatisticsTable.of(counts)));
    if (timed) {
      double millis = result.elapsed().toNanos() / NANOS_PER_MILLI;
      console.err().printf(Locale.ROOT, "%s took %.3f ms\n", kernel, millis);
    }
    return result.succeeded();
  }

  /** Prints a line on standard error. */
  void report(String line) {
    progress.erase();
    console.err().print(line + "\n");
  }

  /** Takes the current option if it is about the device, and returns whether it is. */
  public boolean accept(Arguments option) {
    switch (option.name()) {
      case "device" -> deviceName = DEVICES[option.choice(DEVICES)];
      case "time" -> timed = option.flag();
      case "stack" -> limits.put(Limit.STACK, size(option, Limit.STACK));
      case "heap" -> limits.put(Limit.HEAP, size(option, Limit.HEAP));
      default -> {
        return acceptForSimulator(option);
      }
    }
    return true;
  }

  private boolean acceptForSimulator(Arguments option) {
    String name = option.name();
    SimulatorOptions before = options;
    switch (name) {
      case "check-races" -> options = options.withCheckRaces(option.flag());
      case "same-value-races" ->
          options =
              options
                  .withSameValueRaces(option.flag())
                  .withCheckRaces(option.flag() || options.checkRaces());
      case "weak-memory" -> options = options.withWeakMemory(option.flag());
      case "stats" -> options = options.withStatistics(option.flag());
      case "schedule" -> options = options.withSchedule(wholeNumber(option));
      case "time-limit" -> options = options.withTimeLimit(seconds(option));
      case "instruction-limit" ->
          options = options.withInstructionLimit(count(option, Long.MAX_VALUE));
      case "host-threads" ->
          options = options.withHostThreads((int) count(option, MAX_HOST_THREADS));
      case "shared-layout" ->
          options = options.withPtxasSharedLayout(option.choice("strict", "ptxas") == 1);
      default -> {
        return false;
      }
    }
    seeded |= name.equals("schedule");
    memoryChosen |= name.equals("weak-memory");
    if (seeded || !options.equals(before)) {
      simulatorOption = simulatorOption == null ? name : simulatorOption;
    }
    return true;
  }

  private static long count(Arguments option, long most) {
    long count = wholeNumber(option);
    if (count < 1 || count > most) {
      throw option.badValue("a number from 1 to " + most);
    }
    return count;
  }

  private static Duration seconds(Arguments option) {
    try {
      double seconds = Double.parseDouble(option.value());
      if (seconds > 0) {
        return Duration.ofNanos(Math.max(Math.round(seconds * 1e9), 1));
      }
    } catch (NumberFormatException _) {
      // It is refused below, as a number out of range is.
    }
    throw option.badValue("a number of seconds above 0");
  }

  private static long size(Arguments option, Limit limit) {
    long bytes = wholeNumber(option);
    if (bytes < 0 || bytes > limit.maxBytes()) {
      throw option.badValue("a number of bytes up to " + limit.maxBytes());
    }
    return bytes;
  }

  private static long wholeNumber(Arguments option) {
    try {
      return Long.parseLong(option.value());
    } catch (NumberFormatException _) {
      throw option.badValue("a whole number");
    }
  }
}
