package dev.heddle.bench.kernels;

import dev.heddle.bench.common.Workload;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The work of one launch whose results agree. Ratios are Heddle's work to LLVM's. */
record Measurement(Workload module, String kernel, Work heddle, Work llvm) {
  double instructionRatio() {
    return (double) heddle.instructions() / llvm.instructions();
  }

  double accessRatio() {
    return (double) heddle.accesses() / llvm.accesses();
  }

  double timeRatio() {
    return (double) heddle.time().toNanos() / llvm.time().toNanos();
  }

  static double geometricMean(List<Measurement> all, ToDoubleFunction<Measurement> ratio) {
    return Math.exp(all.stream().mapToDouble(ratio).map(Math::log).average().orElse(Double.NaN));
  }
}
