package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.Heddle;
import dev.heddle.cli.cc.CcCommand;
import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.Failure;
import dev.heddle.cli.common.UsageException;
import dev.heddle.cli.nvvm.NvvmCommand;
import dev.heddle.cli.run.ReplayCommand;
import dev.heddle.cli.run.RunCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** The {@code heddle} command. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Unlike System.out, this stream reports a full disk or a closed pipe.
    var out = new FileOutputStream(FileDescriptor.out);
    var err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    int status = run(List.of(args), System.in, out, err);
    if (status != 0) {
      System.exit(status);
    }
  }

  /** Runs a command line on the given streams, and returns its exit status. */
  public static int run(List<String> args, InputStream in, OutputStream out, PrintStream err) {
    try {
      return dispatch(args, CompileFlags.fromEnvironment(), new Console(in, out, err));
    } catch (RuntimeException | Error e) {
      Failure failure = Failure.of(e);
      err.print(failure.report());
      return failure.status();
    }
  }

  private static int dispatch(List<String> args, CompileFlags flags, Console console) {
    return switch (args.isEmpty() ? "" : args.getFirst()) {
      case "run" -> RunCommand.run(afterCommand(args), flags, console);
      case "replay" -> ReplayCommand.run(afterCommand(args), flags, console);
      case "cc" -> CcCommand.run(args.subList(1, args.size()), flags, console);
      case "nvvm" -> NvvmCommand.run(flags, console);
      default -> compile(new Arguments(args), flags, console);
    };
  }

  private static Arguments afterCommand(List<String> args) {
    return new Arguments(args.subList(1, args.size()));
  }

  private static int compile(Arguments arguments, CompileFlags flags, Console console) {
    var job = new Job(flags);
    String batch = null;
    boolean worker = false;
    while (arguments.advance()) {
      switch (arguments.isOption() ? arguments.name() : "") {
        case "help", "h" -> {
          console.print(Help.TEXT);
          return 0;
        }
        case "version" -> {
          console.print("Heddle " + Heddle.version() + "\n");
          return 0;
        }
        case "batch" -> batch = arguments.value();
        case "persistent_worker" -> worker = arguments.flag();
        default -> accept(arguments, job);
      }
    }
    if (batch == null && !worker) {
      job.run(new Heddle(), console);
      return 0;
    }
    if (job.namesFiles()) {
      throw new UsageException("with --batch, each line names its own input and output");
    }
    int threads = flags.threads(Runtime.getRuntime().availableProcessors());
    return batch != null
        ? Batch.run(batch, job, threads, console)
        : BazelWorker.run(job, threads, console);
  }

  /** {@code @FILE} stands for that file's lines, as Bazel passes them where it uses no worker. */
  private static void accept(Arguments argument, Job job) {
    if (argument.isArgumentFile()) {
      job.acceptFile(argument.word().substring(1));
    } else {
      job.accept(argument);
    }
  }
}
