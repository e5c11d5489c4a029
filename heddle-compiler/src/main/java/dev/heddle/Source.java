package dev.heddle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heddle.builder.DeviceModule;
import dev.heddle.builder.internal.BuiltModule;
import dev.heddle.diag.CompileError;
import dev.heddle.diag.Sources;
import dev.heddle.ir.IrModule;
import dev.heddle.read.ModuleReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A module to compile: LLVM text or bitcode, whose contents tell which, or one that was built in
 * Java. Its name only labels errors.
 */
public final class Source {
  private static final long LARGEST_FILE = 2_000_000_000L;

  private final String name;
  private final @Nullable Path file;
  private final byte @Nullable [] contents;
  private final @Nullable BuiltModule built;

  private Source(
      String name, @Nullable Path file, byte @Nullable [] contents, @Nullable BuiltModule built) {
    this.built = built;
    this.name = requireNonNull(name);
    this.file = file;
    this.contents = contents;
  }

  /** Returns the module in a file, which is read when a compilation needs it. */
  public static Source of(Path file) {
    return of(file.toString(), file);
  }

  /** Returns the module in a file, under another name than the file's. */
  public static Source of(String name, Path file) {
    return new Source(name, requireNonNull(file), null, null);
  }

  /** Returns a module that holds a copy of the given text or bitcode. */
  public static Source of(String name, byte[] contents) {
    return new Source(name, null, contents.clone(), null);
  }

  /** Returns a module of LLVM assembly. */
  public static Source of(String name, String text) {
    return new Source(name, null, text.getBytes(UTF_8), null);
  }

  /** Returns a module from {@link DeviceModule#build}, which is compiled without any text. */
  public static Source of(DeviceModule module) {
    if (!(requireNonNull(module) instanceof BuiltModule template)) {
      throw new IllegalArgumentException("only DeviceModule.build can make a DeviceModule");
    }
    return new Source(template.name(), null, null, template);
  }

  /** Returns the name that diagnostics give this module. */
  public String name() {
    return name;
  }

  /**
   * Returns this module with its file read now, and not at each compilation.
   *
   * @throws CompileException if the file cannot be read
   */
  public Source loaded() {
    return file == null ? this : new Source(name, null, read(), null);
  }

  /** Reads the module's target triple. It is empty if there is none, or the module is invalid. */
  public String triple() {
    try {
      return open(new Sources(), false).triple();
    } catch (CompileError _) {
      return "";
    }
  }

  @Nullable Path file() {
    return file;
  }

  /** The module to compile. */
  IrModule open(Sources sources, boolean shortPointers) {
    return built == null
        ? ModuleReader.read(name, read(), sources, shortPointers)
        : built.instantiate(shortPointers, sources.addBinary(name));
  }

  /** The module, as a library for another. */
  IrModule openToLink(Sources sources, IrModule into) {
    return built == null
        ? ModuleReader.readToLink(name, read(), sources, into)
        : open(sources, into.hasShortPointers());
  }

  /** Checks what the builder had to leave until the libraries were known. */
  void checkLinked(IrModule linked) {
    if (built != null) {
      built.checkLinked(linked);
    }
  }

  /** The module's bytes, which the caller must not change. */
  byte[] read() {
    if (contents != null) {
      return contents;
    }
    if (built != null) {
      return built.toLlvm().getBytes(UTF_8);
    }
    Path path = requireNonNull(file);
    try {
      if (Files.size(path) > LARGEST_FILE) {
        throw new IOException("it is larger than the limit of 2 GB");
      }
      return Files.readAllBytes(path);
    } catch (IOException e) {
      String reason =
          Files.notExists(path)
              ? "No such file"
              : Files.isReadable(path) ? e.getMessage() : "Permission denied";
      throw new CompileException(Diagnostic.error(name, "cannot read the file: " + reason));
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
