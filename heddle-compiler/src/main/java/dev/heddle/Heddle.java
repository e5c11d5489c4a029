package dev.heddle;

import dev.heddle.pipeline.Pass;
import dev.heddle.pipeline.PassLog;
import dev.heddle.read.LibraryCache;
import dev.heddle.toolkit.Ptxas;
import dev.heddle.toolkit.Toolkit;
import dev.heddle.util.Interruption;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
    return "0.1.0";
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
      Optional<String> objection = ptxasObjection(ptx, options.toolkit());
      Interruption.check();
      if (objection.isPresent()) {
        throw new CompileException(Diagnostic.error(source.name(), objection.get()));
      }
    }
    return ptx;
  }

  private static Optional<String> ptxasObjection(Ptx ptx, Toolkit toolkit) {
    Optional<Path> ptxas = toolkit.ptxas();
    if (ptxas.isEmpty()) {
      return Optional.of(
          "cannot verify: ptxas is not on the PATH; install the CUDA toolkit, or set CUDA_HOME to it");
    }
    try {
      return new Ptxas(ptxas.get(), toolkit.environment()).objection(ptx.text(), ptx.gpu());
    } catch (IOException e) {
      return Optional.of("cannot verify: " + e.getMessage());
    }
  }
}
