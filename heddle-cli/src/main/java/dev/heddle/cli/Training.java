package dev.heddle.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs a file of command lines in one process, so that the JVM's ahead-of-time cache learns which
 * classes Heddle loads and how it uses them. In a line, {@code %T} is a temporary folder.
 */
final class Training {
  private Training() {}

  static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("heddle-training");
    try {
      for (String line : Files.readAllLines(Path.of(args[0]))) {
        List<String> words =
            ShellWords.split(line).stream()
                .map(word -> word.replace("%T", folder.toString()))
                .toList();
        // Some lines fail by design, and some where libdevice is missing. Both teach the cache.
        if (!words.isEmpty()) {
          Main.run(
              words, InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);
        }
      }
    } finally {
      try (var outputs = Files.newDirectoryStream(folder)) {
        for (Path output : outputs) {
          Files.delete(output);
        }
      }
      Files.delete(folder);
    }
  }
}
