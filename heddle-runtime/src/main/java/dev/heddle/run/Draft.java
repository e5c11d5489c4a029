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
 * recording never looks complete; closing an unfinished draft removes its files.
 */
final class Draft implements AutoCloseable {
  private static final long WRITE_BYTES = 1 << 20;

  private final Path folder;
  private final Set<Path> unfinished = new LinkedHashSet<>();

  Draft(Path folder) throws IOException {
    if (Files.exists(folder) && !isEmptyFolder(folder)) {
      throw new RecordingException(folder + ": already exists; record into a new or empty folder");
    }
    Files.createDirectories(folder);
    this.folder = folder;
  }

  void write(String name, String text) throws IOException {
    write(name, MemorySegment.ofArray(text.getBytes(UTF_8)));
  }

  /** Never replaces a file, so of two recordings that start in one folder, one fails. */
  void write(String name, MemorySegment contents) throws IOException {
    Path path = folder.resolve(name);
    try (FileChannel file = FileChannel.open(path, CREATE_NEW, WRITE)) {
      unfinished.add(path);
      for (long done = 0; done < contents.byteSize(); ) {
        long bytes = Math.min(WRITE_BYTES, contents.byteSize() - done);
        done += file.write(contents.asSlice(done, bytes).asByteBuffer());
      }
    }
  }

  boolean sameContents(String name, String other) throws IOException {
    return Files.mismatch(folder.resolve(name), folder.resolve(other)) < 0;
  }

  void delete(String name) throws IOException {
    Files.delete(folder.resolve(name));
    unfinished.remove(folder.resolve(name));
  }

  void finish(Manifest manifest) throws IOException {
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
