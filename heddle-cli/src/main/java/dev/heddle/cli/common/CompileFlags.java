package dev.heddle.cli.common;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Options.Contraction;
import dev.heddle.Options.Division;
import dev.heddle.Ptx;
import dev.heddle.Source;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options that every command which compiles shares: llc's and Heddle's own. */
public final class CompileFlags {
  private static final String ENVIRONMENT_VARIABLE = "HEDDLE_FLAGS";
  private static final int UNSET = -1;
  private static final int MOST_THREADS = 1024;
  private static final List<Contraction> CONTRACTIONS =
      List.of(Contraction.MARKED, Contraction.EVERYWHERE, Contraction.STRICT);
  private static final List<Division> DIVISIONS =
      List.of(
          Division.APPROXIMATE, Division.FULL_RANGE, Division.IEEE, Division.IEEE_WITH_SUBNORMALS);

  private final Caller caller;
  private Options options = Options.defaults();
  private ReportFlags report = ReportFlags.NONE;
  private int threads = UNSET;

  /** The libraries and argument files. */
  private List<Path> filesRead = List.of();

  /** The first option that only a compilation can obey, unless it is from the environment. */
  private @Nullable String firstOption;

  // Several options bear on each of these, so they reach the options last.
  private GpuFlags gpu = GpuFlags.NONE;
  private @Nullable Contraction contraction;
  private int fmaLevel;
  private @Nullable Boolean flushes;
  private @Nullable Boolean flushesFloat;

  private CompileFlags(Caller caller) {
    this.caller = caller;
  }

  /** The options that a caller's environment adds, which a command line then overrides. */
  public static CompileFlags of(Caller caller) {
    return parse(caller.environment().get(ENVIRONMENT_VARIABLE), caller);
  }

  public static CompileFlags parse(String line) {
    return parse(line, Caller.THIS_PROCESS);
  }

  private static CompileFlags parse(@Nullable String line, Caller caller) {
    var flags = new CompileFlags(caller);
    flags.options = flags.options.withEnvironment(caller.environment());
    if (line != null) {
      try {
        for (var arguments = new Arguments(ShellWords.split(line)); arguments.advance(); ) {
          flags.accept(arguments);
        }
      } catch (UsageException e) {
        throw new UsageException("in " + ENVIRONMENT_VARIABLE + ": " + e.getMessage());
      }
    }
    flags.firstOption = null;
    return flags;
  }

  /** These options for one job of a batch, whose threads are the batch's and not each job's. */
  public CompileFlags forJob() {
    var copy = new CompileFlags(caller);
    copy.options = options;
    copy.report = report;
    copy.filesRead = filesRead;
    copy.gpu = gpu;
    copy.contraction = contraction;
    copy.fmaLevel = fmaLevel;
    copy.flushes = flushes;
    copy.flushesFloat = flushesFloat;
    return copy;
  }

