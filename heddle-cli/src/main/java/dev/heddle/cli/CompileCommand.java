package dev.heddle.cli;

import dev.heddle.Heddle;
import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command line without a command's name: one job, a stream of jobs, or a question. */
final class CompileCommand {
  private final CompileFlags flags;
  private final Job job;
  private @Nullable String batch;
  private boolean worker;

  /** What {@code --help} or {@code --version} asks for. */
  private @Nullable String reply;

  CompileCommand(List<String> words, CompileFlags flags) {
    this.flags = flags;
    job = new Job(flags);
    for (var arguments = new Arguments(words); reply == null && arguments.advance(); ) {
      switch (arguments.isOption() ? arguments.name() : "") {
        case "help", "h" -> reply = Help.TEXT;
        case "version" -> reply = "Heddle " + Heddle.version() + "\n";
        case "batch" -> batch = arguments.value();
        case "persistent_worker" -> worker = arguments.flag();
        default -> accept(arguments);
      }
    }
  }

  /** {@code @FILE} stands for that file's lines, as Bazel passes them where it uses no worker. */
  private void accept(Arguments argument) {
    if (argument.isArgumentFile()) {
      job.acceptFile(argument.word().substring(1));
    } else {
      job.accept(argument);
    }
  }

  boolean isOneJob() {
    return reply == null && !isBatch();
  }

  boolean isBatch() {
    return batch != null || worker;
  }

  /** Returns the exit status. */
  int run(Heddle heddle, Console console) {
    if (reply != null) {
      console.print(reply);
      return 0;
    }
    if (!isBatch()) {
      job.run(heddle, console);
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
}
