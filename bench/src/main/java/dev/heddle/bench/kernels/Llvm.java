package dev.heddle.bench.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs LLVM's programs, and keeps what they make in a folder under a hash of its inputs. A machine
 * that has the folder needs no LLVM.
 */
final class Llvm {
  private static final List<String> TARGET = List.of("-mcpu=sm_80", "-mattr=+ptx80");
  private static final String CLANG =
      "clang-22 -x cuda --cuda-device-only --cuda-gpu-arch=sm_80 --cuda-feature=+ptx80"
          + " -nocudainc -nocudalib -Wno-unknown-cuda-version -std=c++20 -O3 -emit-llvm -c -o -";
  private static final String NO_PASSES = " -Xclang -disable-llvm-passes";

  private final Path folder;

  Llvm(Path folder) {
    this.folder = folder;
  }

  /** Compiles CUDA C++ that includes {@code header} to IR. */
  IrModule frontEnd(String name, Path source, Path header, boolean raw) throws IOException {
    String clang = raw ? CLANG + NO_PASSES : CLANG;
    String label = raw ? name + "-raw" : name;
    Path file = folder.resolve(label + "." + hash(clang, source, header) + ".bc");
    make(file, List.of(command(clang, List.of(source.toString()))));
    return new IrModule(label, file, TARGET, raw, Optional.empty());
  }

  /** Returns the PTX of llc, after llvm-link and opt where the module needs them. */
  String ptx(IrModule module) throws IOException {
    List<String> inputs = new ArrayList<>(List.of(module.file().toString()));
    module
        .libdevice()
        .ifPresent(
            file -> inputs.addAll(List.of("--only-needed", "--internalize", file.toString())));
    List<ProcessBuilder> pipeline = new ArrayList<>();
    ProcessBuilder llc = command("llc-22 -O3", module.flags());
    if (module.raw() || module.libdevice().isPresent()) {
      pipeline.add(command("llvm-link-22", inputs));
      pipeline.add(command("opt-22 -O3", module.flags()));
    } else {
      llc.redirectInput(module.file().toFile());
    }
    pipeline.add(llc);
    String key = hash(String.join(" ", module.flags()), module.file());
    Path file = folder.resolve(module.name() + "." + key + ".ptx");
    make(file, pipeline);
    return Files.readString(file);
  }

  private void make(Path file, List<ProcessBuilder> pipeline) throws IOException {
    if (Files.exists(file)) {
      return;
    }
    Path partial = Files.createTempFile(Files.createDirectories(folder), "partial", "");
    try {
      pipeline.getLast().redirectOutput(partial.toFile());
      for (Process process : ProcessBuilder.startPipeline(pipeline)) {
        if (process.onExit().join().exitValue() != 0) {
          throw new Failure("LLVM could not make " + file);
        }
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new Failure(file + " is missing, and making it needs LLVM 22", e);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static ProcessBuilder command(String start, List<String> rest) {
    List<String> words = Stream.concat(Stream.of(start.split(" ")), rest.stream()).toList();
    return new ProcessBuilder(words).redirectError(Redirect.INHERIT);
  }

  private static String hash(String flags, Path... files) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (Path file : files) {
        digest.update(Files.readAllBytes(file));
      }
      return HexFormat.of().formatHex(digest.digest(flags.getBytes(UTF_8)), 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