  /**
   * Takes the option at the cursor, or throws {@link UsageException} if it is no compile option.
   */
  public void accept(Arguments option) {
    try {
      if (!(option.isOption()
          && (target(option) || arithmetic(option) || own(option) || ignored(option)))) {
        throw new UsageException("unknown option '" + option.word() + "'; see heddle --help");
      }
      if (firstOption == null && !option.name().equals("threads")) {
        firstOption = option.word();
      }
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  private boolean target(Arguments option) {
    switch (option.name()) {
      case "mcpu" -> gpu = gpu.withCpu(option.value());
      case "mattr" -> gpu = gpu.withFeatures(option);
      case "mtriple" ->
          options = option.value().isEmpty() ? options : options.withTriple(option.value());
      case "march" -> option.choice("nvptx64");
      case "nvptx-short-ptr" -> options = options.withShortPointers(option.flag());
      case "O0", "O1", "O2", "O3" ->
          options = options.withOptimization(option.name().charAt(1) - '0');
      case "O" -> options = options.withOptimization(option.intValue(0, 3));
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean arithmetic(Arguments option) {
    switch (option.name()) {
      case "fp-contract" -> contraction = CONTRACTIONS.get(option.choice("on", "fast", "off"));
      case "fast-math" -> options = options.withFastMath(option.flag());
      case "nvptx-fma-level" -> fmaLevel = option.intValue(0, 2);
      case "nvptx-prec-divf32" ->
          options = options.withDivision(DIVISIONS.get(option.intValue(0, 3)));
      case "nvptx-prec-sqrtf32" -> options = options.withPreciseSquareRoot(option.flag());
      case "denormal-fp-math" -> flushes = flushes(option);
      case "denormal-fp-math-f32" -> flushesFloat = flushes(option);
      case "nvvm-reflect-add" -> reflection(option);
      case "nvptx-allow-ftz-atomics" -> options = options.withFlushingAtomics(option.flag());
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean own(Arguments option) {
    switch (option.name()) {
      case "link" -> options = options.withLibrary(library(option));
      case "libdevice" -> options = options.withLibdevice(library(option));
      case "no-libdevice" -> options = options.withLibdeviceSearch(!option.flag());
      case "Xptxas" -> options = options.withPtxasOptions(List.of(option.value().split(",", -1)));
      case "verify" -> options = options.withVerification(option.flag());
      case "relaxed-atomicrmw" -> options = options.withRelaxedAtomicRmw(option.flag());
      case "threads" -> threads = option.intValue(1, MOST_THREADS);
      case "print-after" -> report = report.withPrintAfter(option);
      case "verify-each" -> options = options.withVerifyEach(option.flag());
      case "optimized-input" -> options = options.withOptimizedInput(option.flag());
      case "passes" -> options = options.withPasses(List.of(option.value().split(",", -1)));
      case "time-passes" -> report = report.withTimePasses(option.flag());
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Options that drivers pass to llc, and that have no bearing on what the PTX does. */
  private static boolean ignored(Arguments option) {
    switch (option.name()) {
      case "nvptx-mad-wide-opt",
          "nvptx-sched4reg",
          "asm-verbose",
          "verify-machineinstrs",
          "function-sections",
          "data-sections",
          "trap-unreachable",
          "disable-nvptx-load-store-vectorizer" ->
          option.flag();
      case "relocation-model", "frame-pointer", "code-model", "float-abi" -> option.value();
      default -> {
        return false;
      }
    }
    return true;
  }

  private Source library(Arguments option) {
    protect(option.value());
    return source(option.value());
  }

  /** The module in a file, which messages call by the caller's name for it. */
  public Source source(String name) {
    Path file = Arguments.path(name);
    return Source.of(file.toString(), caller.input(file));
  }

  public Caller caller() {
    return caller;
  }

  /** Finds a file that is to be read, and keeps any output from replacing it. */
  public Path protect(String name) {
    var files = new ArrayList<>(filesRead);
    files.add(caller.input(Arguments.path(name)));
    filesRead = files;
    return files.getLast();
  }

  private static boolean flushes(Arguments option) {
    return option.choice("preserve-sign", "ieee", "positive-zero", "dynamic") == 0;
  }

  private void reflection(Arguments option) {
    for (String pair : option.value().split(",", -1)) {
      int equals = pair.indexOf('=');
      if (equals <= 0) {
        throw option.badValue("NAME=NUMBER");
      }
      try {
        options =
            options.withReflection(
                pair.substring(0, equals), Integer.parseInt(pair.substring(equals + 1)));
      } catch (NumberFormatException _) {
        throw option.badValue("NAME=NUMBER");
      }
    }
  }

  /** The number that {@code --threads} gave, or else a default. */
  public int threads(int otherwise) {
    return threads == UNSET ? otherwise : threads;
  }

  /** The files that compiling the module of an operand reads. */
  public List<Path> inputFiles(String operand) {
    var files = new ArrayList<>(filesRead);
    files.add(operand.equals("-") ? caller.standardInput() : caller.input(Arguments.path(operand)));
    return files;
  }

  /** Refuses an output that would replace one of the {@link #inputFiles}. */
  public void checkOutput(Path output, String operand) {
    for (Path input : inputFiles(operand)) {
      OutputFile.checkDistinct(output, input);
    }
  }

  /** Refuses compile options on a command line that turns out to compile nothing. */
  public void checkUnused(String reason) {
    if (firstOption != null) {
      throw new UsageException("option '" + firstOption + "' is for compiling, but " + reason);
    }
  }

  /** These options once for each GPU that {@code -mcpu} lists. */
  public List<CompileFlags> forEachGpu() {
    var copies = new ArrayList<CompileFlags>();
    for (GpuFlags one : gpu.forEachGpu()) {
      CompileFlags copy = forJob();
      copy.threads = threads;
      copy.gpu = one;
      copies.add(copy);
    }
    return copies;
  }

  /** What the options taken so far amount to. */
  public Options options() {
    try {
      Contraction fusing = fmaLevel > 0 ? Contraction.EVERYWHERE : contraction;
      Boolean flushing = flushesFloat != null ? flushesFloat : flushes;
      Options all = fusing == null ? options : options.withContraction(fusing);
      all = flushing == null ? all : all.withFlushToZero(flushing);
      return gpu.applyTo(all.withThreads(threads(1)));
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Compiles a module, and prints the warnings, the IR and the times that were asked for. */
  public Ptx compile(Heddle heddle, Source source, PrintStream err) {
    return compile(heddle, source, err::print);
  }

  public Ptx compile(Heddle heddle, Source source, Consumer<String> log) {
    return report.compile(heddle, source, options(), log);
  }
}
