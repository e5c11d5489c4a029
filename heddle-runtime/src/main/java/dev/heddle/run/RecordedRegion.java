package dev.heddle.run;

import dev.heddle.run.Declarations.Variable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;

/** Where a buffer or a variable lies in a device's memory. */
record RecordedRegion(String name, ElementType type, long address, long bytes) {
  /** Returns a module's variables by name, in the order of its text. */
  static Map<String, RecordedRegion> variablesOf(LoadedModule module) {
    Map<String, RecordedRegion> regions = new LinkedHashMap<>();
    for (Variable variable : module.declarations().variables()) {
      String name = variable.name();
      regions.put(
          name,
          new RecordedRegion(
              name, variable.elementType(), module.addressOf(name), variable.bytes()));
    }
    return regions;
  }

  long end() {
    return address + bytes;
  }

  RecordedRegion at(long otherAddress) {
    return new RecordedRegion(name, type, otherAddress, bytes);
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
