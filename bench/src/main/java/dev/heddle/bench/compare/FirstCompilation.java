package dev.heddle.bench.compare;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Source;
import java.nio.file.Path;

/** Prints the seconds that the Java API takes for a module, in a JVM that has only just started. */
final class FirstCompilation {
  private FirstCompilation() {}

  static void main(String[] file) {
    long start = System.nanoTime();
    new Heddle().compile(Source.of(Path.of(file[0])), Options.defaults());
    System.out.println((System.nanoTime() - start) / 1e9);
  }
}
