package dev.heddle.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.UsageException;
import dev.heddle.cli.common.Workspace;
import dev.heddle.cli.server.Starter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Asks clang's driver which jobs a command has, and runs them in its place. Those that would write
 * PTX stop at bitcode, which Heddle compiles.
 */
public final class CcCommand {
  /** The {@code heddle} command, within this process. */
  public interface Compiler {
    int run(List<String> words, InputStream in, OutputStream out, PrintStream err);
  }

  private static final String USAGE =
      """
      Usage: heddle cc [options] CLANG ARGUMENT...

      Runs a command of clang 15 or later, with Heddle as the back end for CUDA device code.

        --optimize    leave out LLVM's optimiser too, for device code

      The options of heddle --help apply as well, and override what the clang command implies.
      """;

  private static final int INTERNAL_ERROR = 70;
  private static final int LAST_ORDINARY_STATUS = 128;

  private final Compiler compiler;
  private final Console console;
  private final List<String> options = new ArrayList<>();
  private List<String> clang = List.of();
  private boolean optimizes;

  public CcCommand(Compiler compiler, Console console) {
    this.compiler = compiler;
    this.console = console;
  }

  /** Returns the exit status. The flags serve to refuse a bad option before anything has run. */
  public int run(List<String> words, CompileFlags flags) {
    for (var argument = new Arguments(words); clang.isEmpty(); ) {
      if (!argument.advance()) {
        throw new UsageException("name a command, as in: heddle cc clang++ -c kernel.cu");
      }
      List<String> fromHere = argument.rest();
      switch (argument.isOption() ? argument.name() : "") {
        case "" -> clang = fromHere;
        case "optimize" -> optimizes = argument.flag();
        case "help", "h" -> {
          console.print(USAGE);
          return 0;
        }
        default -> {
          flags.accept(argument);
          // The cursor has moved on to the option's value, if that is a word of its own.
          options.addAll(fromHere.subList(0, fromHere.size() - argument.rest().size() + 1));
        }
      }
    }
    try (var workspace = new Workspace("cc")) {
      return runJobs(workspace);
    } catch (IOException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  private int runJobs(Workspace workspace) throws IOException {
    List<ClangJob> jobs =
        clang.contains("-###") ? List.of() : Clang.list(listingCommand(), workspace);
    jobs.forEach(CcCommand::refuseLinkTimeCodeGeneration);
    if (jobs.stream().noneMatch(ClangJob::writesPtx)) {
      if (jobs.isEmpty()) {
        refuseOtherPrograms(workspace);
      }
      return workspace.run(clang);
    }
    // A response file or the working folder may bring bytes that the command line has not.
    jobs.forEach(job -> Arguments.checkDecoded(job.words()));
    // The driver gives its own warnings, and does its own work, such as that of -MJ and -v.
    int status = workspace.run(clangWith("-fdriver-only"));
    for (int i = 0; status == 0 && i < jobs.size(); i++) {
      ClangJob job = jobs.get(i);
      status =
          job.writesPtx()
              ? compile(new DeviceJob(job, optimizes), workspace)
              : runAsTheDriver(job, workspace);
    }
    return status;
  }

  /**
   * The driver picks colours by its standard error, which is not the user's while it lists jobs.
   */
  private List<String> listingCommand() {
    boolean colours =
        Boolean.getBoolean("heddle.terminal")
            && !System.getenv().getOrDefault("TERM", "dumb").equals("dumb")
            && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    return colours ? clangWith("-###", "-fcolor-diagnostics") : clangWith("-###");
  }

  /** Options go first, so that the user's own override them, and none follows {@code --}. */
  private List<String> clangWith(String... more) {
    var command = new ArrayList<>(clang);
    command.addAll(1, List.of(more));
    return command;
  }

  /** Behind a launcher such as ccache, or with nvcc, another back end would do the work. */
  private void refuseOtherPrograms(Workspace workspace) throws IOException {
    if (!Clang.listsJobs(clang.getFirst(), workspace)) {
      throw new UsageException(
          "'" + clang.getFirst() + "' is not clang; put heddle cc directly before clang++");
    }
  }

  private static void refuseLinkTimeCodeGeneration(ClangJob job) {
    if (job.isForDevice() && job.words().stream().anyMatch(word -> word.startsWith("-flto"))) {
      throw new UsageException(
          "link-time optimisation of device code would leave its PTX to LLVM; remove -foffload-lto");
    }
  }

  private int compile(DeviceJob job, Workspace workspace) throws IOException {
    Path bitcode = workspace.file("device.bc");
    int status = runAsTheDriver(job.frontEnd(bitcode), workspace);
    if (status != 0) {
      return status;
    }
    var words = new ArrayList<>(job.backEndOptions());
    words.addAll(options);
    words.addAll(List.of("-filetype=asm", "-o", job.output(), "--", bitcode.toString()));
    Path messages = workspace.file("messages");
    status = runHeddle(words, messages, workspace);
    Files.readAllLines(messages).stream()
        .filter(line -> job.wantsWarnings() || !line.startsWith(bitcode + ": warning: "))
        .forEach(line -> console.err().println(line.replace(bitcode.toString(), job.source())));
    return status;
  }

  /** The background compiler is warm, and this JVM never gets so. */
  private int runHeddle(List<String> words, Path messages, Workspace workspace) throws IOException {
    Optional<Path> launcher = Starter.servingLauncher();
    if (launcher.isPresent()) {
      var command = new ArrayList<>(words);
      command.addFirst(launcher.get().toString());
      return workspace.run(command, messages);
    }
    try (var err = new PrintStream(Files.newOutputStream(messages), false, UTF_8)) {
      return compiler.run(words, console.in(), console.out(), err);
    }
  }

  /** Runs a job, and reports its failure in the driver's words. */
  private int runAsTheDriver(ClangJob job, Workspace workspace) {
    int status;
    try {
      status = Clang.run(job, workspace);
    } catch (IOException e) {
      report("unable to execute command: " + e.getMessage());
      return 1;
    }
    if (status != 0 && !(status == 1 && job.isCompiler())) {
      String role = job.tool().matches("(.*-)?(ld(\\..*)?|mold)") ? "linker" : job.tool();
      report(role + " command failed with exit code " + status + " (use -v to see invocation)");
    }
    // The driver takes these for a crash, and ends with 1. ptxas gives 255 for any error.
    return status == INTERNAL_ERROR || status > LAST_ORDINARY_STATUS ? 1 : status;
  }

  private void report(String error) {
    console.err().println(new ClangJob(clang).tool() + ": error: " + error);
  }
}
