package dev.heddle.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The reference tools that some tests need. Where one is missing the test is skipped with the
 * reason, unless the environment variable {@code CI} is set, and then it fails.
 */
public final class Tools {
  private static final String LLVM_VERSION = "22";
  private static final int TIME_LIMIT_MINUTES = 5;
  private static final Path CUDA =
      Path.of(System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda"));

  private Tools() {}

  /** Whether {@link #program} would find this one. */
  public static boolean has(String name) {
    return find(name).isPresent();
  }

  /** A program on the PATH or in the CUDA toolkit, such as {@code ptxas} or {@code nvlink}. */
  public static Path program(String name) {
    return find(name).orElseGet(() -> missing(name));
  }

  /** One of LLVM's programs, such as {@code llc} or {@code llvm-as}, in the reference version. */
  public static Path llvm(String name) {
    return program(name + "-" + LLVM_VERSION);
  }

  /** NVIDIA's math library. */
  public static Path libdevice() {
    Path file = CUDA.resolve("nvvm/libdevice/libdevice.10.bc");
    return Files.exists(file) ? file : missing("libdevice (set CUDA_HOME)");
  }

  /** The folder with the CUDA toolkit's {@code cuda.h}. */
  public static Path cudaInclude() {
    return Stream.of("include", "targets/x86_64-linux/include", "targets/sbsa-linux/include")
        .map(CUDA::resolve)
        .filter(folder -> Files.exists(folder.resolve("cuda.h")))
        .findFirst()
        .orElseGet(() -> missing("cuda.h (set CUDA_HOME)"));
  }

  /** The bitcode that LLVM makes of a module's text. */
  public static byte[] bitcode(String text) {
    return run(text.getBytes(UTF_8), llvm("llvm-as"), "-o", "-");
  }

  /** Runs a command that must succeed, and returns its standard output. */
  public static String run(Object... command) {
    return new String(run(new byte[0], command), UTF_8);
  }

  /** Runs a command that must succeed on the given input, and returns its standard output. */
  public static byte[] run(byte[] input, Object... command) {
    List<String> words = Arrays.stream(command).map(String::valueOf).toList();
    try {
      Path folder = Files.createTempDirectory("heddle-test");
      File in = Files.write(folder.resolve("in"), input).toFile();
      File out = folder.resolve("out").toFile();
      File err = folder.resolve("err").toFile();
      try {
        int status =
            await(
                new ProcessBuilder(words)
                    .redirectInput(in)
                    .redirectOutput(out)
                    .redirectError(err)
                    .start());
        assertEquals(
            0, status, words + " failed: " + new String(Files.readAllBytes(err.toPath()), UTF_8));
        return Files.readAllBytes(out.toPath());
      } finally {
        Stream.of(in, out, err, folder.toFile()).forEach(File::delete);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int await(Process process) {
    try {
      return process.waitFor(TIME_LIMIT_MINUTES, TimeUnit.MINUTES)
          ? process.exitValue()
          : fail("no end after " + TIME_LIMIT_MINUTES + " minutes");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return fail("interrupted", e);
    } finally {
      process.destroyForcibly();
    }
  }

  private static Optional<Path> find(String name) {
    Stream<Path> path =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(Path::of);
    return Stream.concat(path, Stream.of(CUDA.resolve("bin")))
        .map(folder -> folder.resolve(name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static Path missing(String what) {
    String reason = what + " is not installed";
    return System.getenv("CI") != null ? fail(reason + ", and CI requires it") : abort(reason);
  }
}
