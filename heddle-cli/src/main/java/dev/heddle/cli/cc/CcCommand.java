package dev.heddle.cli.cc;

import dev.heddle.Heddle;
import dev.heddle.Ptx;
import dev.heddle.Source;
import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.OutputFile;
import dev.heddle.cli.common.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Asks clang's driver which jobs a command has, and runs them in its place. Those that would write
 * PTX stop at bitcode, which Heddle compiles.
 */
public final class CcCommand {
  private static final String USAGE =
      """
      Usage: heddle cc [options] CLANG ARGUMENT...

      Runs a command of clang 15 or later, with Heddle as the back end for CUDA device code.

        --optimize    leave out LLVM's optimiser too, for device code

      The options of heddle --help apply as well, and override what the clang command implies.
      """;

  private final Heddle heddle = new Heddle();
  private final CompileFlags flags;
  private final List<String> options;
  private final List<String> clang;
  private final Console console;
  private final Workspace workspace;
  private final boolean optimizes;

  private CcCommand(
      CompileFlags flags,
      List<String> options,
      List<String> clang,
      Console console,
      Workspace workspace) {
    this.flags = flags;
    this.options = options;
    this.clang = clang;
    this.console = console;
    this.workspace = workspace;
    optimizes = accept(options, flags.forJob());
  }

  public static int run(List<String> words, CompileFlags flags, Console console) {
    var arguments = new Arguments(words);
    CompileFlags trial = flags.forJob();
    while (arguments.advance() && arguments.isOption()) {
      if (arguments.name().equals("help") || arguments.name().equals("h")) {
        console.print(USAGE);
        return 0;
      } else if (!arguments.name().equals("optimize")) {
        trial.accept(arguments);
      }
    }
    if (words.isEmpty() || arguments.isOption()) {
      throw new UsageException("name a command, as in: heddle cc clang++ -c kernel.cu");
    }
    List<String> clang = arguments.rest();
    List<String> options = words.subList(0, words.size() - clang.size());
    try (var workspace = new Workspace()) {
      return new CcCommand(flags, options, clang, console, workspace).run();
    } catch (IOException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Applies options, and tells whether {@code --optimize} is on. */
  private static boolean accept(List<String> options, CompileFlags flags) {
    boolean optimizes = false;
    for (var option = new Arguments(options); option.advance(); ) {
      if (option.name().equals("optimize")) {
        optimizes = option.flag();
      } else {
        flags.accept(option);
      }
    }
    return optimizes;
  }

  private int run() throws IOException {
    List<ClangJob> jobs = clang.contains("-###") ? List.of() : workspace.list(clangWith("-###"));
    jobs.forEach(CcCommand::refuseLinkTimeCodeGeneration);
    if (jobs.stream().noneMatch(ClangJob::writesPtx)) {
      return workspace.run(clang);
    }
    // The driver gives its own warnings, and does its own work, such as that of -MJ and -v.
    int status = workspace.run(clangWith("-fdriver-only"));
    for (int i = 0; status == 0 && i < jobs.size(); i++) {
      ClangJob job = jobs.get(i);
      status = job.writesPtx() ? compile(new DeviceJob(job, optimizes)) : runAsTheDriver(job);
    }
    return status;
  }

  /** Options go first, so that the user's own override them, and none follows {@code --}. */
  private List<String> clangWith(String option) {
    var command = new ArrayList<>(clang);
    command.add(1, option);
    if (option.equals("-###") && wantsColour()) {
      command.add(1, "-fcolor-diagnostics");
    }
    return command;
  }

  /** The driver would look at its standard error, which is not the user's while it lists jobs. */
  private static boolean wantsColour() {
    return Boolean.getBoolean("heddle.terminal")
        && !System.getenv().getOrDefault("TERM", "dumb").equals("dumb")
        && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
  }

  private static void refuseLinkTimeCodeGeneration(ClangJob job) {
    if (job.isForDevice() && job.words().stream().anyMatch(word -> word.startsWith("-flto"))) {
      throw new UsageException(
          "link-time optimisation of device code would leave its PTX to LLVM; remove -foffload-lto");
    }
  }

  private int compile(DeviceJob job) throws IOException {
    CompileFlags jobFlags = flags.forJob();
    accept(job.backEndOptions(), jobFlags);
    accept(options, jobFlags);
    Path bitcode = workspace.file("device.bc");
    int status = runAsTheDriver(job.frontEnd(bitcode));
    if (status != 0) {
      return status;
    }
    Source source = Source.of(job.source(), Files.readAllBytes(bitcode));
    Ptx ptx =
        job.wantsWarnings()
            ? jobFlags.compile(heddle, source, console.err())
            : heddle.compile(source, jobFlags.options());
    if (job.output().equals("-")) {
      console.write(ptx::writeTo);
    } else {
      OutputFile.write(OutputFile.named(job.output()), ptx::writeTo);
    }
    return 0;
  }

  /** Runs a job, and reports its failure in the driver's words. */
  private int runAsTheDriver(ClangJob job) {
    int status;
    try {
      status = workspace.run(job);
    } catch (IOException e) {
      report("unable to execute command: " + e.getMessage());
      return 1;
    }
    if (status != 0 && !(status == 1 && job.isCompiler())) {
      String role = job.tool().matches("(.*-)?(ld(\\..*)?|mold)") ? "linker" : job.tool();
      report(role + " command failed with exit code " + status + " (use -v to see invocation)");
    }
    return status;
  }

  private void report(String error) {
    console.err().println(new ClangJob(clang).tool() + ": error: " + error);
  }
}
