package dev.heddle.bench.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bench.common.Failure;
import dev.heddle.bench.common.Llvm;
import dev.heddle.bench.common.Workload;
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

/**
 * Keeps what LLVM's programs make in a folder, under a hash of its inputs. A machine that has the
 * folder needs no LLVM.
 */
record LlvmOutputs(Llvm llvm, Path folder) {
  private static final List<String> TARGET = List.of("-O3", "-mcpu=sm_80", "-mattr=+ptx80");
  private static final String CLANG =
      "clang-22 -x cuda --cuda-device-only --cuda-gpu-arch=sm_80 --cuda-feature=+ptx80"
          + " -nocudainc -nocudalib -Wno-unknown-cuda-version -std=c++20 -O3 -emit-llvm -c -o -";
  private static final String NO_PASSES = " -Xclang -disable-llvm-passes";

  /** Compiles CUDA C++ that includes {@code header} to IR. */
  Workload frontEnd(String name, Path source, Path header, boolean raw) throws IOException {
    String clang = raw ? CLANG + NO_PASSES : CLANG;
    Path file =
        folder.resolve(hash(clang, source, header)).resolve(name + (raw ? "-raw.bc" : ".bc"));
    List<String> command = new ArrayList<>(List.of(clang.split(" ")));
    command.add(source.toString());
    make(file, List.of(command));
    return new Workload(file, TARGET, raw, false);
  }

  /** The file with llc's PTX for a module. */
  Path ptx(Workload module) throws IOException {
    String key = hash(String.join(" ", module.flags()), module.file());
    return make(folder.resolve(module.stem() + "." + key + ".ptx"), llvm.commands(module));
  }

  private Path make(Path file, List<List<String>> commands) throws IOException {
    if (Files.exists(file)) {
      return file;
    }
    Path partial = Files.createTempFile(Files.createDirectories(file.getParent()), "partial", "");
    try {
      llvm.processes().run(commands, Redirect.to(partial.toFile()));
      return Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new Failure(file + " is missing, and making it needs LLVM 22", e);
    } finally {
      Files.deleteIfExists(partial);
    }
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
