package dev.heddle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How libdevice is found, and how its index is shared. */
class LibdeviceTest {
  private static final Source CALLER =
      Source.of(
          "caller.ll",
          """
          declare float @__nv_sinf(float)
          define float @f(float %x) {
            %y = call float @__nv_sinf(float %x)
            ret float %y
          }
          """);

  private final Heddle heddle = new Heddle();

  @Test
  void saysWhereToGetAMissingLibdevice() {
    Options options = Options.defaults().withLibdeviceSearch(false);
    String message =
        assertThrows(CompileException.class, () -> heddle.compile(CALLER, options)).getMessage();
    assertTrue(
        message.contains("__nv_sinf is in libdevice") && message.contains("CUDA_HOME"), message);
  }

  @Test
  void warnsOfAFunctionThatLibdeviceLacks() {
    Ptx ptx = heddle.compile(CALLER, Options.defaults().withLibdevice(Source.of("other.ll", "")));
    assertTrue(ptx.text().contains(".extern .func"), ptx.text());
    assertEquals(1, ptx.warnings().size());
    String warning = ptx.warnings().getFirst().toString();
    assertTrue(warning.startsWith("caller.ll:3:"), warning);
    assertTrue(warning.contains("__nv_sinf is not in the libdevice file other.ll"), warning);
  }

  @Test
  void aLinkedModuleMayGiveWhatLibdeviceLacks() {
    Options options =
        Options.defaults()
            .withLibdevice(Source.of("other.ll", ""))
            .withLibrary(Source.of("sine.ll", sineNamed("first")));
    assertEquals(List.of(), heddle.compile(CALLER, options).warnings());
  }

  @Test
  void threadsShareTheIndex() {
    Source libdevice = Source.of(Tools.libdevice());
    assertEquals(
        1, IntStream.range(0, 8).parallel().mapToObj(_ -> ptx(libdevice)).distinct().count());
  }

  @Test
  void aFileThatChangesIsReadAgain(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("libdevice.bc");
    Files.write(file, Tools.bitcode(sineNamed("first")));
    assertTrue(ptx(Source.of(file)).contains("first"));
    Files.write(file, Tools.bitcode(sineNamed("other")));
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    assertTrue(ptx(Source.of(file)).contains("other"));
  }

  @Test
  void libdeviceMayBeText() {
    assertTrue(ptx(Source.of("libdevice.ll", sineNamed("first"))).contains("first"));
  }

  private String ptx(Source libdevice) {
    return heddle.compile(CALLER, Options.defaults().withLibdevice(libdevice)).text();
  }

  private static String sineNamed(String mark) {
    return """
    define float @__nv_sinf(float %x) {
      call void asm sideeffect "// MARK", ""()
      ret float %x
    }
    """
        .replace("MARK", mark);
  }
}
