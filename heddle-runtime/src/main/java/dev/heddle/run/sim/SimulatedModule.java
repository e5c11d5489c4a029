package dev.heddle.run.sim;

import dev.heddle.run.Declarations;
import dev.heddle.run.Fault;
import dev.heddle.run.KernelNeeds;
import dev.heddle.run.Launch;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.LoadedModule;
import dev.heddle.run.Parameter;
import dev.heddle.run.Race;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.Statistics;
import dev.heddle.run.sim.isa.PtxCode;
import dev.heddle.run.sim.machine.Code;
import dev.heddle.run.sim.machine.Counters;
import dev.heddle.run.sim.machine.Dispatcher;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Rules;
import dev.heddle.run.sim.memory.ModuleImage;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.ptx.ParsedModule;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Variable;
import dev.heddle.run.sim.race.RaceChecker;
import dev.heddle.run.sim.weak.WeakMemory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A module on the simulator, and the putting together of a launch. */
final class SimulatedModule implements LoadedModule {
  private final ModuleImage image;
  private final ParsedModule module;
  private final Code code;
  private final SimulatorOptions options;

  SimulatedModule(ModuleImage image, Code code, SimulatorOptions options) {
    this.code = code;
    this.image = image;
    this.options = options;
    module = image.module();
  }

  static Declarations declarationsOf(ParsedModule module) {
    Map<String, List<Parameter>> kernels = new LinkedHashMap<>();
    for (PtxFunction function : module.functions()) {
      if (function.isKernel() && function.isDefined()) {
        List<Parameter> parameters = new ArrayList<>();
        for (Variable p : function.parameters()) {
          int bytes = Math.clamp(p.size(), 0, Integer.MAX_VALUE);
          parameters.add(
              new Parameter(p.name(), p.type().toString(), bytes, p.isArray(), p.isPointer()));
        }
        kernels.put(function.name(), parameters);
      }
    }
    List<Declarations.Variable> variables = new ArrayList<>();
    for (Variable variable : ModuleImage.definedIn(module)) {
      variables.add(
          new Declarations.Variable(variable.name(), variable.type().toString(), variable.size()));
    }
    return new Declarations(kernels, variables);
  }

  static KernelNeeds needsOf(ParsedModule module, String name) {
    return new LaunchBounds(module, Objects.requireNonNull(module.function(name), name)).needs();
  }

  @Override
  public KernelNeeds needsOf(String kernel) {
    return needsOf(module, kernel);
  }

  @Override
  public Declarations declarations() {
    return declarationsOf(module);
  }

  @Override
  public long addressOf(String name) {
    Variable variable = Objects.requireNonNull(module.variable(name), name);
    return Windows.startOf(variable.space()) + image.regionOf(variable).base();
  }

  @Override
  public Map<String, Long> functionAddresses() {
    return image.functionAddresses();
  }

  @Override
  public LaunchResult launch(String name, Launch launch, List<byte[]> arguments) {
    return launch(name, launch, arguments, Rules.CURRENT);
  }

  @Override
  public LaunchResult launchAsFirstRelease(String name, Launch launch, List<byte[]> arguments) {
    // That release ran nothing but PTX.
    Rules rules = code instanceof PtxCode ? Rules.FIRST_RELEASE : Rules.CURRENT;
    return launch(name, launch, arguments, rules);
  }

  private LaunchResult launch(String name, Launch launch, List<byte[]> arguments, Rules rules) {
    PtxFunction kernel = Objects.requireNonNull(module.function(name), name);
    Launch shape = new LaunchBounds(module, kernel).apply(launch, rules);
    Grid grid = new Grid(image, shape, options, rules);
    for (int i = 0; i < arguments.size(); i++) {
      grid.pass(kernel.parameters().get(i), arguments.get(i));
    }
    try {
      return run(grid, kernel);
    } catch (OutOfMemoryError e) {
      throw Simulator.outOfMemory("the threads of " + name, e);
    } finally {
      grid.release();
    }
  }

  @Override
  public void close() {
    image.unload();
  }

  private LaunchResult run(Grid grid, PtxFunction kernel) {
    long start = System.nanoTime();
    image.memory().startLaunch();
    RaceChecker checker = options.checkRaces() ? new RaceChecker(grid) : null;
    if (checker != null) {
      grid.watchWith(checker);
    }
    // After the checker, which has to see each store's own value.
    WeakMemory weak = options.weakMemory() ? new WeakMemory(grid) : null;
    if (weak != null) {
      grid.watchWith(weak);
    }
    Dispatcher dispatcher = new Dispatcher(grid, code.start(grid, kernel));
    Optional<Fault> fault =
        dispatcher.run().map(found -> weak == null ? found : weak.explain(found));
    List<Race> races = checker == null ? List.of() : checker.races();
    Optional<Statistics> statistics =
        Optional.ofNullable(dispatcher.counters()).map(Counters::statistics);
    return new LaunchResult(Duration.ofNanos(System.nanoTime() - start), fault, races, statistics);
  }
}
