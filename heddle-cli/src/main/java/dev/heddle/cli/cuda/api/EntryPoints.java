package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;
import static java.util.Objects.requireNonNull;

import dev.heddle.cli.common.Failure;
import dev.heddle.cli.common.UsageException;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.run.DeviceException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one door by which native/cuda.c hands over every call. */
final class EntryPoints {
  /** The driver's functions that work before {@code cuInit}. */
  private static final Pattern EARLY =
      Pattern.compile(
          "cu(Init|DriverGetVersion|GetError.*|GetProcAddress.*|GetExportTable)|heddle.*");

  private record Body(Object owner, Method method) {}

  private record EntryPoint(Symbol symbol, @Nullable Body body, boolean early) {}

  private static final EntryPoints OF_PROCESS = new EntryPoints();

  private final Cuda cuda = new Cuda();
  private final Map<String, Body> bodies = new HashMap<>();

  /** By the address of the name, which is a constant of a library that is never unloaded. */
  private final Map<Long, EntryPoint> entryPoints = new HashMap<>();

  private EntryPoints() {
    List.of(
            new ContextCalls(cuda),
            new CopyCalls(cuda),
            new DeviceCalls(cuda),
            new ErrorCalls(cuda),
            new EventCalls(cuda),
            new FillCalls(cuda),
            new FunctionCalls(cuda),
            new GraphCalls(cuda),
            new HeddleCalls(cuda),
            new LaunchCalls(cuda),
            new LinkCalls(cuda),
            new LookUpCalls(),
            new MemoryCalls(cuda),
            new ModuleCalls(cuda),
            new OccupancyCalls(cuda),
            new PointerCalls(cuda),
            new PoolCalls(cuda),
            new RegistrationCalls(cuda),
            new StreamCalls(cuda),
            new TensorMapCalls(cuda))
        .forEach(this::add);
  }

  /** Runs the function with a name on an array of words, and returns its result. */
  static long call(long name, long words) {
    synchronized (OF_PROCESS.cuda) {
      return OF_PROCESS.run(name, new Pointer(words));
    }
  }

  /** Returns the names of the functions that the simulator has. */
  static Set<String> names() {
    return OF_PROCESS.bodies.keySet();
  }

  private void add(Object owner) {
    for (Method method : owner.getClass().getDeclaredMethods()) {
      Exported exported = method.getAnnotation(Exported.class);
      for (String name : exported == null ? new String[0] : exported.value().split(" ", -1)) {
        if (bodies.put(name, new Body(owner, method)) != null) {
          throw new IllegalStateException(name + " has two bodies");
        }
      }
    }
  }

  private long run(long name, Pointer words) {
    EntryPoint entry = entryPoints.computeIfAbsent(name, this::resolve);
    boolean runtime = entry.symbol.isRuntime();
    try {
      return switch (invoke(entry, words)) {
        case null -> 0;
        case Result result -> result.code(runtime);
        case Pointer pointer -> pointer.address();
        case Object other -> (Long) other;
      };
    } catch (CudaException e) {
      cuda.reports().refused(entry.symbol.name(), e);
      if (runtime) {
        cuda.thread().lastError = e.result();
      }
      return e.result().code(runtime);
    }
  }

  private EntryPoint resolve(long name) {
    Symbol symbol = Symbol.of(new Pointer(name).string());
    return new EntryPoint(
        symbol, bodies.get(symbol.name()), EARLY.matcher(symbol.name()).matches());
  }

  private @Nullable Object invoke(EntryPoint entry, Pointer words) {
    if (entry.symbol.isRuntime()) {
      cuda.initialize();
    }
    require(entry.early || cuda.isInitialized(), Result.NOT_INITIALIZED, "cuInit must come first");
    Body body = entry.body;
    if (body == null) {
      throw CudaException.lacking("this function");
    }
    try {
      Call call = new Call(cuda, entry.symbol, words);
      return body.method.invoke(body.owner, call.arguments(body.method.getParameterTypes()));
    } catch (InvocationTargetException e) {
      throw translate(requireNonNull(e.getCause()));
    } catch (IllegalAccessException | RuntimeException e) {
      throw translate(e);
    }
  }

  private static CudaException translate(Throwable thrown) {
    String message = String.valueOf(thrown.getMessage());
    CudaException.Gravity fatal = CudaException.Gravity.FATAL;
    return switch (thrown) {
      case CudaException e -> e;
      case ArithmeticException _ -> new CudaException(Result.INVALID_VALUE, "a size is too large");
      case UsageException _ -> new CudaException(Result.NOT_INITIALIZED, message, fatal);
      case DeviceException _ -> new CudaException(Result.INVALID_PTX, message, fatal);
      default -> new CudaException(Result.UNKNOWN, Failure.of(thrown).report().strip(), fatal);
    };
  }
}
