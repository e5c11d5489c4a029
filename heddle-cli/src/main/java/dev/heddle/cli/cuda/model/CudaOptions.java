package dev.heddle.cli.cuda.model;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.cli.common.UsageException;
import dev.heddle.cli.run.Session;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The options of {@code heddle exec}, which reach the libraries through the environment. */
public final class CudaOptions {
  /** The variable that holds them, as a shell would write them. */
  public static final String VARIABLE = "HEDDLE_CUDA_FLAGS";

  private final Session session;
  private final List<String> words = new ArrayList<>();
  private Optional<GpuModel> gpu = Optional.empty();
  private Optional<Path> recordings = Optional.empty();
  private boolean hostPointers;

  public CudaOptions(Console console) {
    session = new Session(console);
  }

  /** Takes each option of a line. */
  public void acceptAll(String line) {
    for (var option = new Arguments(ShellWords.split(line)); option.advance(); ) {
      accept(option);
    }
  }

  /** Takes the current option, or refuses it. */
  public void accept(Arguments option) {
    List<String> fromHere = option.rest();
    switch (option.isOption() ? option.name() : "") {
      case "gpu" -> gpu = Optional.of(gpuOf(option));
      case "record" -> recordings = Optional.of(Arguments.path(option.value()).toAbsolutePath());
      case "host-pointers" -> hostPointers = option.flag();
      default -> {
        if (!option.isOption() || !session.accept(option)) {
          throw new UsageException(
              "unknown option '" + option.word() + "'; see heddle exec --help");
        }
      }
    }
    if (session.usesGpu()) {
      throw new UsageException("a program needs no Heddle to run on a GPU; remove --device gpu");
    }
    words.addAll(fromHere.subList(0, fromHere.size() - option.rest().size() + 1));
  }

  /** Returns a line that means the same in any working folder. */
  public String line() {
    List<String> all = new ArrayList<>(words);
    recordings.ifPresent(folder -> all.add("--record=" + folder));
    return ShellWords.join(all);
  }

  /** Opens the device, or refuses options that do not go together. */
  public Device open() {
    try {
      return session.open(0);
    } catch (DeviceException | IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Returns the folder that gets a recording of each launch. */
  public Optional<Path> recordings() {
    return recordings;
  }

  Session session() {
    return session;
  }

  Optional<GpuModel> gpu() {
    return gpu;
  }

  boolean hostPointers() {
    return hostPointers;
  }

  private static GpuModel gpuOf(Arguments option) {
    return GpuModel.named(option.value())
        .orElseThrow(() -> option.badValue("one of " + Arrays.toString(GpuModel.values())));
  }
}
