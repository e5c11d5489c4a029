package dev.heddle.run.sim;

import dev.heddle.run.Backend;
import dev.heddle.run.Declarations;
import dev.heddle.run.DeviceException;
import dev.heddle.run.Limit;
import dev.heddle.run.LoadedModule;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.sim.memory.DeviceMemory;
import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.ptx.ParsedModule;
import dev.heddle.run.sim.ptx.Space;
import java.lang.foreign.MemorySegment;

/** The CPU device: its memory, and the modules that are loaded into it. */
public final class Simulator implements Backend {
  private static final int BUFFER_ALIGNMENT = 256;

  private final SimulatorOptions options;
  private final DeviceMemory memory = new DeviceMemory();

  /** Makes a device with no memory in use. */
  public Simulator(SimulatorOptions options) {
    this.options = options;
  }

  /** Returns what any legal PTX offers its host, without reading the functions' bodies. */
  public static Declarations declarations(String ptx, String name) {
    return SimulatedModule.declarationsOf(ParsedModule.parse(name, ptx));
  }

  @Override
  public String name() {
    return "CPU simulator";
  }

  @Override
  public long limit(Limit limit) {
    return memory.limit(limit);
  }

  @Override
  public void setLimit(Limit limit, long bytes) {
    memory.setLimit(limit, bytes);
  }

  @Override
  public long allocate(long bytes, String name) {
    try {
      return memory.regions(Space.GLOBAL).allocate(name, bytes, BUFFER_ALIGNMENT).base();
    } catch (OutOfMemoryError e) {
      throw outOfMemory("the " + bytes + " bytes of " + name, e);
    }
  }

  @Override
  public void free(long address) {
    memory.regions(Space.GLOBAL).free(memory.find(address, 0));
  }

  @Override
  public void write(long address, MemorySegment source) {
    memory.view(address, source.byteSize()).copyFrom(source);
  }

  @Override
  public void read(long address, MemorySegment target) {
    target.copyFrom(memory.view(address, target.byteSize()));
  }

  @Override
  public LoadedModule load(String ptx, String name) {
    try {
      return new SimulatedModule(new ModuleImage(ParsedModule.parse(name, ptx), memory), options);
    } catch (OutOfMemoryError e) {
      throw outOfMemory("the variables of " + name, e);
    }
  }

  @Override
  public void close() {}

  static DeviceException outOfMemory(String what, OutOfMemoryError cause) {
    return new DeviceException(
        "the simulator has no memory for " + what + "; raise Java's -Xmx", cause);
  }
}
