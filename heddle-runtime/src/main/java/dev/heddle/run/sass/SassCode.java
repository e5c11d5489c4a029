package dev.heddle.run.sass;

import dev.heddle.run.DeviceException;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.sass.cubin.Assembler;
import dev.heddle.run.sass.isa.KernelCode;
import dev.heddle.run.sim.Simulator;
import dev.heddle.run.sim.machine.Code;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A module as ptxas assembles it. Each kernel is decoded when it is first launched. */
public final class SassCode implements Code {
  private record Kernel(ConstantBanks banks, Routine routine) {}

  private final Assembler.Assembly assembly;
  private final Linker linker;
  private final TreeMap<Integer, Statement> statements = new TreeMap<>();
  private final Map<String, Kernel> kernels = new HashMap<>();

  private SassCode(Assembler assembler, ModuleImage image, String ptx) {
    String name = image.module().name();
    int target = image.module().architecture();
    if (target > Assembler.ARCHITECTURE) {
      throw new DeviceException(
          "%s is for sm_%d, and the sass device runs sm_%3$d; compile it with -mcpu=sm_%3$d"
              .formatted(name, target, Assembler.ARCHITECTURE));
    }
    assembly = assembler.assemble(name, ptx);
    linker = new Linker(assembly.cubin(), assembly.listing().labels(), image);
    for (PtxFunction function : image.module().functions()) {
      if (function.isDefined()) {
        function.body().forEach(statement -> statements.putIfAbsent(statement.line(), statement));
      }
    }
  }

  /** Opens the device, having found NVIDIA's programs. */
  public static Simulator device(SimulatorOptions options) {
    if (options.checkRaces()) {
      throw new IllegalArgumentException(
          "races are checked in PTX; machine code no longer shows what orders its accesses");
    }
    if (options.weakMemory()) {
      throw new IllegalArgumentException(
          "weak memory is simulated in PTX; machine code no longer shows what orders its accesses");
    }
    Assembler assembler = Assembler.installed();
    return new Simulator(
        "sm_" + Assembler.ARCHITECTURE + " machine code simulator",
        options,
        (image, ptx) -> new SassCode(assembler, image, ptx));
  }

  @Override
  public Routine start(Grid grid, PtxFunction function) {
    Kernel kernel =
        kernels.computeIfAbsent(function.name(), name -> decode(name, grid.options().statistics()));
    linker.gatherConstants();
    kernel.banks().describe(grid, function);
    grid.sharedLayout().placeWhole(kernel.banks().sharedBytes(grid));
    return kernel.routine();
  }

  private Kernel decode(String name, boolean timed) {
    ConstantBanks banks = new ConstantBanks(assembly.cubin(), linker, name);
    var code = new KernelCode(assembly.listing().codeOf(name), banks, this::statementAt, timed);
    return new Kernel(banks, code.routine());
  }

  /** ptxas gives its own instructions the line of a brace or a declaration, or none. */
  private Statement statementAt(int line) {
    return Objects.requireNonNullElse(statements.ceilingEntry(line), statements.lastEntry())
        .getValue();
  }
}
