package dev.heddle.run.sass.cubin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.run.DeviceException;
import dev.heddle.run.scratch.ScratchFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** NVIDIA's assembler and disassembler, which together turn PTX into readable machine code. */
public record Assembler(Path ptxas, Path nvdisasm) {
  /** The GPU whose machine code is made. */
  public static final int ARCHITECTURE = 80;

  /** A module's machine code, as a file and as text. */
  public record Assembly(Cubin cubin, Listing listing) {}

  private static final String PTX = "module.ptx";
  private static final String CUBIN = "module.cubin";
  private static final String OUTPUT = "output.txt";
  private static final String ERRORS = "errors.txt";

  /** Finds both programs on the {@code PATH}, or else in a CUDA toolkit. */
  public static Assembler installed() {
    return new Assembler(find("ptxas"), find("nvdisasm"));
  }

  /** Assembles a whole program, which errors call {@code name}. */
  public Assembly assemble(String name, String ptx) {
    Path parent = Path.of(System.getProperty("java.io.tmpdir"));
    try (ScratchFolder folder = new ScratchFolder(parent, "heddle-sass")) {
      Files.writeString(folder.resolve(PTX), ptx);
      // Line information changes no instruction, and lets a fault name its PTX line.
      run(name, folder, ptxas, "-arch=sm_" + ARCHITECTURE, "-lineinfo", PTX, "-o", CUBIN);
      Cubin cubin = Cubin.read(Files.readAllBytes(folder.resolve(CUBIN)));
      String text = run(name, folder, nvdisasm, "-c", "-ndf", "-gp", CUBIN);
      return new Assembly(cubin, Listing.read(text, cubin));
    } catch (IOException e) {
      throw new DeviceException("cannot assemble " + name + ": " + e.getMessage(), e);
    }
  }

  private static String run(String module, ScratchFolder folder, Path program, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(program.toString());
    int status =
        folder.run(
            new ProcessBuilder(command)
                .directory(folder.path().toFile())
                .redirectError(folder.resolve(ERRORS).toFile())
                .redirectOutput(folder.resolve(OUTPUT).toFile()));
    if (status != 0) {
      String text = new String(Files.readAllBytes(folder.resolve(ERRORS)), UTF_8);
      String why = text.isBlank() ? "exit status " + status : text.strip().replace(PTX, module);
      throw new DeviceException(program.getFileName() + " fails on " + module + ": " + why);
    }
    return Files.readString(folder.resolve(OUTPUT));
  }

  private static Path find(String program) {
    String file = File.separatorChar == '\\' ? program + ".exe" : program;
    Stream<String> toolkits =
        Stream.of(variable("CUDA_HOME"), variable("CUDA_PATH"), "/usr/local/cuda", "/opt/cuda")
            .filter(home -> !home.isEmpty())
            .map(home -> home + "/bin");
    return Stream.concat(Stream.of(variable("PATH").split(File.pathSeparator, -1)), toolkits)
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder, file).toAbsolutePath())
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(() ->
            new DeviceException(
                "running machine code needs the CUDA toolkit's "
                    + program
                    + "; put it on the PATH, or set CUDA_HOME"));
  }

  private static String variable(String name) {
    return System.getenv().getOrDefault(name, "");
  }
}
