package dev.heddle;

import static java.util.Objects.requireNonNull;

import dev.heddle.pipeline.Effort;
import dev.heddle.pipeline.Schedule;
import dev.heddle.target.Gpu;
import dev.heddle.target.Settings;
import dev.heddle.toolkit.Toolkit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to compile for, and how. Each {@code with} method returns a changed copy, and throws {@link
 * IllegalArgumentException} for a value that can never be right.
 *
 * {@snippet :
 * Options options = Options.defaults().withGpu("sm_90a").withOptimization(3);
 * }
 */
public final class Options {
  /** When a multiplication and an addition may fuse into one operation that rounds once. */
  public enum Contraction {
    /** Where the IR allows it, with {@code contract} or {@code llvm.fmuladd}. The default. */
    MARKED,
    /** Wherever that is faster. */
    EVERYWHERE,
    /** Nowhere: even {@code llvm.fmuladd} rounds twice. */
    STRICT
  }

  /** How exactly {@code float} is divided. The order is that of {@code -nvptx-prec-divf32}. */
  public enum Division {
    /** {@code div.approx}: fastest, with a limited range. */
    APPROXIMATE,
    /** {@code div.full}: at most two units in the last place off. */
    FULL_RANGE,
    /** {@code div.rn}: correctly rounded. */
    IEEE,
    /** Correctly rounded, and keeps subnormal numbers even where others are flushed. */
    IEEE_WITH_SUBNORMALS
  }

  private static final Options DEFAULTS = new Options(new Values());

  final Values values;

  private Options(Values values) {
    this.values = values;
  }

  /** Returns llc's defaults: {@code -O2} for the module's own GPU, or else for sm_75. */
  public static Options defaults() {
    return DEFAULTS;
  }

  /** Returns the name of every GPU that Heddle compiles for, oldest first. */
  public static List<String> gpus() {
    return Arrays.stream(Gpu.values()).map(Gpu::toString).toList();
  }

  /** Compiles for a GPU such as {@code sm_80} or {@code sm_90a}, whatever the module names. */
  public Options withGpu(String name) {
    Values copy = values.copy();
    copy.gpu = gpuNamed(name);
    return new Options(copy);
  }

  /**
   * Fixes the PTX version. Otherwise it is the lowest that the GPU and the module need, and at
   * least the one that the module states.
   */
  public Options withPtxVersion(PtxVersion version) {
    Values copy = values.copy();
    copy.ptx = version.number();
    return new Options(copy);
  }

  /** Replaces the module's target triple by one such as {@code nvptx64-nvidia-cuda}. */
  public Options withTriple(String triple) {
    checkTriple(triple);
    Values copy = values.copy();
    copy.triple = triple;
    return new Options(copy);
  }

  /** Sets how hard to optimise, from 0 to 3. Level 1 compiles sooner than 2, and 3 is as 2. */
  public Options withOptimization(int level) {
    if (level < 0 || level > 3) {
      throw new IllegalArgumentException("the optimisation level is from 0 to 3, not " + level);
    }
    Values copy = values.copy();
    copy.optimization = level;
    return new Options(copy);
  }

  /**
   * Says whether another optimiser has seen the module, so that its loops and branches are best
   * left as they are. Otherwise Heddle guesses.
   */
  public Options withOptimizedInput(boolean optimized) {
    Values copy = values.copy();
    copy.optimizedInput = optimized;
    return new Options(copy);
  }

  /**
   * Runs these {@linkplain Heddle#passes passes}, in order, in place of the optimisation level's.
   * It is meant for testing a pass, and their names may change between releases.
   */
  public Options withPasses(List<String> passes) {
    Values copy = values.copy();
    copy.schedule = Schedule.of(passes);
    return new Options(copy);
  }

  /** Gives pointers into shared, constant and local memory 32 bits. */
  public Options withShortPointers(boolean enabled) {
    Values copy = values.copy();
    copy.shortPointers = enabled;
    return new Options(copy);
  }

