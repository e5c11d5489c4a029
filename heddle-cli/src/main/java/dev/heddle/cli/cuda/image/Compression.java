package dev.heddle.cli.cuda.image;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The ways in which nvcc compresses PTX, which the aircompressor library undoes.
 *
 * <p>That library is no named module, so jlink cannot put it in the archive's runtime. Its jar is
 * loaded on first use, from the folder that the launcher names.
 */
enum Compression {
  LZ4("lz4.Lz4Decompressor"),
  ZSTD("zstd.ZstdDecompressor");

  private static final class Library {
    static final ClassLoader LOADER = open(Path.of(System.getProperty("heddle.jars", "")));

    private static ClassLoader open(Path folder) {
      List<URL> jars = new ArrayList<>();
      try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, "aircompressor-*.jar")) {
        for (Path jar : found) {
          jars.add(jar.toUri().toURL());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return new URLClassLoader(jars.toArray(URL[]::new));
    }
  }

  private final String className;

  Compression(String className) {
    this.className = "io.airlift.compress." + className;
  }

  /** Returns the {@code size} bytes that were compressed. */
  byte[] expand(byte[] compressed, int size) {
    if (size < 0) {
      throw new IllegalArgumentException("the PTX is larger than 2 GiB");
    }
    byte[] plain = new byte[size];
    try {
      Class<?> type = Library.LOADER.loadClass(className);
      type.getMethod(
              "decompress", byte[].class, int.class, int.class, byte[].class, int.class, int.class)
          .invoke(
              type.getConstructor().newInstance(),
              compressed,
              0,
              compressed.length,
              plain,
              0,
              size);
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException(String.valueOf(e.getCause()), e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Heddle has lost the aircompressor library", e);
    }
    return plain;
  }
}
