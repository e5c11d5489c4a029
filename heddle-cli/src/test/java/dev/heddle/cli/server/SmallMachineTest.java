package dev.heddle.cli.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.cli.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher fits the JVM to what the machine allows, and keeps it off standard output. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class SmallMachineTest {
  private Installation heddle;

  @BeforeEach
  void install(@TempDir Path scratch) throws IOException {
    heddle = new Installation(scratch);
  }

  @ParameterizedTest
  @ValueSource(ints = {819_200, 1_500_000, 3_000_000})
  void itRunsInLittleAddressSpace(int kilobytes) {
    assertEquals(
        Outcome.withInput(Installation.KERNEL),
        heddle.run("ulimit -v " + kilobytes + "; heddle k.ll -o -"));
  }

  @Test
  void tooLittleGetsOneLine() {
    Outcome outcome = heddle.run("ulimit -v 500000; heddle k.ll -o -");
    assertEquals(1, outcome.status());
    assertTrue(outcome.err().matches("heddle: error: ulimit -v .* needs 800\n"), outcome.err());
  }

  @Test
  void aSmallContainerGetsASmallHeapAndNoServer() throws IOException {
    Path options = heddle.root.resolve("bin/jvm.options");
    Files.writeString(options, Files.readString(options) + "-XX:MaxRAM=256m\n");
    assertEquals(Outcome.withInput(Installation.KERNEL), heddle.run("heddle k.ll -o -"));
    assertEquals(
        "not running\nnot used here: there is too little memory\n",
        heddle.run("heddle server status").out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"ulimit -d 40000", "export HEDDLE_OPTS=-Xmx1k"})
  void aJvmThatFailsSaysNothingOnStandardOutput(String setting) {
    Outcome outcome = heddle.run("ulimit -c 0; " + setting + "; heddle k.ll -o -");
    assertNotEquals(0, outcome.status());
    assertEquals("", outcome.out());
  }
}
