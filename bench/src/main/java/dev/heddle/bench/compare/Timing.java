package dev.heddle.bench.compare;

import dev.heddle.bench.common.Workload;

/**
 * The seconds that one module takes.
 *
 * @param llvm LLVM's processes, from start to end
 * @param llvmResident the same without starting them, as a program that embeds LLVM would see it
 * @param warm a job in Heddle's running server
 * @param cold one process of Heddle
 */
record Timing(Workload workload, double llvm, double llvmResident, double warm, double cold) {
  double warmGain() {
    return llvmResident / warm;
  }

  double coldGain() {
    return llvm / cold;
  }
}
