package dev.heddle.cli.nvvm;

import dev.heddle.Options;
import dev.heddle.Options.Contraction;
import dev.heddle.Options.Division;
import dev.heddle.cli.common.UsageException;
import java.util.HashSet;
import java.util.List;

/** The options of {@code nvvmCompileProgram}. */
final class NvvmOptions {
  /** Unlike llc's, these fuse multiplications with additions, and round correctly. */
  private static final List<String> DEFAULTS =
      List.of("-arch=compute_75", "-opt=3", "-ftz=0", "-prec-sqrt=1", "-prec-div=1", "-fma=1");

  private static final String VIRTUAL_GPU = "compute_";

  private final String word;
  private final String name;
  private final String value;

  private NvvmOptions(String word) {
    int equals = word.indexOf('=');
    this.word = word;
    name = equals < 0 ? word : word.substring(0, equals);
    value = equals < 0 ? "" : word.substring(equals + 1);
  }

  /** Applies NVIDIA's defaults and then the words, or throws {@link UsageException}. */
  static Options apply(List<String> words, Options base) {
    Options options = base;
    for (String word : DEFAULTS) {
      options = new NvvmOptions(word).applyTo(options);
    }
    var seen = new HashSet<String>();
    for (String word : words) {
      var option = new NvvmOptions(word);
      options = option.applyTo(options);
      if (!seen.add(option.name)) {
        throw new UsageException(option.name + " defined more than once");
      }
    }
    return options;
  }

  private Options applyTo(Options options) {
    return switch (name) {
      case "-arch" -> options.withGpu(gpu());
      case "-opt" -> options.withOptimization(number(3));
      case "-fma" -> options.withContraction(isOn() ? Contraction.EVERYWHERE : Contraction.STRICT);
      case "-ftz" -> options.withFlushToZero(isOn()).withReflection("__CUDA_FTZ", number(1));
      case "-prec-sqrt" ->
          options.withPreciseSquareRoot(isOn()).withReflection("__CUDA_PREC_SQRT", number(1));
      case "-prec-div" ->
          options
              .withDivision(isOn() ? Division.IEEE : Division.FULL_RANGE)
              .withReflection("__CUDA_PREC_DIV", number(1));
      // As with NVIDIA's library, the module's metadata decides what debug information there is.
      case "-g", "-generate-line-info" -> requiring(word.equals(name), options);
      // These only tune NVIDIA's compiler.
      case "-jump-table-density", "-maxreg", "-split-compile" ->
          requiring(value.matches("\\d+"), options);
      case "-Ofast-compile" -> requiring(value.matches("0|min|mid|max"), options);
      case "-gen-lto" ->
          throw new UsageException("-gen-lto is not supported: Heddle writes PTX, and no LTO IR");
      default -> throw unsupported();
    };
  }

  private String gpu() {
    String gpu = value.replace(VIRTUAL_GPU, "sm_");
    if (!value.startsWith(VIRTUAL_GPU) || !Options.gpus().contains(gpu)) {
      throw unsupported();
    }
    return gpu;
  }

  private boolean isOn() {
    return number(1) == 1;
  }

  private int number(int most) {
    int digit = value.length() == 1 ? value.charAt(0) - '0' : -1;
    if (digit < 0 || digit > most) {
      throw unsupported();
    }
    return digit;
  }

  private Options requiring(boolean wellFormed, Options options) {
    if (!wellFormed) {
      throw unsupported();
    }
    return options;
  }

  private UsageException unsupported() {
    return new UsageException(word + " is an unsupported option");
  }
}
