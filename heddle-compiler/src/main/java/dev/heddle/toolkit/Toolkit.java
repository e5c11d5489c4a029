package dev.heddle.toolkit;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the parts of an installed CUDA toolkit. */
public final class Toolkit {
  private static final List<String> HOME_VARIABLES = List.of("CUDA_HOME", "CUDA_PATH");
  private static final List<String> USUAL_HOMES =
      List.of("/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda", "/usr/lib/nvidia-cuda-toolkit");

  /** NVIDIA's layout, then Debian's. */
  private static final List<String> LIBDEVICE =
      List.of("nvvm/libdevice/libdevice.10.bc", "libdevice/libdevice.10.bc");

  private static final String EXECUTABLE = File.separatorChar == '\\' ? ".exe" : "";
  private static final String PTXAS = "ptxas" + EXECUTABLE;
  private static final String FATBINARY = "fatbinary" + EXECUTABLE;

  private final Map<String, String> environment;
  private final List<String> usualHomes;

  Toolkit(Map<String, String> environment, List<String> usualHomes) {
    this.environment = environment;
    this.usualHomes = usualHomes;
  }

  /** The toolkit that an environment points to. */
  public static Toolkit of(Map<String, String> environment) {
    return new Toolkit(environment, USUAL_HOMES);
  }

  /** The variables that its programs are run with. */
  public Map<String, String> environment() {
    return environment;
  }

  /** NVIDIA's math library. */
  public Optional<Path> libdevice() {
    return find(namedHomes(), LIBDEVICE)
        .or(() -> find(homeOfPtxasOnPath().stream().toList(), LIBDEVICE))
        .or(() -> find(usualHomes, LIBDEVICE));
  }

  /** NVIDIA's assembler: the one that a shell would run, or else a toolkit's. */
  public Optional<Path> ptxas() {
    return program(PTXAS);
  }

  /**
   * The program that makes fat binaries: if possible, the one from the toolkit of the assembler.
   */
  public Optional<Path> fatbinary() {
    return ptxas()
        .map(ptxas -> followLinks(ptxas).resolveSibling(FATBINARY))
        .filter(Files::isRegularFile)
        .or(() -> program(FATBINARY));
  }

  private Optional<Path> program(String name) {
    List<String> inToolkit = List.of("bin/" + name);
    return onPath(name)
        .or(() -> find(namedHomes(), inToolkit))
        .or(() -> find(usualHomes, inToolkit));
  }

  private List<String> namedHomes() {
    var homes = new ArrayList<String>();
    for (String variable : HOME_VARIABLES) {
      homes.add(environment.getOrDefault(variable, ""));
    }
    return homes;
  }

  private Optional<Path> onPath(String program) {
    String[] folders = environment.getOrDefault("PATH", "").split(File.pathSeparator, -1);
    return find(List.of(folders), List.of(program));
  }

  private Optional<String> homeOfPtxasOnPath() {
    return onPath(PTXAS)
        .map(Toolkit::followLinks)
        .map(Path::getParent)
        .map(Path::getParent)
        .map(Path::toString);
  }

  private static Path followLinks(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException vanished) {
      return file;
    }
  }

  private static Optional<Path> find(List<String> folders, List<String> names) {
    for (String folder : folders) {
      for (String name : names) {
        if (!folder.isEmpty() && Files.isRegularFile(Path.of(folder, name))) {
          return Optional.of(Path.of(folder, name));
        }
      }
    }
    return Optional.empty();
  }
}
