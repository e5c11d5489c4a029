package dev.heddle.bench.kernels;

import dev.heddle.CompileException;
import dev.heddle.Heddle;
import dev.heddle.Source;
import dev.heddle.bench.kernels.LaunchTable.Scenario;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.SimulatorOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Compiles modules with both compilers and compares them. A failure does not stop the rest. */
final class Runner {
  private final Heddle heddle = new Heddle();
  private final Path folder;
  private int failures;

  Runner(Path folder) {
    this.folder = folder;
  }

  static Device countingSimulator() {
    return Device.simulator(
        SimulatorOptions.defaults()
            .withStatistics(true)
            .withOutput(OutputStream.nullOutputStream()));
  }

  List<Measurement> compare(IrModule module, List<Scenario> scenarios, Supplier<Device> devices)
      throws IOException {
    String theirs = new Llvm(folder).ptx(module);
    try (Comparison comparison = new Comparison(module, devices, compile(module), theirs)) {
      for (Scenario scenario : scenarios) {
        comparison.run(scenario, message -> fail(module.name() + ": " + message));
      }
      return comparison.measurements();
    } catch (CompileException | DeviceException | Failure e) {
      fail(module.name() + ": " + e.getMessage());
      return List.of();
    }
  }

  void fail(String message) {
    failures++;
    System.out.println("FAIL " + message);
  }

  boolean succeeded() {
    return failures == 0;
  }

  /** The PTX is saved only to be looked at, since a fault names its lines. */
  private String compile(IrModule module) throws IOException {
    String ptx = heddle.compile(Source.of(module.file()), module.options()).text();
    Files.writeString(folder.resolve(module.name() + ".heddle.ptx"), ptx);
    return ptx;
  }
}
