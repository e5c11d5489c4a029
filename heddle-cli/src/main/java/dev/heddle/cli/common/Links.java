package dev.heddle.cli.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Follows symbolic links, also to a file that is not there yet. */
public final class Links {
  /** Linux's limit, at which opening the file reports a cycle. */
  private static final int MOST_LINKS = 40;

  private static final Path PROCESSES = Path.of("/proc");

  private int followed;

  private Links() {}

  /**
   * The absolute name without links, dots or double dots. It stops following at {@code /proc},
   * whose links stand for what a process has open and not for a name.
   */
  public static Path resolve(Path name) {
    Path absolute = name.toAbsolutePath();
    return new Links().walk(absolute, absolute);
  }

  /** Whether a resolved name, such as that of /dev/stdout, belongs to a process. */
  public static boolean isOfProcess(Path resolved) {
    return resolved.startsWith(PROCESSES);
  }

  private Path walk(Path folder, Path name) {
    Path at = name.isAbsolute() ? name.getRoot() : folder;
    for (Path part : name) {
      Path next = at.resolve(part);
      at = isOfProcess(at) ? next : follow(at, next.normalize());
    }
    return at;
  }

  private Path follow(Path folder, Path file) {
    try {
      return Files.isSymbolicLink(file) && followed++ < MOST_LINKS
          ? walk(folder, Files.readSymbolicLink(file))
          : file;
    } catch (IOException _) {
      // The link has just gone.
      return file;
    }
  }
}
