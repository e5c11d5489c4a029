package dev.heddle.bench.kernels;

import dev.heddle.Options;
import dev.heddle.PtxVersion;
import dev.heddle.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A module of LLVM IR, and how both compilers are to compile it.
 *
 * @param flags llc's flags for the target
 * @param raw whether no optimiser has seen it yet
 * @param libdevice the library to link, if the module calls it
 */
record IrModule(String name, Path file, List<String> flags, boolean raw, Optional<Path> libdevice) {
  /** What the flags mean to Heddle, at {@code -O3}. */
  Options options() {
    Options options = Options.defaults().withOptimization(3);
    for (String flag : flags) {
      String[] parts = flag.split("=", 2);
      options =
          switch (parts[0]) {
            case "-mcpu" -> options.withGpu(parts[1]);
            case "-mtriple" -> options.withTriple(parts[1]);
            case "-mattr" -> options.withPtxVersion(ptxVersion(parts[1]));
            case "-nvptx-short-ptr" -> options.withShortPointers(true);
            default -> throw new Failure(name + " has the unknown flag " + flag);
          };
    }
    return libdevice.map(Source::of).map(options::withLibdevice).orElse(options);
  }

  private static PtxVersion ptxVersion(String feature) {
    int number = Integer.parseInt(feature.replace("+ptx", ""));
    return new PtxVersion(number / 10, number % 10);
  }
}
