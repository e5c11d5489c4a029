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
import org.jspecify.annotations.Nullable;

/** {@code heddle run}: launches one kernel with the arguments on the command line. */
public final class RunCommand {
  private final CompileFlags flags;
  private final Console console;
  private final Session session;
  private final List<String> settings = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();
  private @Nullable String kernelName;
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
    switch (option.name()) {
      case "kernel" -> kernelName = option.value();
      case "record" -> recording = Arguments.path(option.value());
      case "set" -> settings.add(option.value());
      case "print" -> outputs.add(Output.printed(option));
      case "save" -> outputs.add(Output.saved(option));
      default -> flags.accept(option);
    }
  }

  private int execute(List<String> operands) {
    if (operands.isEmpty()) {
      throw new UsageException("name the module to run; see heddle run --help");
    }
    Launch launch = session.shape().launch();
    ModuleFile file = ModuleFile.read(operands.getFirst(), flags, console);
    try (Device device = session.open(0)) {
      PtxModule module = device.load(file.ptxName(), file.ptx());
      Kernel kernel = module.kernel(kernelName == null ? onlyKernel(module) : kernelName);
      var memory = new NamedMemory(device, module);
      settings.forEach(memory::set);
      Object[] arguments =
          new KernelArguments(memory).parse(kernel, operands.subList(1, operands.size()));
      outputs.forEach(output -> output.check(memory, flags, operands.getFirst()));
      if (!session.launch(file.name(), kernel.name(), () -> launch(kernel, launch, arguments))) {
        return Session.FAILED;
      }
      outputs.forEach(output -> output.write(memory, console));
      return 0;
    }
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
