package dev.heddle.run.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.run.DeviceException;
import dev.heddle.run.Launch;
import dev.heddle.run.LoadedModule;
import dev.heddle.run.Parameter;
import dev.heddle.run.SimulatorOptions;
import java.io.OutputStream;
import java.util.List;

/**
 * The target for Jazzer: whatever the text, each kernel runs, faults or is refused with a {@link
 * DeviceException}. The kernels are launched because only that reads their bodies.
 */
public final class PtxFuzzer {
  private static final SimulatorOptions OPTIONS =
      new SimulatorOptions(0, true, true, OutputStream.nullOutputStream(), PtxFuzzer::endLongRun);

  private PtxFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    isRefused(new String(input, UTF_8));
  }

  static boolean isRefused(String ptx) {
    try (Simulator simulator = new Simulator(OPTIONS);
        LoadedModule module = simulator.load(ptx, "fuzzed.ptx")) {
      module
          .declarations()
          .kernels()
          .forEach((name, parameters) -> module.launch(name, Launch.of(1, 2), zeros(parameters)));
      return false;
    } catch (DeviceException refusal) {
      return true;
    }
  }

  private static List<byte[]> zeros(List<Parameter> parameters) {
    return parameters.stream().map(parameter -> new byte[parameter.bytes()]).toList();
  }

  private static void endLongRun(long finishedBlocks, long blocks) {
    if (finishedBlocks < blocks) {
      throw new DeviceException("the kernel may never end");
    }
  }
}
