package dev.heddle.cli;

import static dev.heddle.cli.CommandLineTest.KERNEL;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.cli.common.OutputFile;
import dev.heddle.cli.common.UsageException;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(strings = {"", "earlier"})
  void aFailedWriteLeavesTheFileAsItWas(String old) throws IOException {
    Path output = Files.writeString(folder.resolve("out"), old);
    OutputFile.Contents half =
        out -> {
          out.write(new byte[100]);
          throw new IOException("No space left on device");
        };
    assertThrows(UsageException.class, () -> OutputFile.write(output, half));
    assertOnlyFile(output, old);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "earlier"})
  void aSignalLeavesTheFileAsItWas(String old) throws IOException {
    Path output = Files.writeString(folder.resolve("out"), old);
    Process writer = Outcome.java(SlowWriter.class, output).start();
    assertEquals('!', writer.getInputStream().read());
    writer.toHandle().destroy();
    assertEquals(143, Outcome.await(writer).status());
    assertOnlyFile(output, old);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.ll --verify", "run a.ll --device sass --grid 1 --block 1"})
  @Timeout(60)
  void aSignalLeavesNeitherPtxasNorItsFolder(String words) throws Exception {
    Path place = folder.resolve("place");
    Path ptxas = folder.resolve("ptxas");
    Files.writeString(ptxas, "#!/bin/sh\npwd >\"$PLACE\"\nexec sleep 100\n");
    assertTrue(ptxas.toFile().setExecutable(true));
    Tools.run(Tools.program("mkfifo"), place);
    Files.copy(ptxas, folder.resolve("nvdisasm"));
    Files.writeString(folder.resolve("a.ll"), KERNEL);
    ProcessBuilder command = Outcome.java(Main.class, (Object[]) words.split(" "));
    command.directory(folder.toFile());
    command.environment().put("PLACE", place.toString());
    command.environment().put("PATH", folder + ":" + System.getenv("PATH"));
    Process heddle = command.start();
    Path toolFolder = Path.of(Files.readString(place).strip());
    ProcessHandle tool = heddle.children().findAny().orElseThrow();
    heddle.toHandle().destroy();
    assertNotEquals(0, Outcome.await(heddle).status());
    assertFalse(tool.isAlive());
    assertFalse(Files.exists(toolFolder));
  }

  /** Says when it has written a part of a file, and then waits. */
  static final class SlowWriter {
    static void main(String[] args) {
      OutputFile.write(
          Path.of(args[0]),
          out -> {
            out.write(new byte[100]);
            System.out.println('!');
            out.write(System.in.read());
          });
    }
  }

  private void assertOnlyFile(Path file, String contents) throws IOException {
    assertEquals(contents, Files.readString(file));
    try (var files = Files.list(folder)) {
      assertEquals(List.of(file), files.toList());
    }
  }

  @Test
  void aReplacedFileKeepsItsPermissionsAndLeavesNoDraft() throws IOException {
    Path output = Files.writeString(folder.resolve("out"), "longer ".repeat(1000));
    var permissions = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(output, permissions);
    assertEquals(SILENT_SUCCESS, Outcome.withInput(KERNEL, "-o", output));
    assertEquals(permissions, Files.getPosixFilePermissions(output));
    assertOnlyFile(output, ptx);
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
  void standardInputsFileIsNeverReplaced() throws IOException {
    Path input = Files.writeString(folder.resolve("a.ll"), KERNEL);
    Process heddle = Outcome.java(Main.class, "-o", input).redirectInput(input.toFile()).start();
    assertTrue(Outcome.await(heddle).err().contains("is an input"));
    assertEquals(KERNEL, Files.readString(input));
  }

  @Test
  void anArgumentFileIsNeverReplaced() throws IOException {
    Path file = Files.writeString(folder.resolve("arguments"), "-O1");
    assertEquals(1, Outcome.withInput(KERNEL, "@" + file, "-o", file).status());
    assertEquals("-O1", Files.readString(file));
  }

  @Test
  void anArgumentFileMayHaveAByteOrderMarkAndBlankLines() throws IOException {
    String lines = "\uFEFF-mcpu\r\n\r\n\r\n-o\r\n-\r\n \r\n\r\n";
    Path file = Files.writeString(folder.resolve("arguments"), lines);
    assertEquals(new Outcome(0, ptx, ""), Outcome.withInput(KERNEL, "-mcpu=sm_90", "@" + file));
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
