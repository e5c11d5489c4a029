package dev.heddle.cli.nvvm;

import dev.heddle.CompileException;
import dev.heddle.Diagnostic;
import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Ptx;
import dev.heddle.Source;
import dev.heddle.cli.common.Failure;
import dev.heddle.cli.common.UsageException;
import dev.heddle.cli.nvvm.NvvmRequest.Input;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Answers libNVVM's requests, on any number of threads. */
final class NvvmCompiler {
  private static final String LIBDEVICE_TRIPLE = "nvptx64-nvidia-gpulibs";

  private record Libdevice(ByteBuffer contents, Source source) {}

  /** A server has a compiler for each environment, and must not index libdevice for each. */
  private static final Heddle HEDDLE = new Heddle();

  /** Every program brings its own copy. The compiler indexes one {@link Source} only once. */
  private static volatile @Nullable Libdevice libdevice;

  private final Options base;

  NvvmCompiler(Options base) {
    this.base = base;
  }

  NvvmReply answer(NvvmRequest request) {
    try {
      return compile(request);
    } catch (UsageException e) {
      return NvvmReply.failure(NvvmReply.INVALID_OPTION, "libnvvm : error: " + e.getMessage());
    } catch (RuntimeException | Error e) {
      return failure(e);
    }
  }

  static NvvmReply failure(Throwable thrown) {
    int result =
        switch (thrown) {
          case OutOfMemoryError _ -> NvvmReply.OUT_OF_MEMORY;
          case CompileException e when e.diagnostic().message().startsWith("NVVM IR version") ->
              NvvmReply.IR_VERSION_MISMATCH;
          default -> NvvmReply.COMPILATION;
        };
    return NvvmReply.failure(result, Failure.of(thrown).report());
  }

  private NvvmReply compile(NvvmRequest request) {
    Options options = NvvmOptions.apply(request.options(), base);
    Source first = null;
    for (Input input : request.inputs()) {
      Source math = asLibdevice(input);
      if (math != null) {
        options = options.withLibdevice(math);
      } else if (input.lazy()) {
        options = options.withFallback(source(input));
      } else if (first != null) {
        options = options.withModule(source(input));
      } else {
        first = source(input);
      }
    }
    if (first == null) {
      return NvvmReply.failure(NvvmReply.NO_MODULE_IN_PROGRAM, "");
    }
    Ptx ptx = HEDDLE.compile(first, options);
    var log = new StringBuilder();
    for (Diagnostic warning : ptx.warnings()) {
      log.append(warning).append('\n');
    }
    return new NvvmReply(NvvmReply.SUCCESS, log.toString(), ptx.text());
  }

  /** Null for any other module. Clients add libdevice in any place, and not always lazily. */
  private static @Nullable Source asLibdevice(Input input) {
    Libdevice known = libdevice;
    if (known != null && known.contents.equals(input.contents())) {
      return known.source;
    }
    if (!isBitcode(input.contents())) {
      return null;
    }
    Source source = source(input);
    if (!source.triple().equals(LIBDEVICE_TRIPLE)) {
      return null;
    }
    libdevice = new Libdevice(input.contents(), source);
    return source;
  }

  private static boolean isBitcode(ByteBuffer contents) {
    return contents.limit() > 1 && contents.get(0) == 'B' && contents.get(1) == 'C';
  }

  /** C programs often count the zero that ends a text. */
  @SuppressWarnings("ByteBufferBackingArray") // A request allocates one buffer for each field.
  private static Source source(Input input) {
    byte[] bytes = input.contents().array();
    boolean endsInZero = bytes.length > 0 && bytes[bytes.length - 1] == 0;
    return endsInZero && !isBitcode(input.contents())
        ? Source.of(input.name(), Arrays.copyOf(bytes, bytes.length - 1))
        : Source.of(input.name(), bytes);
  }
}
