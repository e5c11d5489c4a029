package dev.heddle.emit.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.PtxVersion;
import dev.heddle.Source;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The sources beside these tests, and their way to PTX. */
final class Samples {
  static final Options OPTIONS =
      Options.defaults().withGpu("sm_80").withPtxVersion(new PtxVersion(8, 0));

  private static final String CLANG =
      "-x cuda --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_80"
          + " --cuda-feature=+ptx80 --cuda-noopt-device-debug -S -emit-llvm -o - - ";

  private Samples() {}

  /** The IR of a sample, which clang makes with these flags unless the sample is IR. */
  static String ir(String name, String flags) {
    try (InputStream in = Objects.requireNonNull(Samples.class.getResourceAsStream(name))) {
      byte[] source = in.readAllBytes();
      if (name.endsWith(".ll")) {
        return new String(source, UTF_8);
      }
      List<Object> command = new ArrayList<>(List.of(Tools.llvm("clang")));
      command.addAll(List.of((CLANG + flags).split(" ", -1)));
      return new String(Tools.run(source, command.toArray()), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String ptx(String ir) {
    return new Heddle().compile(Source.of("sample", ir), OPTIONS).text();
  }

  /** What one of LLVM's programs makes of a module. */
  static String through(String program, String ir, String... flags) {
    List<Object> command = new ArrayList<>(List.of(Tools.llvm(program), "-o", "-"));
    command.addAll(List.of(flags));
    return new String(Tools.run(ir.getBytes(UTF_8), command.toArray()), UTF_8);
  }
}
