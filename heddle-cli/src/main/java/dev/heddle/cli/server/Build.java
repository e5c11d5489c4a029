package dev.heddle.cli.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

  /** A change from another machine is not reported, so every file is looked at this often. */
  private static final Duration LONGEST_TRUST = Duration.ofSeconds(1);

  private final List<Version> roots = new ArrayList<>();
  private final List<Version> all = new ArrayList<>();
  private final @Nullable FolderWatch watch;
  private long lastScan = System.nanoTime() - LONGEST_TRUST.toNanos();

  /** Notes the files in some trees, and throws if one is newer than the order to start. */
  Build(List<Path> trees, ServerFolder folder) throws IOException {
    FileTime start = Files.getLastModifiedTime(folder.starting);
    for (Path tree : trees) {
      roots.add(version(tree, start));
      try (Stream<Path> files = Files.walk(tree)) {
        for (Path file : files.filter(Files::exists).toList()) {
          all.add(version(file, start));
        }
      }
    }
    watch = watch(folder);
  }

  private static Version version(Path file, FileTime start) throws IOException {
    var version = new Version(file, Files.readAttributes(file, BasicFileAttributes.class));
    if (start.compareTo((FileTime) Files.getAttribute(file, "unix:ctime")) < 0) {
      throw new IOException(file + " changed while the server started");
    }
    return version;
  }

  private @Nullable FolderWatch watch(ServerFolder folder) {
    var folders = all.stream().filter(version -> version.then.isDirectory()).map(Version::file);
    try {
      return new FolderWatch(folders.toList(), folder.marker);
    } catch (IOException _) {
      return null;
    }
  }

  /** Looking at all of a checkout's files would take longer than a small job. */
  synchronized boolean isCurrent() {
    long now = System.nanoTime();
    if (now - lastScan < LONGEST_TRUST.toNanos() && watch != null && watch.isQuiet()) {
      // No watch sees that a folder above the trees is replaced.
      return areCurrent(roots);
    }
    boolean current = areCurrent(all);
    lastScan = current ? now : now - LONGEST_TRUST.toNanos();
    return current;
  }

  private static boolean areCurrent(List<Version> versions) {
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
