package dev.heddle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A compiled module. */
public final class Ptx {
  final String sourceName;
  private final byte[] bytes;
  private final String gpu;
  private final PtxVersion version;
  private final List<Kernel> kernels;
  private final List<Diagnostic> warnings;

  Ptx(
      String sourceName,
      byte[] bytes,
      String gpu,
      PtxVersion version,
      List<Kernel> kernels,
      List<Diagnostic> warnings) {
    this.sourceName = sourceName;
    this.bytes = bytes;
    this.gpu = gpu;
    this.version = version;
    this.kernels = List.copyOf(kernels);
    this.warnings = List.copyOf(warnings);
  }

  /** Returns the PTX. The same source and options always give the same text. */
  public String text() {
    return new String(bytes, UTF_8);
  }

  /** Writes the PTX to a stream, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    out.write(bytes);
  }

  /** Returns the GPU of the {@code .target} directive, such as {@code sm_90a}. */
  public String gpu() {
    return gpu;
  }

  /** Returns the version of the {@code .version} directive. */
  public PtxVersion version() {
    return version;
  }

  /** Returns the module's entry points. */
  public List<Kernel> kernels() {
    return kernels;
  }

  /** Returns what the compiler accepted but found doubtful. */
  public List<Diagnostic> warnings() {
    return warnings;
  }
}
