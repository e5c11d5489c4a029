package dev.heddle.cli.run;

import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Buffer;
import dev.heddle.run.ElementType;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** Little-endian elements in a file, one after the other. */
final class RawFile {
  private RawFile() {}

  static Contents read(Path file, ElementType type) {
    long bytes = size(file);
    if (bytes % type.bytes() != 0) {
      throw new UsageException(
          "the "
              + bytes
              + " bytes of '"
              + file
              + "' are not a whole number of "
              + type
              + " elements");
    }
    return new Contents(type, List.of(bytes / type.bytes()), buffer -> copy(file, 0, buffer));
  }

  /** The size has to be known before the buffer is made, so a pipe will not do. */
  static long size(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw new IOException("It is not a regular file");
      }
      return attributes.size();
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  /** Fills a buffer from the bytes that start at {@code offset}. */
  static void copy(Path file, long offset, Buffer buffer) {
    try (FileChannel channel = FileChannel.open(file);
        Arena arena = Arena.ofConfined()) {
      buffer.write(channel.map(FileChannel.MapMode.READ_ONLY, offset, buffer.byteSize(), arena));
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  static void write(Buffer buffer, OutputStream out) throws IOException {
    byte[] bytes = new byte[Pieces.LENGTH * buffer.type().bytes()];
    Pieces.forEach(
        buffer,
        (piece, _) -> {
          piece.read(MemorySegment.ofArray(bytes).asSlice(0, piece.byteSize()));
          out.write(bytes, 0, (int) piece.byteSize());
        });
  }
}
