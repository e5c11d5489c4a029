package dev.heddle.cli.run;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Console;
import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Device;
import dev.heddle.run.Kernel;
import dev.heddle.run.Launch;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.PtxModule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** {@code heddle run}: launches kernels with the arguments on the command line. */
public final class RunCommand {
  private final CompileFlags flags;
  private final Console console;
  private final Session session;
  private final Steps steps = new Steps();
  private final List<String> settings = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();
  private @Nullable Path recording;

  private RunCommand(CompileFlags flags, Console console) {
    this.flags = flags;
    this.console = console;
    this.session = new Session(console);
  }

  /** Runs the command on the words after its name, and returns the exit status. */
  public static int run(Arguments arguments, CompileFlags flags, Console console) {
    var command = new RunCommand(flags, console);
    return command.session.run(arguments, Usage.RUN, command::accept, command::execute);
  }

  private void accept(Arguments option) {
    if (steps.accept(option)) {
      return;
    }
    switch (option.name()) {
      case "record" -> recording = Arguments.path(option.value());
      case "set" -> settings.add(option.value());
      case "print" -> outputs.add(Output.printed(option));
      case "save" -> outputs.add(Output.saved(option));
      default -> flags.accept(option);
    }
  }

  private int execute(Optional<String> operand) {
    String name =
        operand.orElseThrow(
            () -> new UsageException("name the module to run; see heddle run --help"));
    List<Step> launches = steps.all();
    if (recording != null && launches.size() > 1) {
      throw new UsageException("a recording holds one launch, so --record cannot go with --then");
    }
    Output.checkApart(outputs, recording);
    ModuleFile file = ModuleFile.read(name, flags, console);
    try (Device device = session.open(0)) {
      PtxModule module = device.load(file.ptxName(), file.ptx());
      var memory = new NamedMemory(device, module);
      settings.forEach(memory::set);
      var words = new KernelArguments(memory);
      List<BooleanSupplier> ready =
          launches.stream().map(step -> prepare(step, file, module, words)).toList();
      outputs.forEach(output -> output.check(memory, flags, name));
      if (!ready.stream().allMatch(BooleanSupplier::getAsBoolean)) {
        return Session.FAILED;
      }
      outputs.forEach(output -> output.write(memory, console));
      return 0;
    }
  }

  /** Reads a launch's arguments, so that a mistake in the last shows before the first has run. */
  private BooleanSupplier prepare(
      Step step, ModuleFile file, PtxModule module, KernelArguments words) {
    Kernel kernel = module.findKernel(step.kernel() == null ? onlyKernel(module) : step.kernel());
    Object[] arguments = words.parse(kernel, step.arguments());
    return () ->
        session.launch(file.name(), kernel.name(), () -> launch(kernel, step.launch(), arguments));
  }

  private LaunchResult launch(Kernel kernel, Launch launch, Object[] arguments) {
    return recording == null
        ? kernel.launch(launch, arguments)
        : kernel.record(recording, launch, arguments);
  }

  private static String onlyKernel(PtxModule module) {
    List<String> names = module.kernelNames();
    if (names.size() != 1) {
      throw new UsageException(
          names.isEmpty()
              ? "the module has no kernel"
              : "choose a kernel with --kernel: " + String.join(", ", names));
    }
    return names.getFirst();
  }
}
