package dev.heddle.run.cuda;

import dev.heddle.run.Fault;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A CUDA context. It is current only for the length of each operation, so any thread may use it,
 * and a host program's own current context stays as it was.
 */
final class Context implements AutoCloseable {
  /** The results that mean a kernel went wrong. Every later call in the context repeats them. */
  private static final Map<Integer, Fault.Kind> FAULTS =
      Map.of(
          700, Fault.Kind.OUT_OF_BOUNDS, // CUDA_ERROR_ILLEGAL_ADDRESS
          702, Fault.Kind.OTHER, // CUDA_ERROR_LAUNCH_TIMEOUT
          710, Fault.Kind.ASSERTION, // CUDA_ERROR_ASSERT
          714, Fault.Kind.OTHER, // CUDA_ERROR_HARDWARE_STACK_ERROR
          715, Fault.Kind.OTHER, // CUDA_ERROR_ILLEGAL_INSTRUCTION
          716, Fault.Kind.MISALIGNED, // CUDA_ERROR_MISALIGNED_ADDRESS
          717, Fault.Kind.OUT_OF_BOUNDS, // CUDA_ERROR_INVALID_ADDRESS_SPACE
          718, Fault.Kind.OTHER, // CUDA_ERROR_INVALID_PC
          719, Fault.Kind.OTHER, // CUDA_ERROR_LAUNCH_FAILED
          721, Fault.Kind.OTHER); // CUDA_ERROR_TENSOR_MEMORY_LEAK

  private final Driver driver;
  private final long handle;
  private final long device;
  private final boolean retained;

  /** Takes the primary context of the given GPU; with none given, a current context comes first. */
  Context(Driver driver, OptionalInt ordinal) {
    this.driver = driver;
    driver.call(DriverFunction.INIT, 0);
    long current = ordinal.isPresent() ? 0 : driver.get(DriverFunction.CONTEXT_GET_CURRENT);
    retained = current == 0;
    device =
        retained
            ? driver.get(DriverFunction.DEVICE_GET, ordinal.orElse(0))
            : driver.get(DriverFunction.CONTEXT_GET_DEVICE);
    handle = retained ? driver.get(DriverFunction.PRIMARY_CONTEXT_RETAIN, device) : current;
  }

  long device() {
    return device;
  }

  /** Runs {@code work} with this context current, and an arena for the driver's arguments. */
  <T> T compute(Function<Arena, T> work) {
    try (Arena arena = Arena.ofConfined()) {
      driver.call(DriverFunction.CONTEXT_PUSH, handle);
      try {
        return work.apply(arena);
      } finally {
        driver.status(DriverFunction.CONTEXT_POP, arena.allocate(ValueLayout.ADDRESS).address());
      }
    }
  }

  void run(Consumer<Arena> work) {
    compute(arena -> {
      work.accept(arena);
      return true;
    });
  }

  /** Frees something. That fails after a fault, which has been reported already. */
  void release(DriverFunction function, long resource) {
    checkUnlessFaulted(function, compute(_ -> driver.status(function, resource)));
  }

  /** Waits for a stream, and returns the fault of a kernel on it. */
  Optional<Fault> await(long stream) {
    int status = compute(_ -> driver.status(DriverFunction.STREAM_SYNCHRONIZE, stream));
    driver.flushOutput();
    Fault.Kind kind = FAULTS.get(status);
    if (kind == null) {
      driver.check(DriverFunction.STREAM_SYNCHRONIZE, status);
      return Optional.empty();
    }
    return Optional.of(
        new Fault(kind, driver.describe(status), Optional.empty(), Optional.empty()));
  }

  @Override
  public void close() {
    if (retained) {
      DriverFunction release = DriverFunction.PRIMARY_CONTEXT_RELEASE;
      checkUnlessFaulted(release, driver.status(release, device));
    }
  }

  /** Checks a result, but leaves a kernel's fault for {@link #await} to report. */
  void checkUnlessFaulted(DriverFunction function, int status) {
    if (!FAULTS.containsKey(status)) {
      driver.check(function, status);
    }
  }
}
