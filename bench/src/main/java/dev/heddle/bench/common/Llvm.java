package dev.heddle.bench.common;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a user of LLVM 22 runs to get PTX. */
public record Llvm(Path libdevice, Processes processes) {
  public List<List<String>> commands(Workload workload) {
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
    commands.add(llc(workload, module));
    return commands;
  }

  /** llc with a workload's options, on its module or on what was made of that. */
  public static List<String> llc(Workload workload, Path module) {
    return workload.command("llc-22", module, "-o", "-");
  }
}
