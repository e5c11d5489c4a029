package dev.heddle.run.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A CUDA context. It is current only for the length of each operation, so any thread may use it,
 * and a host program's own current context stays as it was.
 */
final class Context implements AutoCloseable {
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

  /** Waits for a stream, and for what its kernels print. */
  void await(long stream) {
    try {
      run(_ -> driver.call(DriverFunction.STREAM_SYNCHRONIZE, stream));
    } finally {
      driver.flushOutput();
    }
  }

  @Override
  public void close() {
    if (retained) {
      DriverFunction release = DriverFunction.PRIMARY_CONTEXT_RELEASE;
      checkUnlessFaulted(release, driver.status(release, device));
    }
  }

  private void checkUnlessFaulted(DriverFunction function, int status) {
    if (!Driver.isFault(status)) {
      driver.check(function, status);
    }
  }
}
