package dev.heddle.cli.cuda.model;

import static dev.heddle.cli.cuda.model.CudaException.require;

import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** All that CUDA knows of this process. There is one device, with the number 0. */
public final class Cuda {
  private final Handles handles = new Handles();
  private final Reports reports = new Reports();
  private final Registry registry = new Registry();
  private final Exit exit = new Exit(this);
  private final Set<Context> contexts = new LinkedHashSet<>();
  private final Context primary = newContext();
  private final Map<String, Pointer> strings = new HashMap<>();
  private @Nullable Simulation simulation;
  private boolean initialized;
  private long finishedHostFunctions;

  @SuppressWarnings("ThreadLocalUsage") // a process has one Cuda
  private final ThreadLocal<HostThread> threads = ThreadLocal.withInitial(HostThread::new);

  public Handles handles() {
    return handles;
  }

  public Reports reports() {
    return reports;
  }

  public Registry registry() {
    return registry;
  }

  public Exit exit() {
    return exit;
  }

  public HostThread thread() {
    return threads.get();
  }

  public List<Context> contexts() {
    return List.copyOf(contexts);
  }

  public Context primary() {
    return primary;
  }

  /** Returns the device, which starts when it is first needed. */
  public Simulation simulation() {
    if (simulation == null) {
      simulation = new Simulation(System.getenv().getOrDefault(CudaOptions.VARIABLE, ""), this);
    }
    return simulation;
  }

  public GpuModel gpu() {
    return simulation().gpu();
  }

  public Memory memory() {
    return simulation().memory();
  }

  /** Resets every context, and goes on with a fresh device that has other options. */
  public void configure(String options) {
    Simulation next = new Simulation(options, this);
    contexts().forEach(Context::reset);
    if (simulation != null) {
      simulation.device().close();
    }
    simulation = next;
  }

  /** Does {@code cuInit}, which the runtime does by itself. */
  public void initialize() {
    initialized = true;
  }

  public boolean isInitialized() {
    return initialized;
  }

  public Context newContext() {
    Context context = new Context(this);
    contexts.add(context);
    return context;
  }

  public void destroy(Context context) {
    require(
        !context.equals(primary), Result.INVALID_CONTEXT, "the primary context must be released");
    context.reset();
    contexts.remove(context);
    handles.remove(context);
    thread().contexts.remove(context);
  }

  /** Returns the thread's context, ready for work. Only the runtime falls back on the primary. */
  public Context current(boolean runtime) {
    Deque<Context> stack = thread().contexts;
    if (stack.isEmpty()) {
      require(runtime, Result.INVALID_CONTEXT, "the thread has no current context");
      stack.push(primary);
    }
    Context context = stack.element();
    boolean isPrimary = context.equals(primary);
    if (runtime && isPrimary) {
      primary.activateForRuntime();
    }
    require(
        isPrimary ? primary.isRetained() : contexts.contains(context),
        Result.CONTEXT_IS_DESTROYED,
        "the thread's context has been destroyed");
    context.activate();
    return context;
  }

  /** Returns the variable for a symbol, which for a managed one is the variable's own address. */
  public Allocation variable(long symbol, Context context) {
    return registry
        .variable(symbol, context)
        .or(() ->
            memory().startingAt(symbol, Allocation.Kind.VARIABLE).filter(Allocation::isManaged))
        .orElseThrow(() -> new CudaException(Result.INVALID_SYMBOL, "it is no device variable"));
  }

  /** Unloads a library from every context. */
  public void unload(Library library) {
    contexts().forEach(context -> context.unload(library));
    library.entries().forEach(handles::remove);
    handles.remove(library);
  }

  /** Returns a C string that lasts for ever. */
  public Pointer constant(String text) {
    return strings.computeIfAbsent(
        text, _ -> new Pointer(Arena.global().allocateFrom(text).address()));
  }

  /** Waits for some work, and lets other threads call meanwhile. */
  synchronized void await(CompletableFuture<?> work) {
    while (!work.isDone()) {
      awaitWhileMoving(work, Duration.ZERO);
    }
  }

  /**
   * Does the same, but returns false if for some time no host function has ended. Zero is for ever.
   */
  synchronized boolean awaitWhileMoving(CompletableFuture<?> work, Duration patience) {
    while (!work.isDone()) {
      long before = finishedHostFunctions;
      try {
        wait(patience.toMillis());
      } catch (InterruptedException e) {
        throw new IllegalStateException("nothing interrupts a program's thread", e);
      }
      if (finishedHostFunctions == before) {
        return false;
      }
    }
    return true;
  }

  /** Marks work as done, which runs all that was queued behind it. */
  synchronized void finish(CompletableFuture<Boolean> work) {
    work.complete(true);
    finishedHostFunctions++;
    notifyAll();
  }
}
