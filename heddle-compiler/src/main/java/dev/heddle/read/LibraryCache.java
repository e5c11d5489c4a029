package dev.heddle.read;

import dev.heddle.diag.Sources;
import dev.heddle.frontend.PointerWidth;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Library;
import dev.heddle.read.bitcode.BitcodeModule;
import dev.heddle.read.bitcode.ModuleIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens a large library, such as libdevice. The index of the latest one is kept for all
 * compilations and threads, and a compilation pays only for the symbols that it asks for.
 */
public final class LibraryCache {
  private record Entry(Object key, ModuleIndex index) {}

  /** By the width of pointers: long, then short. */
  private final @Nullable Entry[] latest = new Entry[2];

  /**
   * The symbols of a library, for linking into a module. Its named metadata may be left unread.
   *
   * @param file where the contents come from; null if they are the same array each time
   */
  public synchronized Library open(
      String name, @Nullable Path file, Supplier<byte[]> contents, Sources sources, IrModule into) {
    Object key = file == null ? contents.get() : version(file);
    int slot = into.hasShortPointers() ? 1 : 0;
    int position = sources.addBinary(name);
    Entry entry = latest[slot];
    if (entry == null || !entry.key.equals(key)) {
      byte[] bytes = contents.get();
      if (!ModuleIndex.isBitcode(bytes)) {
        return ModuleReader.readToLink(name, bytes, sources, into)::find;
      }
      entry =
          new Entry(key, ModuleIndex.of(bytes, position, PointerWidth.of(into.hasShortPointers())));
      latest[slot] = entry;
    }
    return BitcodeModule.library(entry.index, position);
  }

  private static Object version(Path file) {
    try {
      // Where there is one, the time of change tells even of a file that kept its size and date.
      boolean isUnix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
      String facts = isUnix ? "unix:size,ctime,fileKey" : "size,lastModifiedTime";
      return List.of(file, Files.readAttributes(file, facts));
    } catch (IOException unreadable) {
      // It matches no entry, and reading the contents then says what is wrong.
      return unreadable;
    }
  }
}
