package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The last error, and the names and descriptions of codes. */
record ErrorCalls(Cuda cuda) {
  private static final String UNRECOGNIZED = "unrecognized error code";

  /** The headers' names, by the prefix of the interface and the number: "cu 2" or "cuda 2". */
  private static final class Names {
    static final Map<String, String> ALL = read();

    private static Map<String, String> read() {
      Map<String, String> names = new HashMap<>();
      try (InputStream in = requireNonNull(Names.class.getResourceAsStream("errors.txt"))) {
        for (String line : new String(in.readAllBytes(), UTF_8).lines().skip(1).toList()) {
          int blank = line.lastIndexOf(' ');
          names.put(line.substring(0, blank), line.substring(blank + 1));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return names;
    }
  }

  @Exported("cudaPeekAtLastError")
  Result peek() {
    Context context = Objects.requireNonNullElse(cuda.thread().contexts.peek(), cuda.primary());
    return context.stickyError() != Result.SUCCESS
        ? context.stickyError()
        : cuda.thread().lastError;
  }

  @Exported("cudaGetLastError")
  Result take() {
    Result last = peek();
    cuda.thread().lastError = Result.SUCCESS;
    return last;
  }

  @Exported("cudaGetErrorName")
  Pointer runtimeName(int code) {
    return cuda.constant(name(code, true).orElse(UNRECOGNIZED));
  }

  @Exported("cudaGetErrorString")
  Pointer runtimeDescription(int code) {
    return cuda.constant(description(code, true).orElse(UNRECOGNIZED));
  }

  @Exported("cuGetErrorName")
  void driverName(int code, Pointer out) {
    give(name(code, false), out);
  }

  @Exported("cuGetErrorString")
  void driverDescription(int code, Pointer out) {
    give(description(code, false), out);
  }

  private void give(Optional<String> text, Pointer out) {
    out.setLong(text.map(cuda::constant).orElse(Pointer.NULL).address());
    require(text.isPresent(), UNRECOGNIZED);
  }

  private static Optional<String> name(int code, boolean runtime) {
    return Optional.ofNullable(Names.ALL.get((runtime ? "cuda " : "cu ") + code));
  }

  /** A code that the simulator never returns is described by its name. */
  private static Optional<String> description(int code, boolean runtime) {
    return Arrays.stream(Result.values())
        .filter(result -> result.code(true) == code && result.code(runtime) == code)
        .map(Result::description)
        .findFirst()
        .or(() -> name(code, runtime));
  }
}
