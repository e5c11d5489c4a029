package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.Heddle;
import dev.heddle.cli.cc.CcCommand;
import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.Caller;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.Failure;
import dev.heddle.cli.cuda.ExecCommand;
import dev.heddle.cli.nvvm.NvvmCommand;
import dev.heddle.cli.run.ReplayCommand;
import dev.heddle.cli.run.RunCommand;
import dev.heddle.cli.server.ServerCommand;
import dev.heddle.cli.server.Starter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code heddle} command. */
public final class Main {
  private interface Subcommand {
    /** Runs on the words after its name, and returns the exit status. */
    int run(List<String> words, CompileFlags flags, Console console);
  }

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
      return dispatch(args, new Console(in, out, err));
    } catch (RuntimeException | Error e) {
      Failure failure = Failure.of(e);
      err.print(failure.report());
      return failure.status();
    }
  }

  private static int dispatch(List<String> args, Console console) {
    CompileFlags flags = CompileFlags.of(Caller.THIS_PROCESS);
    Subcommand subcommand = subcommand(args);
    if (subcommand != null) {
      return subcommand.run(args.subList(1, args.size()), flags, console);
    }
    var command = new CompileCommand(args, flags);
    if (command.isOneJob()) {
      Starter.startIfMissing();
    }
    return command.run(new Heddle(), console);
  }

  /** The command that the first word names. But for nvvm, it has a process of its own. */
  private static @Nullable Subcommand subcommand(List<String> args) {
    return switch (args.isEmpty() ? "" : args.getFirst()) {
      case "run" -> (words, flags, console) -> RunCommand.run(new Arguments(words), flags, console);
      case "replay" ->
          (words, flags, console) -> ReplayCommand.run(new Arguments(words), flags, console);
      case "cc" -> (words, flags, console) -> new CcCommand(Main::run, console).run(words, flags);
      case "exec" -> (words, _, console) -> ExecCommand.run(new Arguments(words), console);
      case "nvvm" ->
          (_, flags, console) -> {
            Starter.startIfMissing();
            return NvvmCommand.run(flags, console);
          };
      case "server" ->
          (words, _, console) ->
              ServerCommand.run(words, new ServedJobs(line -> subcommand(line) != null), console);
      default -> null;
    };
  }
}
