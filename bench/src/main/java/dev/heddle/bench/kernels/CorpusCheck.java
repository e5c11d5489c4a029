package dev.heddle.bench.kernels;

import static dev.heddle.bench.kernels.Measurement.geometricMean;

import dev.heddle.bench.common.Command;
import dev.heddle.bench.common.Failure;
import dev.heddle.bench.common.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks that kernels of many front ends leave the same memory from both compilers' PTX. */
public final class CorpusCheck {
  private CorpusCheck() {}

  /** Exits with 1 if a kernel faults or memory differs. */
  public static void main(String[] words) {
    System.exit(Command.run(words, List.of("folder=", "only=", "libdevice="), CorpusCheck::run));
  }

  private static boolean run(Command command) throws IOException {
    try (Runner runner = new Runner(command)) {
      return run(command, runner);
    }
  }

  private static boolean run(Command command, Runner runner) throws IOException {
    Map<String, Workload> modules =
        command.workloads().stream().collect(Collectors.toMap(Workload::stem, module -> module));
    List<Measurement> all = new ArrayList<>();
    for (var entry : LaunchTable.read("corpus.txt", command).entrySet()) {
      Workload module = modules.get(entry.getKey());
      if (module == null) {
        throw new Failure("the corpus has no module " + entry.getKey());
      }
      List<Measurement> agreed =
          runner.compare(module, entry.getValue(), Runner::countingSimulator);
      print(module.stem(), agreed);
      all.addAll(agreed);
    }
    print("optimised", all.stream().filter(m -> !m.module().raw()).toList());
    print("raw", all.stream().filter(m -> m.module().raw()).toList());
    return runner.succeeded();
  }

  private static void print(String name, List<Measurement> agreed) {
    if (!agreed.isEmpty()) {
      System.out.printf(
          "%-30s%4d kernels agree, with %.3f of LLVM's instructions and %.3f of its accesses%n",
          name,
          agreed.stream().map(m -> m.module().stem() + " " + m.kernel()).distinct().count(),
          geometricMean(agreed, Measurement::instructionRatio),
          geometricMean(agreed, Measurement::accessRatio));
    }
  }
}
