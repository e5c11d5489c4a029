package dev.heddle.cli;

import static dev.heddle.cli.CommandLineTest.KERNEL;
import static java.nio.charset.StandardCharsets.UTF_8;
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
  void aLineStartsFromTheCommandsOptionsAndTheLastWriteWins() throws IOException {
    Path jobs =
        Files.writeString(
            folder.resolve("jobs"), (job + " -mcpu=sm_70\n").repeat(100) + job + "\n");
    assertEquals(
        new Outcome(0, "ok\n".repeat(101), ""),
        Outcome.of("--batch", jobs, "-mcpu=sm_86", threads));
    assertTrue(Files.readString(folder.resolve("a kernel.s")).contains(".target sm_86"));
  }

  @Test
  void anAnswerComesBeforeTheNextLineIsSent() throws Exception {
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
        to.println(job);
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
