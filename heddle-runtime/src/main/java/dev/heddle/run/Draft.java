package dev.heddle.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.StringWriter;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A recording that is being written. The manifest appears last and at once, so that an interrupted
 * recording never looks complete; closing an unfinished draft removes its files, and so does a
 * signal that ends the process.
 */
final class Draft implements AutoCloseable {
  private static final long WRITE_BYTES = 1 << 20;

  private final Path folder;
  private final Set<Path> unfinished = new LinkedHashSet<>();
  private final Thread atExit = new Thread(this::removeAtExit);
  private boolean exiting;

  Draft(Path folder) throws IOException {
    if (Files.exists(folder) && !isEmptyFolder(folder)) {
      throw new RecordingException(folder + ": already exists; record into a new or empty folder");
    }
    Files.createDirectories(folder);
    this.folder = folder;
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  void write(String name, String text) throws IOException {
    write(name, MemorySegment.ofArray(text.getBytes(UTF_8)));
  }

  /** Never replaces a file, so of two recordings that start in one folder, one fails. */
  void write(String name, MemorySegment contents) throws IOException {
    try (FileChannel file = create(folder.resolve(name))) {
      for (long done = 0; done < contents.byteSize(); ) {
        long bytes = Math.min(WRITE_BYTES, contents.byteSize() - done);
        done += file.write(contents.asSlice(done, bytes).asByteBuffer());
      }
    }
  }

  private synchronized FileChannel create(Path path) throws IOException {
    if (exiting) {
      throw new IOException("the process is ending");
    }
    FileChannel file = FileChannel.open(path, CREATE_NEW, WRITE);
    unfinished.add(path);
    return file;
  }

  boolean sameContents(String name, String other) throws IOException {
    return Files.mismatch(folder.resolve(name), folder.resolve(other)) < 0;
  }

  synchronized void delete(String name) throws IOException {
    Files.delete(folder.resolve(name));
    unfinished.remove(folder.resolve(name));
  }

  synchronized void finish(Manifest manifest) throws IOException {
    StringWriter json = new StringWriter();
    ManifestJson.write(manifest, json);
    String partial = Folder.MANIFEST + ".partial";
    write(partial, json.toString());
    Files.move(
        folder.resolve(partial), folder.resolve(Folder.MANIFEST), StandardCopyOption.ATOMIC_MOVE);
    unfinished.clear();
  }

  @Override
  public void close() throws IOException {
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The process is ending, and it does no harm to remove the files twice.
    }
    removeUnfinished();
  }

  private synchronized void removeAtExit() {
    exiting = true;
    try {
      removeUnfinished();
    } catch (IOException _) {
      // Nobody is left to tell.
    }
  }

  private synchronized void removeUnfinished() throws IOException {
    for (Path file : unfinished) {
      Files.deleteIfExists(file);
    }
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.findAny().isEmpty();
    }
  }
}
