package dev.heddle.bench.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a user of LLVM 22 runs to get PTX. */
record Llvm(Path libdevice, Processes processes) {
  static final String LLC = "llc-22";

  List<List<String>> commands(Workload workload) {
    List<List<String>> commands = new ArrayList<>();
    Path module = workload.file();
    if (workload.needsLibdevice()) {
      Path linked = processes.file("linked.bc");
      commands.add(
          List.of(
              "llvm-link-22",
              module.toString(),
              "--only-needed",
              "--internalize",
              libdevice.toString(),
              "-o=" + linked));
      module = linked;
    }
    if (!workload.needsOnlyLlc()) {
      Path optimized = processes.file("optimized.bc");
      commands.add(workload.command("opt-22", module, "-o", optimized));
      module = optimized;
    }
    commands.add(workload.command(LLC, module, "-o", "-"));
    return commands;
  }
}
