package dev.heddle.bench.kernels;

import dev.heddle.bench.kernels.LaunchTable.Scenario;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.Kernel;
import dev.heddle.run.PtxModule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Two compilers' PTX for one module, each on a device of its own, launched side by side. */
final class Comparison implements AutoCloseable {
  private final IrModule module;
  private final Side heddle;
  private final Side llvm;
  private final List<Measurement> measurements = new ArrayList<>();

  private record Side(String compiler, Device device, PtxModule code) {
    static Side load(String compiler, Device device, String ptx) {
      return new Side(compiler, device, device.load(compiler + "'s PTX", ptx));
    }

    Outcome launch(String name, Step step, Memory memory) {
      try {
        Kernel kernel = code.kernel(name);
        Object[] arguments = memory.arguments(kernel, step.arguments());
        List<Snapshot> before = memory.snapshots();
        Work work = Work.of(kernel.launch(step.launch(), arguments));
        List<Snapshot> after = memory.snapshots();
        boolean wrote =
            IntStream.range(0, after.size()).anyMatch(i -> !after.get(i).sameBitsAs(before.get(i)));
        return new Outcome(work, after, wrote);
      } catch (DeviceException | IllegalArgumentException e) {
        throw new Failure("from " + compiler + "'s PTX", e);
      }
    }
  }

  private record Outcome(Work work, List<Snapshot> memory, boolean wrote) {}

  Comparison(IrModule module, Supplier<Device> devices, String heddlePtx, String llvmPtx) {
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
      runOnce(scenario.steps(), kernels, failures);
    }
  }

  @Override
  public void close() {
    heddle.device().close();
    llvm.device().close();
  }

  private List<String> matches(Step step) {
    List<String> names =
        llvm.code().kernelNames().stream().filter(step.kernel().asMatchPredicate()).toList();
    if (names.isEmpty()) {
      throw new Failure("no kernel matches " + step.kernel());
    }
    return names;
  }

  private void runOnce(List<Step> steps, List<String> kernels, Consumer<String> failures) {
    String kernel = kernels.getFirst();
    try (Memory ours = new Memory(heddle.device());
        Memory theirs = new Memory(llvm.device())) {
      for (int i = 0; i < steps.size(); i++) {
        kernel = kernels.get(i);
        Step step = steps.get(i);
        Outcome expected = llvm.launch(kernel, step, theirs);
        Outcome actual = heddle.launch(kernel, step, ours);
        for (int b = 0; b < expected.memory().size(); b++) {
          actual.memory().get(b).checkAgainst(expected.memory().get(b), step.tolerance());
        }
        if (i == steps.size() - 1 && !expected.wrote()) {
          throw new Failure("the launch changes no buffer, so it shows nothing");
        }
        measurements.add(new Measurement(module, kernel, actual.work(), expected.work()));
      }
    } catch (Failure e) {
      failures.accept(kernel + ": " + e.getMessage());
    }
  }
}
