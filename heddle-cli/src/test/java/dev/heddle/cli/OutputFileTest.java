package dev.heddle.cli;

import static dev.heddle.cli.CommandLineTest.KERNEL;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.testing.Tools;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputFileTest {
  private static final Outcome SILENT_SUCCESS = new Outcome(0, "", "");

  private final String ptx = Outcome.withInput(KERNEL).out();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"a.ll, a.s", "a.bc, a.s", "a.txt, a.txt.s", "a, a.s"})
  void theOutputIsNamedAsByLlc(String input, String output) throws IOException {
    assertEquals(SILENT_SUCCESS, Outcome.of(Files.writeString(folder.resolve(input), KERNEL)));
    assertEquals(ptx, Files.readString(folder.resolve(output)));
  }

  @Test
  void aFailureLeavesTheOldFile() throws IOException {
    Path output = Files.writeString(folder.resolve("out"), "earlier");
    assertEquals(1, Outcome.withInput("not IR", "-o", output).status());
    assertEquals("earlier", Files.readString(output));
  }

  @Test
  void aReplacedFileKeepsItsPermissionsAndLeavesNoDraft() throws IOException {
    Path output = Files.writeString(folder.resolve("out"), "longer ".repeat(1000));
    var permissions = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(output, permissions);
    assertEquals(SILENT_SUCCESS, Outcome.withInput(KERNEL, "-o", output));
    assertEquals(ptx, Files.readString(output));
    assertEquals(permissions, Files.getPosixFilePermissions(output));
    try (var files = Files.list(folder)) {
      assertEquals(List.of(output), files.toList());
    }
  }

  @Test
  void aLinkIsFollowedWhetherOrNotItsTargetExists() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("target"));
    for (int run = 0; run < 2; run++) {
      assertEquals(SILENT_SUCCESS, Outcome.withInput(KERNEL, "-o", link));
      assertTrue(Files.isSymbolicLink(link));
      assertEquals(ptx, Files.readString(folder.resolve("target")));
    }
  }

  @Test
  void aCycleOfLinksIsAnError() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("link"));
    assertEquals(1, Outcome.withInput(KERNEL, "-o", link).status());
  }

  @Test
  void aPipeIsWrittenDirectly() throws Exception {
    Path pipe = folder.resolve("pipe");
    Tools.run(Tools.program("mkfifo"), pipe);
    var reader = new FutureTask<>(() -> Files.readString(pipe));
    Thread.ofPlatform().daemon().start(reader);
    assertEquals(SILENT_SUCCESS, Outcome.withInput(KERNEL, "-o", pipe));
    assertFalse(Files.isRegularFile(pipe));
    assertEquals(ptx, reader.get());
  }

  @Test
  void theInputIsNeverReplaced() throws IOException {
    Path input = Files.writeString(folder.resolve("a.ll"), KERNEL);
    assertEquals(1, Outcome.of(input, "-o", folder.resolve("./a.ll")).status());
    assertEquals(KERNEL, Files.readString(input));
  }

  @Test
  void aLibraryIsNeverReplaced() throws IOException {
    Path library = Files.writeString(folder.resolve("library.ll"), "; empty");
    assertEquals(1, Outcome.withInput(KERNEL, "--link", library, "-o", library).status());
    assertEquals("; empty", Files.readString(library));
  }

  @Test
  void aNameThatEndsInASlashMakesNoFile() {
    assertEquals(1, Outcome.withInput(KERNEL, "-o", folder.resolve("new") + "/").status());
    assertFalse(Files.exists(folder.resolve("new")));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aRedirectedStandardStreamIsAddedTo() throws Exception {
    Path log = Files.writeString(folder.resolve("log"), "earlier\n");
    Process holder =
        new ProcessBuilder("cat").redirectOutput(Redirect.appendTo(log.toFile())).start();
    try {
      assertEquals(
          SILENT_SUCCESS, Outcome.withInput(KERNEL, "-o", "/proc/" + holder.pid() + "/fd/1"));
    } finally {
      holder.destroy();
    }
    assertEquals("earlier\n" + ptx, Files.readString(log));
  }

  @Test
  void aWordAfterTwoDashesIsAFileName() {
    assertTrue(Outcome.of("--", "@missing.ll").err().startsWith("@missing.ll: error"));
  }
}
