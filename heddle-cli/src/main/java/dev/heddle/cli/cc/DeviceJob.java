package dev.heddle.cli.cc;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A job that writes PTX, split in two: clang stops at bitcode, and Heddle goes on with the options
 * that LLVM's back end would have had.
 *
 * @param heddleOptimizes whether LLVM's optimiser is left out as well
 */
record DeviceJob(ClangJob job, boolean heddleOptimizes) {
  String source() {
    return job.words().getLast();
  }

  String output() {
    return job.valueOf("-o");
  }

  boolean wantsWarnings() {
    return !job.words().contains("-w");
  }

  ClangJob frontEnd(Path bitcode) {
    var words = new ArrayList<>(job.words());
    words.set(words.lastIndexOf("-o") + 1, bitcode.toString());
    int action = words.indexOf("-S");
    words.set(action, "-emit-llvm-bc");
    if (heddleOptimizes) {
      words.add(action, "-disable-llvm-passes");
    }
    return new ClangJob(words);
  }

  List<String> backEndOptions() {
    var options = new ArrayList<String>();
    options.add("-O" + level());
    options.add("-mcpu=" + job.valueOf("-target-cpu"));
    for (String feature : job.valuesOf("-target-feature")) {
      options.add("-mattr=" + feature);
    }
    // CUDA's default is fast. In every other mode, clang marks what may be fused.
    boolean fusesAll = job.after("-ffp-contract=", "fast").equals("fast");
    options.add("-fp-contract=" + (fusesAll ? "fast" : "on"));
    boolean raw = heddleOptimizes || job.words().contains("-disable-llvm-passes");
    options.add("--optimized-input=" + !raw);
    for (String option : job.valuesOf("-mllvm")) {
      if (option.matches("--?(nvptx|nvvm)-.*")) {
        options.add(option);
      }
    }
    return options;
  }

  private int level() {
    String level = job.after("-O", "0");
    return switch (level) {
      case "0", "1", "2" -> Integer.parseInt(level);
      case "", "g" -> 1;
      case "s", "z" -> 2;
      default -> 3;
    };
  }
}
