package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTypeTest {
  private static final String ELF = "\177ELF";
  private static final String FATBIN = "P\355U\272";
  private static final String KERNEL =
      """
      define ptx_kernel void @k(ptr %p) {
        call void @set(ptr %p)
        ret void
      }
      """;
  private static final String FUNCTION =
      """
      define void @set(ptr %p) {
        store i32 1, ptr %p
        ret void
      }
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    Tools.program("fatbinary");
    Files.writeString(folder.resolve("k.ll"), KERNEL + FUNCTION);
  }

  private Outcome compile(String line) {
    var words = new ArrayList<Object>(List.of(folder.resolve("k.ll")));
    for (String word : line.split(" ", -1)) {
      words.add(word.startsWith("-") ? word : folder.resolve(word));
    }
    return Outcome.of(words.toArray());
  }

  private String made(String line, String file) throws IOException {
    assertEquals(new Outcome(0, "", ""), compile(line));
    return Files.readString(folder.resolve(file), ISO_8859_1);
  }

  @Test
  void theOptionOrTheOutputsNameChoosesTheType() throws IOException {
    String cubin = made("-filetype=obj", "k.cubin");
    assertTrue(cubin.startsWith(ELF));
    assertEquals(cubin, made("-o other.cubin", "other.cubin"));
    assertEquals(cubin, made("-filetype=obj -o k.o", "k.o"));
    assertTrue(made("-o k.fatbin", "k.fatbin").startsWith(FATBIN));
  }

  @Test
  void aFatBinaryHasEachGpuOnceAndTheNewestPtx() throws IOException {
    String fat = made("-filetype=fatbin -mcpu=sm_100,sm_80,sm_90a,sm_80", "k.fatbin");
    assertEquals(List.of("cubin 80", "cubin 90", "cubin 100", "PTX 100"), entries(fat));
    assertTrue(fat.contains(made("-mcpu=sm_90a -o k.cubin", "k.cubin")));
    assertEquals(fat, made("-mcpu=sm_80,sm_90a,sm_100 -o sorted.fatbin", "sorted.fatbin"));
  }

  /** Each entry's head has its kind at 0, its own size at 4, the code's at 8 and the GPU at 28. */
  private static List<String> entries(String fatbin) {
    var bytes = ByteBuffer.wrap(fatbin.getBytes(ISO_8859_1)).order(ByteOrder.LITTLE_ENDIAN);
    var entries = new ArrayList<String>();
    for (int at = 16; at < bytes.limit(); at += bytes.getInt(at + 4) + bytes.getInt(at + 8)) {
      entries.add((bytes.getShort(at) == 1 ? "PTX " : "cubin ") + bytes.getInt(at + 28));
    }
    return entries;
  }

  @Test
  void ptxasGetsOptionsAndIsHeard() {
    Outcome outcome = compile("-filetype=obj -Xptxas -v,-maxrregcount=4");
    assertEquals(0, outcome.status());
    assertTrue(outcome.err().contains("Used") && outcome.err().contains("warning"), outcome.err());
  }

  @Test
  void incompleteModulesCanBeLinked() throws IOException {
    Files.writeString(folder.resolve("k.ll"), KERNEL + "declare void @set(ptr)");
    made("-o a.cubin", "a.cubin");
    Files.writeString(folder.resolve("k.ll"), FUNCTION);
    made("-o b.cubin", "b.cubin");
    Path linked = folder.resolve("linked.cubin");
    Path nvlink = Tools.program("nvlink");
    Tools.run(
        nvlink, "-arch=sm_75", folder.resolve("a.cubin"), folder.resolve("b.cubin"), "-o", linked);
    assertTrue(Files.readString(linked, ISO_8859_1).contains(".text.set"));
  }

  @Test
  void aBatchWritesMachineCodeToo() throws IOException {
    Outcome outcome =
        Outcome.withInput(folder.resolve("k.ll") + "\n", "--batch", "-", "-filetype=obj");
    assertEquals(new Outcome(0, "ok\n", ""), outcome);
    assertTrue(Files.readString(folder.resolve("k.cubin"), ISO_8859_1).startsWith(ELF));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -filetype=asm     | -filetype=asm does not suit
          -filetype=fatbin  | use -filetype=obj
          -mcpu=sm_80,sm_90 | only -filetype=fatbin takes several GPUs
          -mcpu=sm_30       | has dropped sm_30
          -Xptxas=--nosuch  | nosuch
          -Xptxas=--version | wrote no cubin
          """)
  void aFailureWritesNothing(String option, String message) {
    Outcome outcome = compile(option + " -o k.cubin");
    assertEquals(1, outcome.status());
    assertTrue(outcome.err().contains(message), outcome.err());
    assertFalse(Files.exists(folder.resolve("k.cubin")));
  }
}
