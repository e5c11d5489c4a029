package dev.heddle.bench.kernels;

import dev.heddle.CompileException;
import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Source;
import dev.heddle.bench.common.Command;
import dev.heddle.bench.common.Failure;
import dev.heddle.bench.common.Llvm;
import dev.heddle.bench.common.Processes;
import dev.heddle.bench.common.Workload;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.SimulatorOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Compiles modules with both compilers and compares them. A failure does not stop the rest. */
final class Runner implements AutoCloseable {
  private final Heddle heddle = new Heddle();
  private final LlvmOutputs reference;
  private int failures;

  Runner(Command command) throws IOException {
    Path folder =
        Path.of(command.value("folder", Command.project("bench/target/modules").toString()));
    reference = new LlvmOutputs(new Llvm(command.libdevice(), new Processes()), folder);
  }

  LlvmOutputs reference() {
    return reference;
  }

  @Override
  public void close() throws IOException {
    reference.llvm().processes().close();
  }

  static Device countingSimulator() {
    return Device.simulator(
        SimulatorOptions.defaults()
            .withStatistics(true)
            .withOutput(OutputStream.nullOutputStream()));
  }

  List<Measurement> compare(Workload module, List<Scenario> scenarios, Supplier<Device> devices)
      throws IOException {
    Path theirs = reference.ptx(module);
    try (Comparison comparison = new Comparison(module, devices, compile(module), theirs)) {
      for (Scenario scenario : scenarios) {
        comparison.run(scenario, message -> fail(module.stem() + ": " + message));
      }
      return comparison.measurements();
    } catch (CompileException | DeviceException | Failure e) {
      fail(module.stem() + ": " + e.getMessage());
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

  /** The PTX is saved so that a failed launch can be repeated. */
  private Path compile(Workload module) throws IOException {
    List<String> flags = new ArrayList<>(module.flags());
    if (module.needsLibdevice()) {
      flags.add("--libdevice=" + reference.llvm().libdevice());
    }
    Options options = CompileFlags.parse(ShellWords.join(flags)).options();
    String ptx = heddle.compile(Source.of(module.file()), options).text();
    return Files.writeString(reference.folder().resolve(module.stem() + ".heddle.ptx"), ptx);
  }
}
