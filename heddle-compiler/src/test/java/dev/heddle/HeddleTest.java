package dev.heddle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Kernel.Kind;
import dev.heddle.Kernel.Parameter;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeddleTest {
  private static final String MODULE =
      """
      define void @helper() {
        ret void
      }

      define ptx_kernel void @k(ptr %out, i32 %n, double %x, ptr byval({i16, i16, i16}) align 2 %s) {
        store double %x, ptr %out
        ret void
      }
      """;

  private final Heddle heddle = new Heddle();

  @Test
  void theResultDescribesItsTargetAndKernels() {
    Ptx ptx = heddle.compile(Source.of("k", MODULE), Options.defaults().withGpu("sm_90a"));
    assertEquals("sm_90a", ptx.gpu());
    assertEquals(new PtxVersion(8, 0), ptx.version());
    List<Parameter> parameters =
        List.of(
            new Parameter(Kind.POINTER, 8, 8),
            new Parameter(Kind.INTEGER, 4, 4),
            new Parameter(Kind.FLOAT, 8, 8),
            new Parameter(Kind.AGGREGATE, 6, 2));
    assertEquals(List.of(new Kernel("k", parameters)), ptx.kernels());
  }

  @Test
  void theFormAndTheNameOfASourceChangeNothing(@TempDir Path folder) throws IOException {
    byte[] bytes = MODULE.getBytes(UTF_8);
    Source copied = Source.of("bytes", bytes);
    Arrays.fill(bytes, (byte) 0);
    String expected = compile(Source.of("text", MODULE));
    assertEquals(expected, compile(copied));
    assertEquals(expected, compile(Source.of(Files.writeString(folder.resolve("file"), MODULE))));
  }

  @Test
  void anErrorIsData() {
    Source source =
        Source.of("bad.ll", MODULE.replace("double %x, ptr %out", "double %y, ptr %out"));
    Diagnostic error = assertThrows(CompileException.class, () -> compile(source)).diagnostic();
    assertEquals("bad.ll", error.file());
    assertEquals(6, error.line());
    assertEquals(16, error.column());
    assertTrue(error.message().contains("%y"), error.message());
  }

  @Test
  void optionsAreValuesThatRefuseNonsenseAtOnce() {
    Options base = Options.defaults().withGpu("sm_80");
    assertEquals("sm_86", heddle.compile(Source.of("k", MODULE), base.withGpu("sm_86")).gpu());
    assertEquals("sm_80", heddle.compile(Source.of("k", MODULE), base).gpu());
    assertThrows(IllegalArgumentException.class, () -> base.withGpu("gfx90a"));
    assertThrows(IllegalArgumentException.class, () -> base.withOptimization(4));
  }

  @Test
  void threadsMayShareACompiler() {
    List<Source> sources =
        IntStream.range(0, 200)
            .mapToObj(
                i -> Source.of("k", MODULE.replace("{i16, i16, i16}", "[" + (i + 1) + " x i16]")))
            .toList();
    List<String> inParallel = sources.parallelStream().map(this::compile).toList();
    assertEquals(sources.stream().map(this::compile).toList(), inParallel);
  }

  @Test
  void verificationCatchesBadInlineAssembly() {
    Tools.program("ptxas");
    Source source =
        Source.of(
            "k",
            MODULE.replace("ret void", "call void asm sideeffect \"nosuch;\", \"\"()\nret void"));
    assertTrue(compile(source).contains("nosuch;"));
    var error =
        assertThrows(
            CompileException.class,
            () -> heddle.compile(source, Options.defaults().withVerification(true)));
    assertTrue(error.getMessage().contains(": nosuch;"), error.getMessage());
  }

  private String compile(Source source) {
    return heddle.compile(source, Options.defaults()).text();
  }
}
