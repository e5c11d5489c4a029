package dev.heddle.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that a failure, such as a full disk, loses nothing that was there. */
public final class OutputFile {
  /** What a file is to hold. */
  public interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  private OutputFile() {}

  public static void write(Path file, Contents contents) {
    try {
      BasicFileAttributes old;
      try {
        old = Files.readAttributes(file, BasicFileAttributes.class);
      } catch (NoSuchFileException _) {
        replace(linkTarget(file), contents, false);
        return;
      }
      if (old.isRegularFile() && old.size() > 0) {
        replace(linkTarget(file), contents, true);
      } else {
        // A device, a pipe or an empty file has nothing to lose, and its maker may hold it open.
        writeTo(file, contents, WRITE);
      }
    } catch (IOException e) {
      throw new UsageException("cannot write '" + file + "': " + FileErrors.reason(e));
    }
  }

  /** Follows links even to a file that is not there yet. A cycle has been reported by now. */
  private static Path linkTarget(Path file) throws IOException {
    Path target = file;
    while (Files.isSymbolicLink(target)) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  private static void replace(Path file, Contents contents, boolean keepPermissions)
      throws IOException {
    Path draft =
        file.resolveSibling(".heddle-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    try {
      writeTo(draft, contents, WRITE, CREATE_NEW);
      var posix = Files.getFileAttributeView(draft, PosixFileAttributeView.class, NOFOLLOW_LINKS);
      if (keepPermissions && posix != null) {
        posix.setPermissions(Files.getPosixFilePermissions(file));
      }
      Files.move(draft, file, ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(draft);
      throw e;
    }
  }

  private static void writeTo(Path file, Contents contents, OpenOption... options)
      throws IOException {
    try (OutputStream out = Files.newOutputStream(file, options)) {
      contents.writeTo(out);
    }
  }
}
