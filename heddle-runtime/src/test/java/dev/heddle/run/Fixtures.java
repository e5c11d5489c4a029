package dev.heddle.run;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.function.Executable;

/** The kernels and helpers that the tests of the launch API share. */
final class Fixtures {
  static final String PTX = read(resource("kernels.ptx"));

  private Fixtures() {}

  static Path resource(String name) {
    try {
      return Path.of(Fixtures.class.getResource(name).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The argument of the kernel {@code chase}. */
  static MemorySegment pointers(Buffer first, Buffer second) {
    return MemorySegment.ofArray(new long[] {first.address(), second.address()});
  }

  static <T extends Exception> T assertRefused(Class<T> type, String words, Executable action) {
    T thrown = assertThrows(type, action);
    assertTrue(thrown.getMessage().contains(words), thrown.getMessage());
    return thrown;
  }
}
