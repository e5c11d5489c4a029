package dev.heddle.cli.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.cli.Outcome;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs the kernels of kernels.ptx through the command. */
final class Commands {
  static final Path KERNELS = Path.of("src/test/resources/run/kernels.ptx");
  static final Path SAXPY = Path.of("../examples/saxpy.ll");

  private Commands() {}

  /** Runs one thread of a kernel, with the words of {@code line} and then some whole words. */
  static Outcome run(String kernel, String line, Object... more) {
    Stream<Object> start = Stream.of("run", KERNELS, "--grid=1", "--block=1", "--kernel", kernel);
    Stream<String> words = Stream.of(line.split(" ", -1)).filter(word -> !word.isEmpty());
    return Outcome.of(Stream.concat(Stream.concat(start, words), Stream.of(more)).toArray());
  }

  static void assertPrints(String out, Outcome outcome) {
    assertEquals(new Outcome(0, out, ""), outcome);
  }

  static void assertFails(String words, Outcome outcome) {
    assertEquals(1, outcome.status(), outcome.err());
    assertEquals("", outcome.out());
    assertTrue(outcome.err().contains(words), outcome.err());
  }
}
