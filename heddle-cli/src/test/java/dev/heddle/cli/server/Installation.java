package dev.heddle.cli.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.cli.Main;
import dev.heddle.cli.Outcome;
import dev.heddle.cli.common.ShellWords;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * An unpacked archive with the real scripts, and a server of its own. Its JVM is a script that
 * notes each start, and runs the classes under test.
 */
final class Installation implements AutoCloseable {
  static final String KERNEL =
      "define ptx_kernel void @k(ptr %p) {\n  store i32 1, ptr %p\n  ret void\n}\n";

  final Path root;
  final Path java;
  final Path work;
  final ServerFolder folder;
  private final Path runtime;
  private final Path starts;

  Installation(Path scratch) throws IOException {
    root = scratch.toRealPath().resolve("an installation");
    work = Files.createDirectory(scratch.resolve("work"));
    runtime = Files.createDirectory(scratch.resolve("run"));
    starts = Files.createFile(scratch.resolve("starts"));
    folder = ServerFolder.of(new Launcher(root, runtime.resolve("heddle"), ""));
    Path bin = Files.createDirectories(root.resolve("bin"));
    try (var scripts = Files.newDirectoryStream(Path.of("../bin"))) {
      for (Path script : scripts) {
        Files.copy(script, bin.resolve(script.getFileName()), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    Path options = bin.resolve("jvm.options");
    Files.writeString(options, Files.readString(options).replaceAll("--enable-native.*", ""));
    Files.createDirectories(root.resolve("runtime/lib"));
    java = Files.createDirectories(root.resolve("runtime/bin")).resolve("java");
    List<String> real = Outcome.java(Main.class).command();
    script(
        java,
        """
        echo "${PWD##*/}" >>%s
        for word; do
          shift
          case $word in
            --module | --module-path=*) ;;
            dev.heddle.cli/*) set -- "$@" %s ;;
            *) set -- "$@" "$word" ;;
          esac
        done
        exec %s "$@"
        """
            .formatted(
                ShellWords.join(List.of(starts.toString())),
                ShellWords.join(real.subList(1, real.size())),
                ShellWords.join(real.subList(0, 1))));
    Files.writeString(work.resolve("k.ll"), KERNEL);
  }

  static void script(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    assertTrue(Files.writeString(file, "#!/bin/sh\n" + text).toFile().setExecutable(true));
  }

  /** A shell in the working folder, in which {@code heddle} is this installation's. */
  ProcessBuilder shell(String script) {
    var shell = new ProcessBuilder("sh", "-c", script).directory(work.toFile());
    Map<String, String> environment = shell.environment();
    String path = root.resolve("bin") + ":" + System.getenv("PATH");
    environment.clear();
    environment.putAll(Map.of("PATH", path, "XDG_RUNTIME_DIR", runtime.toString()));
    return shell;
  }

  Outcome run(String script) {
    return Outcome.ofProcess(shell(script), "");
  }

  /** What a script gives without the server. */
  Outcome runAlone(String script) {
    return run("export HEDDLE_SERVER=off\n" + script);
  }

  /** Runs a script, and checks how many of its commands needed a JVM. */
  Outcome run(int ownProcesses, String script) {
    long before = ownProcesses();
    Outcome outcome = run(script);
    assertEquals(ownProcesses, ownProcesses() - before, "JVMs for " + script + ": " + outcome);
    return outcome;
  }

  /** Makes a server start, as any first compilation does. */
  ProcessHandle start() throws Exception {
    assertEquals(new Outcome(0, "", ""), run(1, "heddle k.ll -o /dev/null"));
    return awaitServer();
  }

  ProcessHandle awaitServer() throws Exception {
    await(() -> !folder.isStarting());
    return folder.server().orElseThrow();
  }

  long ownProcesses() {
    return starts().size() - serversStarted();
  }

  long serversStarted() {
    return starts().stream().filter(folder.path::endsWith).count();
  }

  private List<String> starts() {
    try {
      return Files.readAllLines(starts, ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The test's time limit ends a wait that would be endless. */
  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }

  static void awaitEnd(ProcessHandle process) throws Exception {
    await(() -> process.info().command().isEmpty());
  }

  @Override
  public void close() {
    try {
      await(() -> !folder.isStarting());
      ProcessHandle server = folder.server().orElse(null);
      if (server != null && server.destroyForcibly()) {
        awaitEnd(server);
      }
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
