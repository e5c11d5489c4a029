package dev.heddle.cli.cuda.image;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.GpuModel;
import dev.heddle.cli.cuda.model.Library;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImagesTest {
  private static byte[] fat;

  @BeforeAll
  static void pack(@TempDir Path folder) throws IOException {
    Path output = folder.resolve("fat");
    List<Object> command =
        new ArrayList<>(List.of(Tools.program("fatbinary"), "--64", "--compress=false"));
    for (String gpu : List.of("80", "90", "90a", "100f")) {
      String ptx = ".version 8.8\n.target sm_" + gpu + "\n.address_size 64\n";
      Path file = Files.writeString(folder.resolve(gpu + ".ptx"), ptx);
      command.add("--image3=kind=ptx,sm=" + gpu + ",file=" + file);
    }
    command.add("--create=" + output);
    Tools.run(command.toArray());
    fat = Files.readAllBytes(output);
  }

  @ParameterizedTest
  @CsvSource({"SM_89, sm_80", "SM_90, sm_90a", "SM_103, sm_100f", "SM_120, sm_90"})
  void aGpuGetsTheNewestPtxThatItRuns(GpuModel gpu, String target) {
    assertTrue(ptx(fat, gpu).contains(".target " + target + "\n"));
  }

  @Test
  void anOlderGpuGetsNone() {
    assertEquals(
        Result.NO_BINARY_FOR_GPU,
        assertThrows(CudaException.class, () -> ptx(fat, GpuModel.SM_75)).result());
  }

  @Test
  void aTruncatedFatBinaryIsRefused() {
    for (int length = Integer.BYTES; length < fat.length; length++) {
      byte[] start = Arrays.copyOf(fat, length);
      assertEquals(
          Result.INVALID_IMAGE,
          assertThrows(CudaException.class, () -> ptx(start, GpuModel.SM_80)).result());
    }
  }

  private static String ptx(byte[] code, GpuModel gpu) {
    return Library.copyOf("fat", MemorySegment.ofArray(code), gpu).ptxFor(gpu);
  }
}
