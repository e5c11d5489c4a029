package dev.heddle.run.devices;

import dev.heddle.run.Backend;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.cuda.CudaBackend;
import dev.heddle.run.sass.SassCode;
import dev.heddle.run.sim.Simulator;
import dev.heddle.run.sim.ptx.PtxLinker;
import java.util.List;
import java.util.OptionalInt;

/** The back ends that come with Heddle. */
public final class Devices implements Backend.Provider {
  /** For the service loader. */
  public Devices() {}

  @Override
  public Backend simulator(SimulatorOptions options) {
    return new Simulator(options);
  }

  @Override
  public Backend sass(SimulatorOptions options) {
    return SassCode.device(options);
  }

  @Override
  public Backend gpu(OptionalInt ordinal) {
    return new CudaBackend(CudaBackend.systemDriver(), ordinal);
  }

  @Override
  public String link(String name, List<String> modules) {
    return PtxLinker.link(name, modules);
  }
}
