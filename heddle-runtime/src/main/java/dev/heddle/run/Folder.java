package dev.heddle.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.run.Manifest.Saved;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a recording's files. A recording may come from anyone, so none is read outside it. */
final class Folder {
  static final String MANIFEST = "manifest.json";
  private static final long MAX_MANIFEST_BYTES = 64L << 20;
  private static final long MAX_MODULE_BYTES = 1L << 30;

  private final Path path;

  private Folder(Path path) {
    this.path = path;
  }

  /** Opens a folder that holds a finished recording. */
  static Folder open(Path path) {
    if (!Files.isDirectory(path)) {
      throw new RecordingException(path + ": no such folder");
    }
    if (!Files.exists(path.resolve(MANIFEST))) {
      throw new RecordingException(
          path + ": there is no " + MANIFEST + ", so this is no recording, or an interrupted one");
    }
    return new Folder(path);
  }

  /** Reads the manifest, and checks that the memory files it names are there and whole. */
  Manifest readManifest() {
    Manifest manifest;
    try {
      manifest = ManifestJson.read(readText(MANIFEST, MAX_MANIFEST_BYTES));
    } catch (IllegalArgumentException e) {
      throw new RecordingException(path.resolve(MANIFEST) + ": " + e.getMessage(), e);
    }
    manifest.all().forEach(this::checkFiles);
    return manifest;
  }

  /** Reads the file with the PTX. */
  String readText(String name) {
    return readText(name, MAX_MODULE_BYTES);
  }

  private String readText(String name, long limit) {
    try {
      Path file = locate(name);
      if (Files.size(file) > limit) {
        throw new RecordingException(
            path.resolve(name) + ": larger than " + (limit >> 20) + " MiB");
      }
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw failure(path.resolve(name), e);
    }
  }

  /** Returns a copy of a memory file, which the caller may change. */
  MemorySegment read(String name, long bytes, Arena arena) {
    try (FileChannel file = FileChannel.open(locate(name))) {
      return arena
          .allocate(bytes)
          .copyFrom(file.map(FileChannel.MapMode.READ_ONLY, 0, bytes, arena));
    } catch (IOException e) {
      throw failure(path.resolve(name), e);
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }

  static RecordingException failure(Path file, IOException e) {
    String reason =
        switch (e) {
          case NoSuchFileException _ -> "no such file";
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException other when other.getReason() != null -> other.getReason();
          default -> String.valueOf(e.getMessage());
        };
    return new RecordingException(file + ": " + reason, e);
  }

  private void checkFiles(Saved saved) {
    saved.before().ifPresent(name -> checkSize(name, saved.region().bytes()));
    saved.after().ifPresent(name -> checkSize(name, saved.region().bytes()));
  }

  private void checkSize(String name, long bytes) {
    try {
      long size = Files.size(locate(name));
      if (size != bytes) {
        throw new RecordingException(
            path.resolve(name) + ": has " + size + " bytes, but the manifest says " + bytes);
      }
    } catch (IOException e) {
      throw failure(path.resolve(name), e);
    }
  }

  /** The name is checked before the file system sees it, and again after links are followed. */
  private Path locate(String name) throws IOException {
    Path root = path.toRealPath();
    Path file;
    try {
      file = root.resolve(name).normalize();
    } catch (InvalidPathException e) {
      throw new RecordingException(path + ": '" + name + "' is not a file name", e);
    }
    if (!file.startsWith(root) || !file.toRealPath().startsWith(root)) {
      throw new RecordingException(
          path + ": the file name '" + name + "' leads outside the folder");
    }
    if (!Files.isRegularFile(file)) {
      throw new RecordingException(path.resolve(name) + ": not a regular file");
    }
    return file;
  }
}
