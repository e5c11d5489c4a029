package dev.heddle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BazelWorkerTest {
  @TempDir Path folder;

  @Test
  void eachRequestGetsAResponseWithItsId() throws IOException {
    Path input = Files.writeString(folder.resolve("k.ll"), CommandLineTest.KERNEL);
    String requests =
        """
        {"arguments": ["%s"], "inputs": [{"path": "k.ll", "digest": "AA=="}]}
        {
          "arguments": ["say \\"no\\".ll", "-o", "out"],
          "requestId": 7
        }\
        """
            .formatted(input);
    Outcome outcome = Outcome.withInput(requests, "--persistent_worker");
    assertEquals(0, outcome.status(), outcome.err());
    assertLinesMatch(
        List.of(
            "{\"requestId\":0,\"exitCode\":0,\"output\":\"\"}",
            "\\{\"requestId\":7,\"exitCode\":1,\"output\":\"say ..no...ll: error: .*\"}"),
        outcome.out().lines().toList());
    assertTrue(Files.exists(folder.resolve("k.s")));
  }

  @Test
  void onlyABrokenStreamIsAFailureOfTheWorker() {
    assertEquals(new Outcome(0, "", ""), Outcome.of("--persistent_worker"));
    assertEquals(1, Outcome.withInput("{\"arguments\": 1", "--persistent_worker").status());
  }

  @Test
  void withoutAWorkerTheArgumentsComeInAFile() throws IOException {
    Path input = Files.writeString(folder.resolve("it's.ll"), CommandLineTest.KERNEL);
    Path file =
        Files.write(
            folder.resolve("arguments"), List.of(input.toString(), "-o", "-", "-mcpu", "sm_89"));
    assertTrue(Outcome.of("@" + file).out().contains(".target sm_89"));
  }
}
