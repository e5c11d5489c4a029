package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Location;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Space;

/** Memory as one thread sees it through generic addresses, for a system call to read. */
record ThreadMemory(Warp warp, int lane, String reader) {
  long read(long address, int bytes) {
    Location location = Location.of(warp, lane, Space.GENERIC, address);
    Region region = location.check(lane, "read by " + reader, bytes);
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (region.load(location.indexIn(region) + i) & 0xff) << (8 * i);
    }
    return value;
  }

  /** Returns the bytes before a zero, at most so many, each as one character. */
  String string(long address, int limit) {
    StringBuilder text = new StringBuilder();
    Location start = Location.of(warp, lane, Space.GENERIC, address);
    Region region = start.region();
    for (int i = 0; i < limit; i++) {
      boolean inside = region != null && region.holds(start.address() + i, 1);
      long next =
          region != null && inside ? region.load(start.indexIn(region) + i) : read(address + i, 1);
      if ((byte) next == 0) {
        break;
      }
      text.append((char) (next & 0xff));
    }
    return text.toString();
  }
}
