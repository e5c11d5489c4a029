package dev.heddle.toolkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolkitTest {
  @Test
  void eachPlaceBeatsTheOnesAfterIt(@TempDir Path temporary) throws IOException {
    Path folder = temporary.toRealPath();
    var environment = new HashMap<String, String>();
    var toolkit = new Toolkit(environment, List.of(folder.resolve("usual").toString()));
    assertEquals(Optional.empty(), toolkit.libdevice());
    assertEquals(Optional.empty(), toolkit.ptxas());

    assertEquals(install(folder.resolve("usual")), toolkit.libdevice());
    assertEquals(Optional.of(folder.resolve("usual/bin/ptxas")), toolkit.ptxas());

    Path link =
        Files.createSymbolicLink(folder.resolve("ptxas"), folder.resolve("linked/bin/ptxas"));
    environment.put("PATH", folder.toString());
    assertEquals(install(folder.resolve("linked")), toolkit.libdevice());

    for (String variable : List.of("CUDA_PATH", "CUDA_HOME")) {
      environment.put(variable, folder.resolve(variable).toString());
      assertEquals(install(folder.resolve(variable)), toolkit.libdevice());
    }
    assertEquals(Optional.of(link), toolkit.ptxas());
  }

  /** Makes a toolkit of empty files, and returns its libdevice. */
  private static Optional<Path> install(Path home) throws IOException {
    Files.createFile(Files.createDirectories(home.resolve("bin")).resolve("ptxas"));
    return Optional.of(
        Files.createFile(
            Files.createDirectories(home.resolve("nvvm/libdevice")).resolve("libdevice.10.bc")));
  }
}
