package dev.heddle;

import java.util.List;

/** The compiler. */
public final class Heddle {
  /** Makes a compiler. */
  public Heddle() {}

  /** Returns Heddle's version. */
  public static String version() {
    return "0.1.0";
  }

  /** Returns the names of the passes, as a {@link PassListener} is told them. */
  public static List<String> passes() {
    return List.of();
  }

  /** Compiles a module. */
  public Ptx compile(Source source, Options options) {
    return compile(source, options, new PassListener() {});
  }

  /** Compiles a module, and tells a listener of each pass. */
  public Ptx compile(Source source, Options options, PassListener listener) {
    throw new CompileException(
        Diagnostic.error(source.name(), "the pipeline is not connected yet"));
  }
}
