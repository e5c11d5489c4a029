package dev.heddle.cli.cuda.api;

import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;

/** Heddle's own additions to the driver, for test frameworks. */
record HeddleCalls(Cuda cuda) {
  @Exported("heddleConfigure")
  void configure(Pointer options) {
    cuda.reports().collect();
    cuda.configure(options.string());
  }

  @Exported("heddleTakeReports")
  void takeReports(Pointer text) {
    cuda.reports().collect();
    cuda.contexts().forEach(Context::forgetFault);
    cuda.thread().lastError = Result.SUCCESS;
    text.setLong(cuda.thread().keep(cuda.reports().take()).address());
  }

  /** Also shows what kernels have printed. Unlike a wait, it needs no current context. */
  @Exported("heddleTakeVerdict")
  long takeVerdict() {
    cuda.simulation().showOutput();
    return switch (cuda.reports().takeVerdict()) {
      case SOUND -> 0;
      case STOPPED -> 1;
      case DEFECT -> 2;
    };
  }

  /** Only native/cuda.c calls this. */
  @Exported("heddleFinishWork")
  void finishWork() {
    cuda.exit().finishWork();
  }

  @Exported("heddleLend")
  void lend(long address, long bytes) {
    cuda.simulation().loans().lend(address, bytes);
  }

  @Exported("heddleTakeBack")
  void takeBack(long address) {
    cuda.simulation().loans().takeBack(address);
  }
}
