package dev.heddle.run.sim;

import dev.heddle.run.Backend;
import dev.heddle.run.Declarations;
import dev.heddle.run.DeviceException;
import dev.heddle.run.KernelNeeds;
import dev.heddle.run.Limit;
import dev.heddle.run.LoadedModule;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.TensorMap;
import dev.heddle.run.sim.isa.PtxCode;
import dev.heddle.run.sim.machine.Code;
import dev.heddle.run.sim.memory.DeviceMemory;
import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.ptx.ParsedModule;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.tensor.EncodedMap;
import java.lang.foreign.MemorySegment;

/** The CPU device: its memory, and the modules that are loaded into it. */
public final class Simulator implements Backend {
  private static final int BUFFER_ALIGNMENT = 256;

  private final String deviceName;
  private final SimulatorOptions options;
  private final Code.Loader loader;
  private final DeviceMemory memory = new DeviceMemory();

  /** Makes a device that interprets PTX. */
  public Simulator(SimulatorOptions options) {
    this("CPU simulator", options, (image, _) -> new PtxCode(image));
  }

  /** Makes a device for some instruction set. */
  public Simulator(String name, SimulatorOptions options, Code.Loader loader) {
    deviceName = name;
    this.options = options;
    this.loader = loader;
  }

  /** Returns what any legal PTX offers its host, without reading the functions' bodies. */
  public static Declarations declarations(String ptx, String name) {
    return SimulatedModule.declarationsOf(ParsedModule.parse(name, ptx));
  }

  /** Returns what a kernel of any legal PTX asks of its launches. */
  public static KernelNeeds needs(String ptx, String name, String kernel) {
    return SimulatedModule.needsOf(ParsedModule.parse(name, ptx), kernel);
  }

  @Override
  public String name() {
    return deviceName;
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
  public void map(MemorySegment host, String name) {
    memory.regions(Space.GLOBAL).map(name, host);
  }

  @Override
  public byte[] encode(TensorMap map) {
    return EncodedMap.encode(map);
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
      return load(new ModuleImage(ParsedModule.parse(name, ptx), memory), ptx);
    } catch (OutOfMemoryError e) {
      throw outOfMemory("the variables of " + name, e);
    }
  }

  @Override
  public void close() {}

  private LoadedModule load(ModuleImage image, String ptx) {
    try {
      return new SimulatedModule(image, loader.load(image, ptx), options);
    } catch (DeviceException e) {
      image.unload();
      throw e;
    }
  }

  static DeviceException outOfMemory(String what, OutOfMemoryError cause) {
    return new DeviceException(
        "the simulator has no memory for " + what + "; raise Java's -Xmx", cause);
  }
}
