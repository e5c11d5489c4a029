package dev.heddle.cli.server;

import dev.heddle.cli.common.Caller;
import dev.heddle.cli.common.Links;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A caller as the server sees it. Only ordinary files mean the same to both: a pipe can be read
 * just once, and names such as /dev/stdin or /dev/tty depend on who opens them.
 */
final class RemoteCaller implements Caller {
  /** A larger module would take too much of the heap that all jobs share. */
  static final long LARGEST_INPUT = Runtime.getRuntime().maxMemory() / 32;

  private static final Path NULL_DEVICE = Path.of("/dev/null");

  private final Proc process;
  private final Path folder;
  private final Map<String, String> environment;
  private final Runnable confirmation;

  RemoteCaller(Proc process, Runnable confirmation) throws IOException {
    this.process = process;
    this.confirmation = confirmation;
    folder = process.workingFolder();
    environment = process.environment();
    // As bin/heddle does before it starts a JVM.
    environment.put("LC_ALL", "C.UTF-8");
    checkToolkitFolders();
  }

  /** The compiler looks for the toolkit by itself, from the server's working folder. */
  private void checkToolkitFolders() {
    for (String variable : List.of("CUDA_HOME", "CUDA_PATH")) {
      String home = environment.getOrDefault(variable, "");
      if (!home.isEmpty() && (!home.startsWith("/") || isOfProcess(Path.of(home)))) {
        throw new Declined(variable + " depends on the process");
      }
    }
    for (String entry : environment.getOrDefault("PATH", "").split(":", -1)) {
      if (entry.startsWith("/proc/")
          || (!entry.startsWith("/") && hasTool(folder.resolve(entry)))) {
        throw new Declined("the PATH depends on the process");
      }
    }
  }

  private static boolean hasTool(Path bin) {
    return Files.exists(bin.resolve("ptxas")) || Files.exists(bin.resolve("fatbinary"));
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public Path input(Path name) {
    Path file = locate(name);
    if (!Files.isRegularFile(file)
        || !Files.isReadable(file)
        || file.toFile().length() > LARGEST_INPUT) {
      throw new Declined("an input is no ordinary file");
    }
    return file;
  }

  @Override
  public Path output(Path name) {
    Path file = locate(name);
    if (Files.exists(file) && !Files.isRegularFile(file) && !file.equals(NULL_DEVICE)) {
      throw new Declined("the output is no ordinary file");
    }
    return file;
  }

  private Path locate(Path name) {
    Path file = folder.resolve(name);
    if (isOfProcess(file)) {
      throw new Declined("a file's name depends on the process");
    }
    return file;
  }

  private static boolean isOfProcess(Path file) {
    return Links.isOfProcess(Links.resolve(file));
  }

  @Override
  public Path standardInput() {
    return process.descriptor(0);
  }

  @Override
  public void confirm() {
    confirmation.run();
  }
}
