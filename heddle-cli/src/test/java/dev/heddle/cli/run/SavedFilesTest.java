package dev.heddle.cli.run;

import static dev.heddle.cli.run.Commands.assertFails;
import static dev.heddle.cli.run.Commands.assertPrints;
import static dev.heddle.cli.run.Commands.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.heddle.cli.Main;
import dev.heddle.cli.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** No file or option of {@code heddle run} is lost without a word. */
class SavedFilesTest {
  private static final String BUFFER = "a=iota:u8:3";

  @TempDir Path folder;

  @Test
  void theExtensionMayBeInCapitals() {
    Path file = folder.resolve("Y.NPY");
    assertPrints("", run("idle", BUFFER, "--save=a=" + file));
    assertPrints("0 1 2\n", run("idle", "--print=a", "a=npy:" + file));
  }

  @Test
  void twoBuffersCannotShareAFile() throws IOException {
    Path file = folder.resolve("out");
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    assertFails("saved twice", run("idle", BUFFER, "--save=a=" + file, "--save=a:i8=" + link));
    assertFalse(Files.exists(file));
    Path hard = Files.createLink(folder.resolve("hard"), Files.createFile(file));
    assertFails("saved twice", run("idle", BUFFER, "--save=a=" + file, "--save=a:i8=" + hard));
  }

  @Test
  void aBufferCannotReplaceAPartOfTheRecording() {
    Path file = folder.resolve("module.ptx");
    assertFails("in the recording", run("idle", BUFFER, "--record", folder, "--save=a=" + file));
  }

  @Test
  void aCompileOptionNeedsSomethingToCompile() {
    assertFails("'--link' is for compiling", run("idle", "0 --link missing.ll"));
    assertPrints("", run("idle", "0", "--record", folder));
    assertFails("'-O3' is for compiling", Outcome.of("replay", folder, "-O3"));
  }

  @Test
  @Timeout(60)
  void aSignalLeavesNoPartOfARecording() throws Exception {
    Path module =
        Files.writeString(
            folder.resolve("long.ptx"),
            """
            .version 7.0
            .target sm_75
            .address_size 64
            .entry k() {
              .reg .b64 %n; .reg .pred %p;
              mov.b64 %n, 0;
            again:
              add.s64 %n, %n, 1; setp.ne.s64 %p, %n, 0; @%p bra again;
            }
            """);
    Path recording = folder.resolve("recording");
    Process heddle =
        Outcome.java(Main.class, "run", module, "--grid=1", "--block=1", "--record", recording)
            .start();
    while (heddle.isAlive() && !Files.exists(recording.resolve("module.ptx"))) {
      Thread.sleep(10);
    }
    heddle.toHandle().destroy();
    assertEquals(143, Outcome.await(heddle).status());
    try (var files = Files.list(recording)) {
      assertEquals(List.of(), files.toList());
    }
  }
}
