package dev.heddle;

import dev.heddle.ir.Pass;
import dev.heddle.ir.PassLog;
import java.util.Arrays;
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
    return Arrays.stream(Pass.values()).map(Pass::label).toList();
  }

  /** Compiles a module. */
  public Ptx compile(Source source, Options options) {
    return new Compilation(source, options.values, PassLog.SILENT).run(options.values.threads);
  }

  /** Compiles a module on one thread, and tells a listener of each pass. */
  public Ptx compile(Source source, Options options, PassListener listener) {
    return new Compilation(source, options.values, new ListenerLog(listener)).run(1);
  }
}
