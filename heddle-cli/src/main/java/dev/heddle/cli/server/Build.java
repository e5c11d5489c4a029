package dev.heddle.cli.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The files that a server was started from: an archive's runtime, or a checkout's sources. A new or
 * a deleted file shows as a change of its folder.
 */
final class Build {
  private record Version(Path file, BasicFileAttributes then) {
    boolean isCurrent() throws IOException {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return now.lastModifiedTime().equals(then.lastModifiedTime())
          && now.size() == then.size()
          && Objects.equals(now.fileKey(), then.fileKey());
    }
  }

  private final List<Version> versions = new ArrayList<>();

  /**
   * Notes the files in some trees.
   *
   * @param start a time before this JVM read any of them
   */
  Build(List<Path> trees, FileTime start) throws IOException {
    for (Path tree : trees) {
      try (Stream<Path> files = Files.walk(tree)) {
        for (Path file : files.filter(Files::exists).toList()) {
          versions.add(new Version(file, Files.readAttributes(file, BasicFileAttributes.class)));
          if (start.compareTo((FileTime) Files.getAttribute(file, "unix:ctime")) < 0) {
            throw new IOException(file + " changed while the server started");
          }
        }
      }
    }
  }

  boolean isCurrent() {
    try {
      for (Version version : versions) {
        if (!version.isCurrent()) {
          return false;
        }
      }
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