  /** Sets when a multiplication and an addition may fuse. */
  public Options withContraction(Contraction contraction) {
    Values copy = values.copy();
    copy.contraction = requireNonNull(contraction);
    return new Options(copy);
  }

  /** Sets how every {@code float} is divided. Otherwise each instruction's flags decide. */
  public Options withDivision(Division division) {
    Values copy = values.copy();
    copy.division = requireNonNull(division);
    return new Options(copy);
  }

  /** Sets whether every {@code float} square root is exact. Otherwise its flags decide. */
  public Options withPreciseSquareRoot(boolean precise) {
    Values copy = values.copy();
    copy.preciseSquareRoot = precise;
    return new Options(copy);
  }

  /**
   * Flushes subnormal {@code float} values to zero in functions that state no mode of their own.
   */
  public Options withFlushToZero(boolean enabled) {
    Values copy = values.copy();
    copy.flushToZero = enabled;
    return new Options(copy);
  }

  /**
   * Trades the accuracy of {@code float} for speed, as nvcc's {@code --use_fast_math} does. It
   * fuses everywhere, flushes subnormal values, and approximates division, square roots and
   * functions such as {@code sinf}. A choice of contraction, division, square root or flushing
   * takes precedence.
   */
  public Options withFastMath(boolean enabled) {
    Values copy = values.copy();
    copy.fastMath = enabled;
    return new Options(copy);
  }

  /** Makes {@code __nvvm_reflect(name)} give a value. */
  public Options withReflection(String name, int value) {
    var answers = new HashMap<>(values.reflection);
    answers.put(name, value);
    Values copy = values.copy();
    copy.reflection = Map.copyOf(answers);
    return new Options(copy);
  }

  /**
   * Treats each sequentially consistent, system-scope {@code atomicrmw} as relaxed at device scope,
   * which is what CUDA's {@code atomicAdd} means when clang writes it so. Off by default.
   */
  public Options withRelaxedAtomicRmw(boolean enabled) {
    Values copy = values.copy();
    copy.relaxedAtomicRmw = enabled;
    return new Options(copy);
  }

  /**
   * Makes every atomic {@code float} addition a bare {@code atom.add.f32}, which may flush
   * subnormal numbers. Otherwise only {@link #withRelaxedAtomicRmw} does.
   */
  public Options withFlushingAtomics(boolean allowed) {
    Values copy = values.copy();
    copy.flushingAtomics = allowed;
    return new Options(copy);
  }

  /** Adds a module from which the definitions that the input needs are taken. */
  public Options withLibrary(Source library) {
    Values copy = values.copy();
    copy.libraries = appended(values.libraries, library);
    return new Options(copy);
  }

  /** Adds a library that gives only what no other module or earlier fallback defines. */
  public Options withFallback(Source library) {
    Values copy = values.copy();
    copy.fallbacks = appended(values.fallbacks, library);
    return new Options(copy);
  }

  /** Adds a module that is compiled whole along with the input, kernels included. */
  public Options withModule(Source module) {
    Values copy = values.copy();
    copy.modules = appended(values.modules, module);
    return new Options(copy);
  }

  private static <T> List<T> appended(List<T> list, T last) {
    var all = new ArrayList<>(list);
    all.add(last);
    return List.copyOf(all);
  }

  /** Names NVIDIA's math library. Otherwise it is looked for in the installed CUDA toolkit. */
  public Options withLibdevice(Source libdevice) {
    Values copy = values.copy();
    copy.libdevice = requireNonNull(libdevice);
    return new Options(copy);
  }

  /** Sets whether the CUDA toolkit's libdevice is used when none is named. On by default. */
  public Options withLibdeviceSearch(boolean enabled) {
    Values copy = values.copy();
    copy.searchesLibdevice = enabled;
    return new Options(copy);
  }

  /** Runs the installed ptxas on the result, and fails if it is missing or rejects the PTX. */
  public Options withVerification(boolean enabled) {
    Values copy = values.copy();
    copy.verification = enabled;
    return new Options(copy);
  }

