package dev.heddle.cli;

import dev.heddle.Heddle;
import dev.heddle.cli.common.Caller;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.nvvm.SharedListeners;
import dev.heddle.cli.server.Declined;
import dev.heddle.cli.server.ServedCommand;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** What the background compiler does for its callers: single jobs, and those of libNVVM. */
final class ServedJobs implements ServedCommand {
  private final Heddle heddle = new Heddle();
  private final SharedListeners nvvm = new SharedListeners();
  private final Predicate<List<String>> isSubcommand;

  ServedJobs(Predicate<List<String>> isSubcommand) {
    this.isSubcommand = isSubcommand;
  }

  @Override
  public int run(List<String> args, Caller caller, Console console) {
    if (args.equals(List.of("nvvm")) && SharedListeners.canServe(caller)) {
      nvvm.introduce(caller, console);
      return 0;
    }
    if (!isSubcommand.test(args)) {
      var command = new CompileCommand(args, CompileFlags.of(caller));
      if (!command.isBatch()) {
        return command.run(heddle, console);
      }
    }
    throw new Declined("it is not one job");
  }

  @Override
  public boolean hasWorkedWithin(Duration time) {
    return nvvm.hasWorkedWithin(time);
  }
}
