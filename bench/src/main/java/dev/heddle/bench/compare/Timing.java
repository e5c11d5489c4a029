package dev.heddle.bench.compare;

import dev.heddle.bench.common.Workload;

/**
 * The seconds that one module takes.
 *
 * @param llvm LLVM's processes, from start to end
 * @param llvmResident the same without starting them, as a program that embeds LLVM would see it
 * @param warm a job in a running {@code --batch -}
 * @param served one process of Heddle, which hands the job to the warm background compiler
 * @param alone one process of Heddle without that
 */
record Timing(
    Workload workload, double llvm, double llvmResident, double warm, double served, double alone) {
  double warmGain() {
    return llvmResident / warm;
  }

  double servedGain() {
    return llvm / served;
  }

  double aloneGain() {
    return llvm / alone;
  }
}
