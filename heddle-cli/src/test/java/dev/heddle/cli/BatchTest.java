package dev.heddle.cli;

import static dev.heddle.cli.CommandLineTest.KERNEL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"--threads=1", "--threads=4"})
@Timeout(60)
class BatchTest {
  private static final int SPELLINGS = 6;

  private final String threads;
  @TempDir Path folder;
  private String job;

  BatchTest(String threads) {
    this.threads = threads;
  }

  @BeforeEach
  void writeInput() throws IOException {
    job = "'" + Files.writeString(folder.resolve("a kernel.ll"), KERNEL) + "'";
  }

  @Test
  void eachLineGetsOneAnswerAndAFailureStopsNothing() {
    String jobs =
        String.join(
            "\r\n", "\uFEFF" + job, "missing.ll", "", "'open", job + " -o -", "'a\rb.ll'", job);
    Outcome outcome = Outcome.withInput(jobs, "--batch", "-", threads);
    assertLinesMatch(
        List.of(
            "ok",
            "error missing.ll: .*",
            "ok",
            "error .*not closed",
            "error .*standard output",
            "error a b.ll: .*",
            "ok"),
        outcome.out().lines().toList());
    assertEquals(1, outcome.status());
  }

  @Test
  void aLineStartsFromTheCommandsOptionsAndMayBeRepeated() throws IOException {
    Path other = folder.resolve("other");
    Path jobs = list((job + " -mcpu=sm_70 -o " + other + "\n").repeat(100) + job + "\n");
    assertEquals(
        new Outcome(0, "ok\n".repeat(101), ""),
        Outcome.of("--batch", jobs, "-mcpu=sm_86", threads));
    assertTrue(Files.readString(other).contains(".target sm_70"));
    assertTrue(Files.readString(folder.resolve("a kernel.s")).contains(".target sm_86"));
  }

  @Test
  void noJobReplacesTheList() throws IOException {
    String lines = linesThatWrite(list(""));
    Path list = list(lines);
    assertLinesMatch(nCopies(SPELLINGS, "error .*list of jobs"), answers(list));
    assertEquals(lines, Files.readString(list));
  }

  @Test
  void noJobReplacesAnEarlierOrALaterInput() throws IOException {
    Path input = Files.writeString(folder.resolve("input.ll"), KERNEL);
    String writers = linesThatWrite(input);
    List<String> refusals = nCopies(SPELLINGS, "error .*(is an input|an earlier job writes).*");
    assertLinesMatch(refusals, answers(list(input + "\n" + writers)).subList(1, SPELLINGS + 1));
    // The last line lacks its line feed, and is further away than the threads run ahead.
    String last = "\n".repeat(200) + job + " --libdevice " + input;
    assertLinesMatch(refusals, answers(list(writers + last)).subList(0, SPELLINGS));
    assertEquals(KERNEL, Files.readString(input));
  }

  @Test
  void ofTwoJobsThatWriteOneFileTheSecondFails() throws IOException {
    Path output = Files.writeString(folder.resolve("out"), "earlier");
    String lines = job + " -mcpu=sm_90 -o " + output + "\n" + linesThatWrite(output);
    List<String> answers = Outcome.withInput(lines, "--batch", "-", threads).out().lines().toList();
    assertEquals("ok", answers.getFirst());
    assertLinesMatch(
        nCopies(SPELLINGS, "error .*an earlier job writes.*"), answers.subList(1, SPELLINGS + 1));
    assertTrue(Files.readString(output).contains(".target sm_90"));
  }

  @Test
  void aFileThatIsNotThereYetIsKnownThroughALink() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("a kernel.s"));
    assertLinesMatch(
        List.of("ok", "error .*an earlier job writes.*", "ok", "ok"),
        answers(
            list(
                String.join(
                    "\n" + job, job, " -o " + link, " -o /dev/null", " -O0 -o /dev/null"))));
  }

  @Test
  void noJobUsesTheStreamsByAnotherName() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("/dev/stdout"));
    List<String> lines =
        List.of(
            job + " -o /dev/stdout",
            job + " -o /dev/fd/1",
            job + " -o " + link,
            job + " -o /dev/stderr",
            job + " --link /dev/stdin",
            "/dev/stdin -filetype=null");
    Outcome outcome =
        Outcome.ofProcess(
            Outcome.java(Main.class, "--batch", "-", threads), String.join("\n", lines));
    assertLinesMatch(
        nCopies(lines.size(), "error .*the batch's standard .*"), outcome.out().lines().toList());
    assertEquals("", outcome.err());
  }

  /** One job for each of several names of a file. */
  private String linesThatWrite(Path file) throws IOException {
    Path inner = Files.createDirectory(folder.resolve("inner"));
    return Stream.of(
            file,
            inner.resolve("..").resolve(file.getFileName()),
            Path.of("").toAbsolutePath().relativize(file),
            Files.createSymbolicLink(inner.resolve("soft"), file),
            Files.createSymbolicLink(inner.resolve("up"), folder).resolve(file.getFileName()),
            Files.createLink(inner.resolve("hard"), file))
        .map(name -> job + " -o " + name + "\n")
        .collect(joining());
  }

  private Path list(String lines) throws IOException {
    return Files.writeString(folder.resolve("jobs"), lines);
  }

  private List<String> answers(Path list) {
    return Outcome.of("--batch", list, threads).out().lines().toList();
  }

  @Test
  void anAnswerComesBeforeTheNextLineIsSentAndFreesItsFiles() throws Exception {
    Pipe jobs = Pipe.open();
    Pipe answers = Pipe.open();
    var server =
        new FutureTask<>(() ->
            Main.run(
                List.of("--batch", "-", threads),
                Channels.newInputStream(jobs.source()),
                Channels.newOutputStream(answers.sink()),
                System.err));
    Thread.ofPlatform().daemon().start(server);
    try (var to = new PrintStream(Channels.newOutputStream(jobs.sink()), true, UTF_8);
        var from = new BufferedReader(Channels.newReader(answers.source(), UTF_8))) {
      for (int i = 0; i < 3; i++) {
        to.println(job + " -O" + i);
        assertEquals("ok", from.readLine());
      }
    }
    assertEquals(0, server.get());
  }

  @Test
  void aLineThatIsTooLongFailsAlone() {
    Outcome outcome = Outcome.withInput("x".repeat(2 << 20) + "\n" + job, "--batch", "-", threads);
    assertLinesMatch(List.of("error .*limit.*", "ok"), outcome.out().lines().toList());
  }

  @Test
  void anEndlessLineEndsTheBatch() {
    Outcome outcome = Outcome.of("--batch", "/dev/zero", threads);
    assertEquals(1, outcome.status());
    assertTrue(outcome.err().contains("no line break"), outcome.err());
  }

  @Test
  void aLineMayAskForThreadsOfItsOwn() {
    assertEquals("ok\n", Outcome.withInput(job + " --threads 2", "--batch", "-", threads).out());
  }
}
