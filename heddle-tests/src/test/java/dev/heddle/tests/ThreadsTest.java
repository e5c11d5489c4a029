package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.cli.Outcome;
import dev.heddle.testing.Tools;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The number of threads changes only the speed. */
class ThreadsTest {
  @ParameterizedTest
  @ValueSource(strings = {"optimized.ll", "raw.bc", "debug.bc"})
  void anyNumberOfThreadsGivesTheSameBytes(String module) {
    Outcome alone = compile(module, 1);
    assertEquals(0, alone.status(), alone.err());
    for (int threads = 2; threads <= 8; threads++) {
      assertEquals(alone, compile(module, threads));
    }
  }

  private static Outcome compile(String module, int threads) {
    String libdevice = "--libdevice=" + Tools.libdevice();
    return Outcome.of(
        "../heddle-cli/src/training/" + module, "-O3", "-o", "-", libdevice, "--threads", threads);
  }
}
