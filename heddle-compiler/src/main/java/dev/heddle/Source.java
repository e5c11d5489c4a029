package dev.heddle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An LLVM module, as text or bitcode. Its contents tell which; its name only labels errors. */
public final class Source {
  private static final long LARGEST_FILE = 2_000_000_000L;

  private final String name;
  private final @Nullable Path file;
  private final byte @Nullable [] contents;

  private Source(String name, @Nullable Path file, byte @Nullable [] contents) {
    this.name = requireNonNull(name);
    this.file = file;
    this.contents = contents;
  }

  /** Returns the module in a file, which is read when a compilation needs it. */
  public static Source of(Path file) {
    return new Source(file.toString(), file, null);
  }

  /** Returns a module that holds a copy of the given text or bitcode. */
  public static Source of(String name, byte[] contents) {
    return new Source(name, null, contents.clone());
  }

  /** Returns a module of LLVM assembly. */
  public static Source of(String name, String text) {
    return new Source(name, null, text.getBytes(UTF_8));
  }

  /** Returns the name that diagnostics give this module. */
  public String name() {
    return name;
  }

  @Nullable Path file() {
    return file;
  }

  /** The module's bytes, which the caller must not change. */
  byte[] read() {
    if (contents != null) {
      return contents;
    }
    Path path = requireNonNull(file);
    try {
      if (Files.size(path) > LARGEST_FILE) {
        throw new IOException("it is larger than the limit of 2 GB");
      }
      return Files.readAllBytes(path);
    } catch (IOException e) {
      String reason =
          Files.notExists(path)
              ? "No such file"
              : Files.isReadable(path) ? e.getMessage() : "Permission denied";
      throw new CompileException(Diagnostic.error(name, "cannot read the file: " + reason));
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
