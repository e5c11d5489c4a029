package dev.heddle.cli.cuda;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.Failure;
import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import dev.heddle.cli.common.Workspace;
import dev.heddle.cli.cuda.model.CudaOptions;
import dev.heddle.cli.cuda.model.Reports;
import dev.heddle.cli.run.Usage;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code heddle exec}: runs a program with Heddle's CUDA libraries in the place of NVIDIA's. */
public final class ExecCommand {
  private static final String USAGE =
      """
      Usage: heddle exec [options] PROGRAM [ARGUMENT...]

      Runs a CUDA program, and all that it starts, on the simulator. Build it with
      nvcc -cudart shared, or link it with -lcudart. Add -lineinfo for source lines in reports.

        --gpu sm_NN              the GPU to pass for (default: the oldest from sm_80 that fits the code)
        --device cpu|sass        the simulator (default), or the same on ptxas's code
        --record DIR             save each launch for heddle replay, in DIR/1, DIR/2 and so on
        --host-pointers          let kernels reach all of the program's memory, with no bounds
      """
          + Usage.DEVICE
          + "\nThe exit status is the program's, or 1 after a fault, a race or an unsupported call.\n";

  private static final List<String> LIBRARIES =
      List.of(
          "libcuda.so", "libcuda.so.1", "libcudart.so", "libcudart.so.13", "libheddle-jvm.so.0");

  private ExecCommand() {}

  /** Runs the command on the words after its name, and returns the exit status. */
  public static int run(Arguments arguments, Console console) {
    CudaOptions options = new CudaOptions(console);
    options.acceptAll(System.getenv().getOrDefault(CudaOptions.VARIABLE, ""));
    while (arguments.advance()) {
      if (!arguments.isOption()) {
        return run(arguments.rest(), options);
      }
      if (List.of("help", "h").contains(arguments.name())) {
        console.print(USAGE);
        return 0;
      }
      options.accept(arguments);
    }
    throw new UsageException("name the program to run; see heddle exec --help");
  }

  private static int run(List<String> command, CudaOptions options) {
    options.open().close();
    options.recordings().ifPresent(ExecCommand::checkUnused);
    try (var workspace = new Workspace("exec")) {
      Path libraries = libraryFolder(workspace);
      // The folder has libnvvm too, which the program has not asked to have replaced.
      for (String library : LIBRARIES) {
        Files.createSymbolicLink(workspace.file(library), libraries.resolve(library));
      }
      Path failure = workspace.file("failed");
      ProcessBuilder program = new ProcessBuilder(command).inheritIO();
      Map<String, String> environment = program.environment();
      environment.merge(
          "LD_LIBRARY_PATH",
          workspace.folder().toString(),
          (old, ours) -> old.isEmpty() ? ours : ours + ":" + old);
      environment.put(CudaOptions.VARIABLE, options.line());
      environment.put(Reports.FAILURE_VARIABLE, failure.toString());
      int status = workspace.run(program);
      return Files.exists(failure) ? Failure.BAD_INPUT : status;
    } catch (IOException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** A checkout builds the libraries when it is asked where they are. */
  private static Path libraryFolder(Workspace workspace) throws IOException {
    String root = System.getProperty("heddle.root");
    if (root == null) {
      throw new UsageException("heddle exec must be started by bin/heddle");
    }
    Path answer = workspace.file("folder");
    ProcessBuilder ask = new ProcessBuilder(root + "/bin/library-dir", root);
    ask.redirectError(ProcessBuilder.Redirect.INHERIT).redirectOutput(answer.toFile());
    if (workspace.run(ask) != 0) {
      throw new UsageException("heddle exec cannot run without the C libraries");
    }
    return Path.of(Files.readString(answer).replaceFirst("\n$", ""));
  }

  private static void checkUnused(Path folder) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      if (files.iterator().hasNext()) {
        throw new UsageException("'" + folder + "' is not empty; record in another folder");
      }
    } catch (NoSuchFileException _) {
      // The first launch makes it.
    } catch (IOException e) {
      throw new UsageException("cannot record in '" + folder + "': " + FileErrors.reason(e));
    }
  }
}
