package dev.heddle.cli.common;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes a file so that a failure, such as a full disk or a signal, loses nothing that was there.
 */
public final class OutputFile {
  /** What a file is to hold. */
  public interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  private OutputFile() {}

  /** The file that a word names. A {@link Path} would forget the slash that asks for a folder. */
  public static Path named(String word) {
    if (word.endsWith("/")) {
      throw cannotWrite(word, "It names a folder");
    }
    return Arguments.path(word);
  }

  /** Refuses, before a long run, the commonest names that cannot be written after it. */
  public static void checkPlace(Path file) {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      throw cannotWrite(file, "there is no folder '" + folder + "'");
    }
    if (Files.isDirectory(file)) {
      throw cannotWrite(file, "It is a folder");
    }
  }

  static void checkDistinct(Path file, Path input) {
    try {
      if (Files.isRegularFile(file) && Files.isSameFile(input, file)) {
        throw new UsageException("the output '" + file + "' is an input; name another file");
      }
    } catch (IOException _) {
      // One of them has gone, so there is no input to lose.
    }
  }

  public static void write(Path file, Contents contents) {
    try {
      BasicFileAttributes old;
      try {
        old = Files.readAttributes(file, BasicFileAttributes.class);
      } catch (NoSuchFileException _) {
        replace(linkTarget(file), contents, false);
        return;
      }
      Path target = linkTarget(file);
      if (old.isRegularFile() && old.size() == 0) {
        // Its maker may hold it open, and would not see a file that took its place.
        try (Unfinished empty = Unfinished.fill(file)) {
          empty.write(contents);
          empty.finishAs(file);
        }
      } else if (!old.isRegularFile() || isDescriptor(target)) {
        append(file, contents);
      } else if (Files.isWritable(target)) {
        replace(target, contents, true);
      } else {
        // A rename needs only the folder's permission, and would ignore the file's.
        throw new AccessDeniedException(file.toString());
      }
    } catch (IOException e) {
      throw cannotWrite(file, FileErrors.reason(e));
    }
  }

  private static UsageException cannotWrite(Object file, String reason) {
    return new UsageException("cannot write '" + file + "': " + reason);
  }

  /** Follows links even to a file that is not there yet. A cycle has been reported by now. */
  private static Path linkTarget(Path file) throws IOException {
    Path target = file;
    while (Files.isSymbolicLink(target) && !isDescriptor(target)) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  /** Whether a link, such as the one behind /dev/stdout, stands for a file that is open. */
  private static boolean isDescriptor(Path link) throws IOException {
    return Files.isSymbolicLink(link)
        && Links.isOfProcess(link.toAbsolutePath().resolveSibling(".").toRealPath());
  }

  private static void replace(Path file, Contents contents, boolean keepPermissions)
      throws IOException {
    Path draft =
        file.resolveSibling(".heddle-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    try (Unfinished unfinished = Unfinished.create(draft)) {
      var posix = Files.getFileAttributeView(draft, PosixFileAttributeView.class, NOFOLLOW_LINKS);
      if (keepPermissions && posix != null) {
        posix.setPermissions(Files.getPosixFilePermissions(file));
      }
      unfinished.write(contents);
      unfinished.finishAs(file);
    } catch (AccessDeniedException e) {
      throw new IOException("Its folder is not writable", e);
    }
  }

  private static void append(Path file, Contents contents) throws IOException {
    try (OutputStream out = Files.newOutputStream(file, APPEND)) {
      contents.writeTo(out);
    }
  }
}
