package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Code;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A module's code for the PTX interpreter. */
public final class PtxCode implements Code {
  private final ModuleImage image;

  /** Registers have room only for the lanes that a block has, so each width has its own code. */
  private final Map<Integer, Program> programs = new HashMap<>();

  private final Map<PtxFunction, List<Variable>> sharedVariables = new HashMap<>();

  public PtxCode(ModuleImage image) {
    this.image = image;
  }

  @Override
  public Routine start(Grid grid, PtxFunction kernel) {
    Routine routine =
        programs.computeIfAbsent(grid.width(), width -> new Program(image, width)).routine(kernel);
    if (grid.options().ptxasSharedLayout()) {
      grid.sharedLayout()
          .pack(
              sharedVariables.computeIfAbsent(
                  kernel, _ -> KernelUses.of(image.module(), kernel).sharedVariables()));
    }
    return routine;
  }
}
