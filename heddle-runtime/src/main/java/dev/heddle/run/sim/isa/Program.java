package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.ptx.ParsedModule;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Statement;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** The decoded functions of a launch. Each is decoded when it is first called. */
public final class Program {
  private final Grid grid;
  private final IdentityHashMap<PtxFunction, Routine> routines = new IdentityHashMap<>();
  private final Map<String, Modifiers> mnemonics = new HashMap<>();

  public Program(Grid grid) {
    this.grid = grid;
  }

  /** Returns the code of a function that has a body. */
  public Routine routine(PtxFunction function) {
    Routine routine = routines.get(function);
    if (routine == null) {
      routine = new FunctionDecoder(this, function).decode();
      routines.put(function, routine);
    }
    return routine;
  }

  /** Returns how often each opcode has run. */
  public Map<String, Long> instructionCounts() {
    Map<String, Long> counts = new HashMap<>();
    for (Routine routine : routines.values()) {
      routine.countInto(counts);
    }
    return counts;
  }

  Grid grid() {
    return grid;
  }

  ParsedModule module() {
    return grid.image().module();
  }

  Modifiers modifiersOf(Statement statement) {
    Modifiers modifiers = mnemonics.get(statement.mnemonic());
    if (modifiers == null) {
      modifiers = new Modifiers(statement.mnemonic());
      mnemonics.put(statement.mnemonic(), modifiers);
    }
    return modifiers;
  }
}
