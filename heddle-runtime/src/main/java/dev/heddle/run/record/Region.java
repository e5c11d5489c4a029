package dev.heddle.run.record;

import dev.heddle.run.ElementType;
import dev.heddle.run.spi.Backend;
import dev.heddle.run.spi.Declarations.Variable;
import dev.heddle.run.spi.LoadedModule;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;

/** Where a buffer or a variable lies in a device's memory. */
public record Region(String name, ElementType type, long address, long bytes) {
  /** Returns a module's variables by name, in the order of its text. */
  static Map<String, Region> variablesOf(LoadedModule module) {
    Map<String, Region> regions = new LinkedHashMap<>();
    for (Variable variable : module.declarations().variables()) {
      String name = variable.name();
      regions.put(
          name, new Region(name, variable.elementType(), module.addressOf(name), variable.bytes()));
    }
    return regions;
  }

  long end() {
    return address + bytes;
  }

  Region at(long otherAddress) {
    return new Region(name, type, otherAddress, bytes);
  }

  MemorySegment read(Backend backend, Arena arena) {
    MemorySegment contents = arena.allocate(bytes);
    if (bytes > 0) {
      backend.read(address, contents);
    }
    return contents;
  }

  void write(Backend backend, MemorySegment contents) {
    if (bytes > 0) {
      backend.write(address, contents);
    }
  }
}
