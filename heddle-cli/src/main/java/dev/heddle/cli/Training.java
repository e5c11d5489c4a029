package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.cli.common.ShellWords;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs the command lines on standard input in one process, so that the JVM's ahead-of-time cache
 * learns which classes Heddle loads and how it uses them. In a line, {@code %T} is a temporary
 * folder.
 */
final class Training {
  private Training() {}

  static void main() throws IOException {
    Path folder = Files.createTempDirectory("heddle-training");
    try {
      for (String line : new String(System.in.readAllBytes(), UTF_8).lines().toList()) {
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
