package dev.heddle.cli.cuda.model;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.common.Failure;
import dev.heddle.run.DeviceException;
import dev.heddle.run.Kernel;
import dev.heddle.run.Launch;
import dev.heddle.run.Limit;
import dev.heddle.run.RecordingException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A CUDA context: the owner of memory, modules, streams and events, and of a kernel's fault.
 *
 * <p>Work runs early, but its fault shows only when the program waits, as it would on a GPU. From
 * then on every call in the context returns it, until the context is reset.
 */
public final class Context {
  private final Cuda cuda;
  private final Set<Object> resources = new LinkedHashSet<>();
  private final Map<Library, LoadedCode> libraries = new HashMap<>();
  private final Map<Limit, Long> limits = new EnumMap<>(Limit.class);
  private final Map<Object, Long> hints = new HashMap<>();
  private final Set<String> systemCalls = new HashSet<>();
  private Schedule schedule;
  private volatile Result fault = Result.SUCCESS;
  private boolean faultShows;
  private boolean active;
  private int retains;
  private boolean usedByRuntime;
  private int flags;

  Context(Cuda cuda) {
    this.cuda = cuda;
    schedule = new Schedule(this, cuda);
  }

  public Schedule schedule() {
    return schedule;
  }

  public int flags() {
    return flags;
  }

  public void setFlags(int flags) {
    this.flags = flags;
  }

  /** Returns the settings that only tune a GPU. They are kept for the program to read back. */
  public Map<Object, Long> hints() {
    return hints;
  }

  public Map<Limit, Long> limits() {
    return limits;
  }

  /**
   * Returns the driver's functions, such as {@code malloc}, that the kernels launched so far use.
   */
  public Set<String> systemCalls() {
    return systemCalls;
  }

  public boolean isActive() {
    return active;
  }

  boolean isRetained() {
    return retains > 0 || usedByRuntime;
  }

  public void retain() {
    retains++;
    activate();
  }

  public void release() {
    require(retains > 0, Result.INVALID_CONTEXT, "the primary context is not retained");
    retains--;
    if (!isRetained()) {
      reset();
    }
  }

  /** The runtime retains the primary context, and never releases it. */
  public void activateForRuntime() {
    usedByRuntime = true;
    activate();
  }

  void activate() {
    if (!active) {
      limits.putAll(cuda.simulation().firstLimits());
      active = true;
      if (equals(cuda.primary())) {
        cuda.registry().restoreManagedVariables(this);
      }
    }
  }

  /** Frees all that the context has, and forgets its fault. */
  public void reset() {
    if (active) {
      cuda.await(schedule.all());
      cuda.simulation().showOutput();
      List.copyOf(resources).forEach(this::destroy);
      cuda.memory().freeAllOf(this);
    }
    libraries.clear();
    hints.clear();
    systemCalls.clear();
    schedule = new Schedule(this, cuda);
    forgetFault();
    active = false;
    flags = 0;
  }

  /** Returns the handle of something that ends with the context. */
  public long own(Object resource) {
    resources.add(resource);
    return cuda.handles().of(resource);
  }

  public void destroy(Object resource) {
    resources.remove(resource);
    cuda.handles().remove(resource);
    if (resource instanceof LoadedCode code) {
      code.close();
    }
  }

  /** Returns a library's code, which is loaded when it is first needed here. */
  public LoadedCode load(Library library) {
    LoadedCode code = libraries.get(library);
    if (code == null) {
      code = new LoadedCode(cuda, this, library);
      libraries.put(library, code);
      own(code);
    }
    return code;
  }

  /** Unloads code, once the work that may use it is done. */
  public void unload(LoadedCode code) {
    cuda.await(schedule.all());
    cuda.simulation().showOutput();
    libraries.values().remove(code);
    destroy(code);
  }

  void unload(Library library) {
    LoadedCode code = libraries.get(library);
    if (code != null) {
      unload(code);
    }
  }

  /** Does a piece of a stream's work, unless earlier work has faulted. */
  void perform(Runnable work) {
    try {
      if (fault == Result.SUCCESS) {
        work.run();
      }
    } catch (DeviceException | RecordingException e) {
      abandon(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      abandon(Failure.of(e).report().strip());
    }
  }

  /** The call that queued the work may have returned, so this is all that can be done. */
  private void abandon(String message) {
    cuda.reports().tell(message.contains("error: ") ? message : "heddle: error: " + message);
    cuda.reports().failRun(Reports.Verdict.DEFECT);
    fault = Result.LAUNCH_FAILED;
  }

  void run(String module, Kernel kernel, Launch launch, Object[] arguments) {
    limits.forEach(cuda.simulation().device()::setLimit);
    fault = cuda.simulation().run(module, kernel, launch, arguments);
  }

  /** Returns the fault so far, whether the program knows of it or not. */
  public Result fault() {
    return fault;
  }

  /** Waits for work, and then shows its output and its fault. */
  void await(CompletableFuture<?> work) {
    cuda.await(work);
    cuda.simulation().showOutput();
    faultShows = fault != Result.SUCCESS;
    checkHealthy();
  }

  /** Returns the fault that every call now returns. */
  public Result stickyError() {
    return faultShows ? fault : Result.SUCCESS;
  }

  public void checkHealthy() {
    require(!faultShows, fault, "a kernel has faulted");
  }

  /** Lets work go on, which no GPU can. */
  public void forgetFault() {
    fault = Result.SUCCESS;
    faultShows = false;
  }
}
