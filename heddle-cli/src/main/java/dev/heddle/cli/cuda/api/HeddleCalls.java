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
}
