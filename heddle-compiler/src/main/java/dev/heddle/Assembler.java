package dev.heddle;

import static java.util.Objects.requireNonNull;

import dev.heddle.toolkit.Fatbinary;
import dev.heddle.toolkit.Image;
import dev.heddle.toolkit.Ptxas;
import dev.heddle.toolkit.Toolkit;
import dev.heddle.util.Interruption;
import dev.heddle.util.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes PTX on through the toolkit's programs, and reports their failures as its source's. */
final class Assembler {
  private static final Comparator<String> OLDEST_FIRST = Comparator.comparing(Options::gpuNamed);

  private final Toolkit toolkit;
  private final List<String> ptxasOptions;

  Assembler(Options.Values options) {
    toolkit = options.toolkit();
    ptxasOptions = options.ptxasOptions;
  }

  void verify(Ptx ptx) {
    Optional<String> objection;
    try {
      objection = ptxas().objection(ptx.text(), ptx.gpu());
    } catch (IOException e) {
      objection = Optional.of("cannot verify: " + e.getMessage());
    }
    if (objection.isPresent()) {
      throw failure(ptx, objection.get());
    }
  }

  Image cubin(Ptx ptx) {
    try {
      return ptxas().assemble(ptx.text(), ptx.gpu());
    } catch (IOException e) {
      throw failure(ptx, e.getMessage());
    }
  }

  Image fatbin(List<Ptx> variants) {
    var byGpu = new TreeMap<String, Ptx>(OLDEST_FIRST);
    variants.forEach(ptx -> byGpu.put(ptx.gpu(), ptx));
    if (byGpu.isEmpty() || byGpu.size() < variants.size()) {
      throw new IllegalArgumentException("a fat binary needs one module for each of its GPUs");
    }
    Map<String, Image> cubins = Collections.synchronizedMap(new TreeMap<>(OLDEST_FIRST));
    try (var workers = new Workers(Runtime.getRuntime().availableProcessors())) {
      workers.forEach(variants, ptx -> cubins.put(ptx.gpu(), cubin(ptx)));
    }
    Ptx newest = requireNonNull(byGpu.lastEntry()).getValue();
    try {
      Path program = toolkit.fatbinary().orElseThrow(() -> missing("fatbinary"));
      return new Fatbinary(program, toolkit.environment())
          .pack(cubins, newest.text(), newest.gpu());
    } catch (IOException e) {
      throw failure(newest, e.getMessage());
    }
  }

  private Ptxas ptxas() throws IOException {
    Path program = toolkit.ptxas().orElseThrow(() -> missing("ptxas"));
    return new Ptxas(program, toolkit.environment(), ptxasOptions);
  }

  private static IOException missing(String program) {
    return new IOException(
        program + " is not on the PATH; install the CUDA toolkit, or set CUDA_HOME to it");
  }

  private static CompileException failure(Ptx ptx, @Nullable String reason) {
    Interruption.check();
    return new CompileException(Diagnostic.error(ptx.sourceName, String.valueOf(reason)));
  }
}
