package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.ptx.ParsedModule;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Statement;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** A module's functions, for warps of one width. Each is decoded when it is first called. */
final class Program {
  private final ModuleImage image;
  private final int width;
  private final IdentityHashMap<PtxFunction, Routine> routines = new IdentityHashMap<>();
  private final Map<String, Modifiers> mnemonics = new HashMap<>();

  Program(ModuleImage image, int width) {
    this.image = image;
    this.width = width;
  }

  /** Returns the code of a function that has a body. */
  Routine routine(PtxFunction function) {
    Routine routine = routines.get(function);
    if (routine == null) {
      routine = new FunctionDecoder(this, function).decode();
      routines.put(function, routine);
    }
    return routine;
  }

  ModuleImage image() {
    return image;
  }

  int width() {
    return width;
  }

  ParsedModule module() {
    return image.module();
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
