package dev.heddle.cli.run;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Device;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.Recording;
import dev.heddle.run.Tolerance;
import dev.heddle.run.Verification;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code heddle replay}: runs a recorded launch again, and may compare what it leaves. */
public final class ReplayCommand {
  private static final String NAME_ONE = "name one recording's folder; see heddle replay --help";

  private final CompileFlags flags;
  private final Console console;
  private final Session session;
  private final Shape shape = new Shape();
  private final Map<String, String> types = new LinkedHashMap<>();
  private @Nullable String module;
  private @Nullable Tolerance tolerance;
  private boolean verifies;
  private boolean differs;

  private ReplayCommand(CompileFlags flags, Console console) {
    this.flags = flags;
    this.console = console;
    this.session = new Session(console);
  }

  /** Runs the command on the words after its name, and returns the exit status. */
  public static int run(Arguments arguments, CompileFlags flags, Console console) {
    var command = new ReplayCommand(flags, console);
    return command.session.run(arguments, Usage.REPLAY, command::accept, command::execute);
  }

  private void accept(Arguments option) {
    if (!option.isOption()) {
      throw new UsageException(NAME_ONE);
    }
    if (shape.accept(option)) {
      return;
    }
    switch (option.name()) {
      case "module" -> module = option.value();
      case "verify" -> verifies = option.flag();
      case "tolerance" -> tolerance = tolerance(option);
      case "type" -> {
        String[] parts = option.value().split("=", 2);
        if (parts.length < 2) {
          throw option.badValue("NAME=TYPE");
        }
        types.put(parts[0], parts[1]);
      }
      default -> flags.accept(option);
    }
  }

  private int execute(Optional<String> operand) {
    String folder = operand.orElseThrow(() -> new UsageException(NAME_ONE));
    Recording recording = open(folder);
    try (Device device = session.open(recording)) {
      boolean ran =
          session.launch(folder, recording.kernel(), () -> replay(folder, recording, device));
      return ran && !differs ? 0 : Session.FAILED;
    }
  }

  private Recording open(String folder) {
    Recording recording = Recording.open(Arguments.path(folder));
    for (Map.Entry<String, String> type : types.entrySet()) {
      recording = recording.withType(type.getKey(), Contents.type(type.getValue()));
    }
    if (module != null) {
      ModuleFile file = ModuleFile.read(module, flags, console);
      recording = recording.withModule(file.ptxName(), file.ptx());
    } else {
      flags.checkUnused("there is no --module");
    }
    return recording.withLaunch(shape.applyTo(recording.launch()));
  }

  private LaunchResult replay(String folder, Recording recording, Device device) {
    if (!verifies && tolerance == null) {
      return recording.replay(device);
    }
    Verification verification =
        recording.verify(device, tolerance == null ? Tolerance.EXACT : tolerance);
    for (String name : verification.uncompared()) {
      session.report(folder + ": warning: the module lacks " + name + ", so it is not compared");
    }
    verification.differences().forEach(found -> session.report(folder + ": error: " + found));
    differs = !verification.matches();
    return verification.result();
  }

  private static Tolerance tolerance(Arguments option) {
    String[] bounds = option.value().split(",", 2);
    try {
      return new Tolerance(
          Double.parseDouble(bounds[0]), bounds.length > 1 ? Double.parseDouble(bounds[1]) : 0);
    } catch (IllegalArgumentException _) {
      throw option.badValue(
          "a relative error, and after a comma an absolute one, such as 1e-6,1e-9");
    }
  }
}
