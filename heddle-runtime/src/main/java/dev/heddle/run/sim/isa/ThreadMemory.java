package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Location;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Space;

/** Memory as one thread sees it through generic addresses, for a system call to read. */
record ThreadMemory(Warp warp, int lane, String reading) {
  long read(long address, int bytes) {
    return Location.of(warp, lane, Space.GENERIC, address).read(lane, reading, bytes);
  }

  /** Returns the bytes before a zero, at most so many, each as one character. */
  String string(long address, int limit) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < limit; i++) {
      long next = read(address + i, 1);
      if ((byte) next == 0) {
        break;
      }
      text.append((char) (next & 0xff));
    }
    return text.toString();
  }
}
