package dev.heddle.cli.run;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.FileIdentity;
import dev.heddle.cli.common.Links;
import dev.heddle.cli.common.OutputFile;
import dev.heddle.cli.common.UsageException;
import dev.heddle.cli.run.NamedMemory.Array;
import dev.heddle.run.Buffer;
import dev.heddle.run.ElementType;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A {@code --print} or a {@code --save}.
 *
 * @param source {@code NAME} or {@code NAME:TYPE}
 * @param file where to save it, or null to print it
 */
record Output(String source, @Nullable Path file) {
  static Output printed(Arguments option) {
    return new Output(option.value(), null);
  }

  static Output saved(Arguments option) {
    String[] parts = option.value().split("=", 2);
    if (parts.length < 2) {
      throw option.badValue("NAME=FILE");
    }
    return new Output(parts[0], OutputFile.named(parts[1]));
  }

  /** Refuses before the launch what would fail after it. */
  void check(NamedMemory memory, CompileFlags flags, String module) {
    find(memory);
    if (file == null) {
      return;
    }
    OutputFile.checkPlace(file);
    flags.checkOutput(file, module);
  }

  /** Refuses files that would replace each other, or a part of the recording. */
  static void checkApart(List<Output> outputs, @Nullable Path recording) {
    var saved = new ArrayList<FileIdentity>();
    for (Output output : outputs) {
      if (output.file == null) {
        continue;
      }
      FileIdentity file = FileIdentity.of(output.file);
      if (file.holdsData() && saved.stream().anyMatch(file::isSameFile)) {
        throw new UsageException("'" + output.file + "' is saved twice; name another file");
      }
      if (recording != null && file.place().startsWith(Links.resolve(recording))) {
        throw new UsageException("'" + output.file + "' is in the recording; name another file");
      }
      saved.add(file);
    }
  }

  void write(NamedMemory memory, Console console) {
    Array array = find(memory);
    if (file == null) {
      print(array, console);
    } else {
      OutputFile.write(file, out -> save(array, out));
    }
  }

  private Array find(NamedMemory memory) {
    String[] parts = source.split(":", 2);
    Array array = memory.find(parts[0]);
    return parts.length < 2 ? array : array.as(Contents.type(parts[1]));
  }

  private boolean isNpy() {
    return String.valueOf(file).toLowerCase(Locale.ROOT).endsWith(".npy");
  }

  private void save(Array array, OutputStream out) throws IOException {
    if (isNpy()) {
      Npy.write(array.buffer(), array.shape(), out);
    } else {
      RawFile.write(array.buffer(), out);
    }
  }

  /** Prints a line for each row of the last dimension. */
  private static void print(Array array, Console console) {
    Buffer buffer = array.buffer();
    ElementType type = buffer.type();
    long row = array.shape().isEmpty() ? 1 : array.shape().getLast();
    Pieces.forEach(
        buffer,
        (piece, first) -> {
          MemorySegment bytes = MemorySegment.ofArray(piece.toByteArray());
          var text = new StringBuilder();
          for (long i = 0; i < piece.count(); i++) {
            text.append(type.format(type.get(bytes, i * type.bytes())));
            text.append((first + i + 1) % row == 0 ? '\n' : ' ');
          }
          console.print(text.toString());
        });
  }
}
