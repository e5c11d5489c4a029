package dev.heddle.cli.common;

import dev.heddle.Diagnostic;
import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Ptx;
import dev.heddle.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What a compilation prints beside its PTX: its warnings, and what these two options ask for. */
record ReportFlags(List<String> printAfter, boolean timePasses) {
  static final ReportFlags NONE = new ReportFlags(List.of(), false);

  ReportFlags withPrintAfter(Arguments option) {
    var passes = new ArrayList<>(printAfter);
    for (String pass : option.value().split(",", -1)) {
      if (!pass.equals(PassReport.EVERY_PASS) && !Heddle.passes().contains(pass)) {
        throw option.badValue(
            PassReport.EVERY_PASS + " or one of " + String.join(", ", Heddle.passes()));
      }
      passes.add(pass);
    }
    return new ReportFlags(passes, timePasses);
  }

  ReportFlags withTimePasses(boolean enabled) {
    return new ReportFlags(printAfter, enabled);
  }

  Ptx compile(Heddle heddle, Source source, Options options, Consumer<String> log) {
    Ptx ptx;
    if (printAfter.isEmpty() && !timePasses) {
      ptx = heddle.compile(source, options);
    } else {
      var report = new PassReport(printAfter, log);
      ptx = heddle.compile(source, options, report);
      if (timePasses) {
        report.printTimes();
      }
    }
    for (Diagnostic warning : ptx.warnings()) {
      log.accept(warning + "\n");
    }
    return ptx;
  }
}
