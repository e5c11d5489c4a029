package dev.heddle.cli.common;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/**
 * A file that is being written. Unless it is finished, closing it undoes that, and so does a signal
 * that ends the process: a new file is deleted, and one that was empty is empty again.
 */
final class Unfinished implements Closeable {
  /** It is also the lock under which a file is opened, finished or undone. */
  private static final List<Unfinished> OPEN = new ArrayList<>();

  private static boolean exiting;

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(Unfinished::undoAll));
    } catch (IllegalStateException _) {
      exiting = true;
    }
  }

  private final Path file;
  private final boolean isNew;
  private final FileChannel channel;

  private Unfinished(Path file, boolean isNew) throws IOException {
    this.file = file;
    this.isNew = isNew;
    channel =
        isNew
            ? FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW)
            : FileChannel.open(file, StandardOpenOption.WRITE);
  }

  static Unfinished create(Path file) throws IOException {
    return open(file, true);
  }

  static Unfinished fill(Path emptyFile) throws IOException {
    return open(emptyFile, false);
  }

  private static Unfinished open(Path file, boolean isNew) throws IOException {
    synchronized (OPEN) {
      if (exiting) {
        throw stopped();
      }
      OPEN.add(new Unfinished(file, isNew));
      return OPEN.getLast();
    }
  }

  void write(OutputFile.Contents contents) throws IOException {
    try (OutputStream out = Channels.newOutputStream(channel)) {
      contents.writeTo(out);
    } catch (ClosedChannelException _) {
      throw stopped();
    }
  }

  /** Keeps the file, under this name. */
  void finishAs(Path name) throws IOException {
    synchronized (OPEN) {
      if (exiting) {
        throw stopped();
      }
      if (!name.equals(file)) {
        Files.move(file, name, StandardCopyOption.ATOMIC_MOVE);
      }
      OPEN.remove(this);
    }
  }

  @Override
  public void close() throws IOException {
    synchronized (OPEN) {
      if (!OPEN.remove(this)) {
        return;
      }
      // This waits for a write that another thread has begun.
      channel.close();
      if (isNew) {
        Files.deleteIfExists(file);
      } else {
        Files.newOutputStream(file, StandardOpenOption.TRUNCATE_EXISTING).close();
      }
    }
  }

  private static IOException stopped() {
    return new IOException("Heddle was told to stop");
  }

  private static void undoAll() {
    synchronized (OPEN) {
      exiting = true;
      for (Unfinished unfinished : List.copyOf(OPEN)) {
        try {
          unfinished.close();
        } catch (IOException _) {
          // Nobody is left to tell, and the other files can still be undone.
        }
      }
    }
  }
}
