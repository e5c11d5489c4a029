package dev.heddle;

import dev.heddle.pipeline.Pass;
import dev.heddle.pipeline.PassLog;
import dev.heddle.read.LibraryCache;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * The compiler. Any number of threads may share one. It remembers nothing between compilations but
 * its index of libdevice, so keep one for as long as you compile.
 *
 * {@snippet :
 * Heddle heddle = new Heddle();
 * Ptx ptx = heddle.compile(Source.of(Path.of("saxpy.ll")), Options.defaults().withGpu("sm_80"));
 * }
 */
public final class Heddle {
  private final LibraryCache libraryCache = new LibraryCache();

  /** Makes a compiler. */
  public Heddle() {}

  /** Returns Heddle's version. */
  public static String version() {
    return "0.2.0";
  }

  /** Returns the names of the passes, as a {@link PassListener} is told them. */
  public static List<String> passes() {
    return Arrays.stream(Pass.values()).map(Pass::label).toList();
  }

  /**
   * Compiles a module.
   *
   * @throws CompileException if it cannot be read, is invalid, or needs what the target lacks
   * @throws CancellationException if the thread is interrupted, which it stays
   */
  public Ptx compile(Source source, Options options) {
    return compile(source, options.values, PassLog.SILENT, options.values.threads);
  }

  /**
   * Compiles a module on one thread, and tells a listener of each pass.
   *
   * @throws CompileException if it cannot be read, is invalid, or needs what the target lacks
   * @throws CancellationException if the thread is interrupted, which it stays
   */
  public Ptx compile(Source source, Options options, PassListener listener) {
    return compile(source, options.values, new ListenerLog(listener), 1);
  }

  private Ptx compile(Source source, Options.Values options, PassLog log, int threads) {
    Ptx ptx = new Compilation(source, options, log, libraryCache).run(threads);
    if (options.verification) {
      new Assembler(options).verify(ptx);
    }
    return ptx;
  }

  /**
   * Has the toolkit's ptxas assemble a module for its GPU. The code is relocatable if the module
   * has no kernel, or needs another module.
   *
   * @throws CompileException if ptxas is missing, lacks the GPU, or rejects the PTX or an option
   * @throws CancellationException if the thread is interrupted, which it stays
   */
  public Binary cubin(Ptx ptx, Options options) {
    return new Binary(new Assembler(options.values).cubin(ptx));
  }

  /**
   * Makes a fat binary of one module as compiled for several GPUs: a {@link #cubin} for each, which
   * are assembled in parallel, and the PTX of the newest.
   *
   * @throws CompileException as {@link #cubin} does, and if the toolkit's fatbinary is missing
   * @throws IllegalArgumentException if there is no variant, or two are for one GPU
   */
  public Binary fatbin(List<Ptx> variants, Options options) {
    return new Binary(new Assembler(options.values).fatbin(variants));
  }
}
