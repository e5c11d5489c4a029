package dev.heddle.run.cuda;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.heddle.run.Declarations;
import dev.heddle.run.Declarations.Variable;
import dev.heddle.run.DeviceException;
import dev.heddle.run.KernelException;
import dev.heddle.run.KernelNeeds;
import dev.heddle.run.Launch;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.LoadedModule;
import dev.heddle.run.sim.Simulator;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** PTX that the driver has compiled and loaded. */
final class CudaModule implements LoadedModule {
  private static final int JIT_ERROR_LOG_BUFFER = 5;
  private static final int JIT_ERROR_LOG_BUFFER_SIZE = 6;
  private static final int LOG_BYTES = 16 << 10;
  private static final int MAX_DYNAMIC_SHARED_SIZE = 8;
  private static final int REQUIRED_CLUSTER_WIDTH = 11; // Height and depth follow.
  private static final int NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14;
  private static final int MAX_PORTABLE_CLUSTER_BLOCKS = 8;
  private static final int NOT_FOUND = 500;

  private final Driver driver;
  private final Context context;
  private final long handle;
  private final Map<String, Long> addresses = new HashMap<>();
  private final Declarations declarations;
  private final String ptx;
  private final String moduleName;

  private CudaModule(Driver driver, Context context, long handle, String ptx, String name) {
    this.driver = driver;
    this.context = context;
    this.handle = handle;
    this.ptx = ptx;
    moduleName = name;
    Declarations declared = Simulator.declarations(ptx, name);
    declared.variables().forEach(variable -> context.run(arena -> locate(variable, arena)));
    List<Variable> kept =
        declared.variables().stream().filter(one -> addresses.containsKey(one.name())).toList();
    this.declarations = new Declarations(declared.kernels(), kept);
  }

  /** The driver judges the PTX first, since its log says the most about a mistake. */
  static CudaModule load(Driver driver, Context context, String ptx, String name) {
    long handle = context.compute(arena -> compile(driver, ptx, name, arena));
    try {
      return new CudaModule(driver, context, handle, ptx, name);
    } catch (DeviceException e) {
      context.release(DriverFunction.MODULE_UNLOAD, handle);
      throw e;
    }
  }

  @Override
  public Declarations declarations() {
    return declarations;
  }

  @Override
  public KernelNeeds needsOf(String kernel) {
    return Simulator.needs(ptx, moduleName, kernel);
  }

  @Override
  public long addressOf(String variable) {
    return Objects.requireNonNull(addresses.get(variable), variable);
  }

  @Override
  public Map<String, Long> functionAddresses() {
    return Map.of();
  }

  @Override
  public LaunchResult launch(String kernel, Launch launch, List<byte[]> arguments) {
    try (Event start = new Event(driver, context);
        Event end = new Event(driver, context)) {
      context.run(arena -> {
        long[] call = prepare(kernel, launch, arguments, arena);
        start.record(launch.stream());
        driver.call(DriverFunction.LAUNCH, call);
        end.record(launch.stream());
      });
      context.await(launch.stream());
      return result(end.since(start));
    } catch (KernelException e) {
      driver.flushOutput();
      return e.result();
    }
  }

  @Override
  public LaunchResult enqueue(String kernel, Launch launch, List<byte[]> arguments) {
    context.run(
        arena -> driver.call(DriverFunction.LAUNCH, prepare(kernel, launch, arguments, arena)));
    return result(Duration.ZERO);
  }

  @Override
  public void close() {
    context.release(DriverFunction.MODULE_UNLOAD, handle);
  }

  private static long compile(Driver driver, String ptx, String name, Arena arena) {
    MemorySegment module = arena.allocate(JAVA_LONG);
    MemorySegment log = arena.allocate(LOG_BYTES + 1);
    int status =
        driver.status(
            DriverFunction.MODULE_LOAD,
            module.address(),
            arena.allocateFrom(ptx).address(),
            2,
            arena.allocateFrom(JAVA_INT, JIT_ERROR_LOG_BUFFER, JIT_ERROR_LOG_BUFFER_SIZE).address(),
            arena.allocateFrom(JAVA_LONG, log.address(), LOG_BYTES).address());
    if (status != Driver.SUCCESS && !Driver.isFault(status)) {
      String refusal = name + ": error: the driver refuses the PTX: " + driver.describe(status);
      throw new DeviceException((refusal + "\n" + log.getString(0)).strip());
    }
    driver.check(DriverFunction.MODULE_LOAD, status);
    return module.get(JAVA_LONG, 0);
  }

  /** The driver's compiler may drop a private variable, which then has no address. */
  private void locate(Variable variable, Arena arena) {
    MemorySegment address = arena.allocate(JAVA_LONG);
    long name = arena.allocateFrom(variable.name()).address();
    int status =
        driver.status(DriverFunction.MODULE_GET_GLOBAL, address.address(), 0, handle, name);
    if (status != NOT_FOUND) {
      driver.check(DriverFunction.MODULE_GET_GLOBAL, status);
      addresses.put(variable.name(), address.get(JAVA_LONG, 0));
    }
  }

  /** Returns the arguments of {@code cuLaunchKernelEx}. */
  private long[] prepare(String kernel, Launch launch, List<byte[]> arguments, Arena arena) {
    long function =
        driver.get(
            DriverFunction.MODULE_GET_FUNCTION, handle, arena.allocateFrom(kernel).address());
    if (launch.sharedBytes() > 0) { // A kernel gets more than 48 KiB only if it asks.
      driver.call(
          DriverFunction.FUNCTION_SET_ATTRIBUTE,
          function,
          MAX_DYNAMIC_SHARED_SIZE,
          launch.sharedBytes());
    }
    if (blocksPerCluster(function, launch) > MAX_PORTABLE_CLUSTER_BLOCKS) {
      driver.call(
          DriverFunction.FUNCTION_SET_ATTRIBUTE, function, NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
    }
    long[] values =
        arguments.stream()
            .mapToLong(bytes -> arena.allocateFrom(JAVA_BYTE, bytes).address())
            .toArray();
    long parameters = values.length == 0 ? 0 : arena.allocateFrom(JAVA_LONG, values).address();
    return new long[] {LaunchConfig.allocate(launch, arena).address(), function, parameters, 0};
  }

  /** Returns the launch's cluster size, or else the kernel's own, or else 0. */
  private long blocksPerCluster(long function, Launch launch) {
    if (launch.cluster().isPresent()) {
      return launch.cluster().get().count();
    }
    long blocks = 1;
    for (int axis = 0; axis < 3 && blocks > 0; axis++) {
      blocks *=
          driver.get(
              DriverFunction.FUNCTION_GET_ATTRIBUTE, REQUIRED_CLUSTER_WIDTH + axis, function);
    }
    return blocks;
  }

  private static LaunchResult result(Duration elapsed) {
    return new LaunchResult(elapsed, Optional.empty(), List.of(), Optional.empty());
  }
}