  /**
   * Checks the IR after every pass, which is slow. A pass that leaves invalid IR is a bug in
   * Heddle, and makes {@code compile} throw {@link IllegalStateException}. The default is the
   * system property {@code heddle.verifyEach}.
   */
  public Options withVerifyEach(boolean enabled) {
    Values copy = values.copy();
    copy.verifyEach = enabled;
    return new Options(copy);
  }

  /** Adds arguments for ptxas, one word each, wherever it is run. */
  public Options withPtxasOptions(List<String> words) {
    var all = new ArrayList<>(values.ptxasOptions);
    all.addAll(words);
    Values copy = values.copy();
    copy.ptxasOptions = List.copyOf(all);
    return new Options(copy);
  }

  /**
   * Takes these variables in place of the process's, to find the CUDA toolkit and to run its ptxas.
   */
  public Options withEnvironment(Map<String, String> variables) {
    Values copy = values.copy();
    copy.environment = Map.copyOf(variables);
    return new Options(copy);
  }

  /** Lets one compilation use this many threads. The PTX is the same for any number. */
  public Options withThreads(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("a compilation needs a thread, not " + threads);
    }
    Values copy = values.copy();
    copy.threads = threads;
    return new Options(copy);
  }

  static Gpu gpuNamed(String name) {
    Gpu gpu = Gpu.named(name);
    if (gpu == null) {
      throw new IllegalArgumentException(
          "unknown GPU '" + name + "'; choose one of " + String.join(", ", gpus()));
    }
    return gpu;
  }

  static void checkTriple(String triple) {
    if (!triple.equals("nvptx64") && !triple.startsWith("nvptx64-")) {
      throw new IllegalArgumentException(
          "cannot compile for '"
              + triple
              + "'; the only architecture is nvptx64, as CUDA has dropped 32-bit code");
    }
  }

  /** Never changed once an {@code Options} holds it. Null or zero means not chosen. */
  static final class Values implements Cloneable {
    @Nullable Gpu gpu;
    int ptx;
    @Nullable String triple;
    int optimization = 2;
    boolean shortPointers;
    boolean fastMath;
    @Nullable Contraction contraction;
    @Nullable Division division;
    @Nullable Boolean preciseSquareRoot;
    @Nullable Boolean flushToZero;
    Map<String, Integer> reflection = Map.of();
    boolean relaxedAtomicRmw;
    List<Source> modules = List.of();
    @Nullable Boolean flushingAtomics;
    List<Source> libraries = List.of();
    List<Source> fallbacks = List.of();
    @Nullable Source libdevice;
    boolean searchesLibdevice = true;
    boolean verification;
    List<String> ptxasOptions = List.of();
    int threads = 1;
    @Nullable Map<String, String> environment;
    @Nullable Boolean optimizedInput;
    @Nullable Schedule schedule;
    boolean verifyEach = Boolean.getBoolean("heddle.verifyEach");

    Effort effort() {
      return new Effort(
          optimization, optimizedInput, schedule == null ? Schedule.STANDARD : schedule);
    }

    Settings settings() {
      Contraction usual = fastMath ? Contraction.EVERYWHERE : Contraction.MARKED;
      int usualPrecision = fastMath ? 0 : Settings.UNSET;
      return new Settings(
          switch (contraction == null ? usual : contraction) {
            case MARKED -> Settings.Contraction.WHERE_FLAGGED;
            case EVERYWHERE -> Settings.Contraction.ALWAYS;
            case STRICT -> Settings.Contraction.NEVER;
          },
          division == null ? usualPrecision : List.of(Division.values()).indexOf(division),
          preciseSquareRoot == null ? usualPrecision : preciseSquareRoot ? 1 : 0,
          flushToZero == null ? fastMath : flushToZero,
          fastMath,
          flushingAtomics == null ? relaxedAtomicRmw : flushingAtomics,
          relaxedAtomicRmw,
          reflection);
    }

    Toolkit toolkit() {
      return Toolkit.of(environment == null ? System.getenv() : environment);
    }

    private Values copy() {
      try {
        return (Values) clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }
  }
}
