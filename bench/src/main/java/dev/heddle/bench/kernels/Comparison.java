package dev.heddle.bench.kernels;

import dev.heddle.bench.common.Failure;
import dev.heddle.bench.common.Workload;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.cli.common.UsageException;
import dev.heddle.cli.run.KernelArguments;
import dev.heddle.cli.run.NamedMemory;
import dev.heddle.cli.run.Step;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.Kernel;
import dev.heddle.run.PtxModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Two compilers' PTX for one module, each on a device of its own, launched side by side. */
final class Comparison implements AutoCloseable {
  private final Workload module;
  private final Side heddle;
  private final Side llvm;
  private final List<Measurement> measurements = new ArrayList<>();

  private record Side(String compiler, Path file, Device device, PtxModule code) {
    static Side load(String compiler, Device device, Path file) throws IOException {
      return new Side(compiler, file, device, device.load(file.toString(), Files.readString(file)));
    }
  }

  /** The buffers of one scenario on one side. */
  private record Run(Side side, Scenario scenario, NamedMemory memory, KernelArguments words)
      implements AutoCloseable {
    static Run start(Side side, Scenario scenario) {
      var memory = new NamedMemory(side.device, side.code);
      return new Run(side, scenario, memory, new KernelArguments(memory));
    }

    Outcome launch(String name, Step step) {
      try {
        Kernel kernel = side.code.kernel(name);
        Object[] arguments = words.parse(kernel, step.arguments());
        List<Snapshot> before = snapshots();
        Work work = Work.of(kernel.launch(step.launch(), arguments));
        List<Snapshot> after = snapshots();
        boolean wrote =
            IntStream.range(0, after.size()).anyMatch(i -> !after.get(i).sameBitsAs(before.get(i)));
        return new Outcome(work, after, wrote);
      } catch (DeviceException | UsageException | IllegalArgumentException e) {
        throw new Failure("from " + side.compiler + "'s PTX", e);
      }
    }

    private List<Snapshot> snapshots() {
      return memory.buffers().stream()
          .filter(buffer -> !scenario.ignored().contains(buffer.name()))
          .map(Snapshot::new)
          .toList();
    }

    @Override
    public void close() {
      memory.close();
    }
  }

  private record Outcome(Work work, List<Snapshot> memory, boolean wrote) {}

  Comparison(Workload module, Supplier<Device> devices, Path heddlePtx, Path llvmPtx)
      throws IOException {
    this.module = module;
    this.llvm = Side.load("LLVM", devices.get(), llvmPtx);
    this.heddle = Side.load("Heddle", devices.get(), heddlePtx);
  }

  /** The launches so far whose results agree. */
  List<Measurement> measurements() {
    return List.copyOf(measurements);
  }

  /**
   * Runs a scenario once for each kernel that its last step matches. An earlier step takes its
   * match of the same rank, or its last one.
   */
  void run(Scenario scenario, Consumer<String> failures) {
    List<List<String>> matches = scenario.steps().stream().map(this::matches).toList();
    for (int rank = 0; rank < matches.getLast().size(); rank++) {
      List<String> kernels = new ArrayList<>();
      for (List<String> names : matches) {
        kernels.add(names.get(Math.min(rank, names.size() - 1)));
      }
      runOnce(scenario, kernels, failures);
    }
  }

  @Override
  public void close() {
    heddle.device().close();
    llvm.device().close();
  }

  private List<String> matches(Step step) {
    Pattern wanted = Pattern.compile(Objects.requireNonNullElse(step.kernel(), ".*"));
    List<String> names =
        llvm.code().kernelNames().stream().filter(wanted.asMatchPredicate()).toList();
    if (names.isEmpty()) {
      throw new Failure("no kernel matches " + step.kernel());
    }
    return names;
  }

  private void runOnce(Scenario scenario, List<String> kernels, Consumer<String> failures) {
    int i = 0;
    try (Run ours = Run.start(heddle, scenario);
        Run theirs = Run.start(llvm, scenario)) {
      for (; i < kernels.size(); i++) {
        String kernel = kernels.get(i);
        Outcome expected = theirs.launch(kernel, scenario.steps().get(i));
        Outcome actual = ours.launch(kernel, scenario.steps().get(i));
        for (int b = 0; b < expected.memory().size(); b++) {
          actual.memory().get(b).checkAgainst(expected.memory().get(b), scenario.tolerance());
        }
        if (i == kernels.size() - 1 && !expected.wrote()) {
          throw new Failure("the launch changes no buffer, so it shows nothing");
        }
        measurements.add(new Measurement(module, kernel, actual.work(), expected.work()));
      }
    } catch (Failure e) {
      List<String> again = new ArrayList<>(List.of("heddle", "run", heddle.file.toString()));
      again.addAll(scenario.words(kernels.subList(0, i + 1)));
      failures.accept(kernels.get(i) + ": " + e.getMessage() + "\n  " + ShellWords.join(again));
    }
  }
}
