package dev.heddle.cli.cuda.api;

import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Pointer;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The options of the driver's compiler. All but its logs and its time only tune machine code.
 *
 * @param values a word for each key, in which some options are also answered
 */
record JitOptions(int count, Pointer keys, Pointer values) {
  // The values of CUjit_option. A log's size has the number after the log's.
  private static final int WALL_TIME = 2;
  private static final int INFO_LOG = 3;
  private static final int ERROR_LOG = 5;
  private static final int GLOBAL_SYMBOL_NAMES = 17;

  /** Runs a compilation, and fills in the logs. */
  <T> T run(Supplier<T> compilation) {
    if (slot(GLOBAL_SYMBOL_NAMES).isPresent()) {
      throw CudaException.lacking("variables that the host supplies to a module");
    }
    long start = System.nanoTime();
    log(INFO_LOG, "");
    try {
      T result = compilation.get();
      log(ERROR_LOG, "");
      float millis = (System.nanoTime() - start) / 1e6f;
      slot(WALL_TIME).ifPresent(out -> out.setInt(Float.floatToRawIntBits(millis)));
      return result;
    } catch (CudaException e) {
      log(ERROR_LOG, String.valueOf(e.getMessage()));
      throw e;
    }
  }

  private void log(int key, String text) {
    Pointer buffer = slot(key).map(slot -> slot.pointerAt(0)).orElse(Pointer.NULL);
    int room = slot(key + 1).map(slot -> slot.intAt(0)).orElse(0);
    if (!buffer.isNull() && room > 0) {
      buffer.setString(text, room);
    }
  }

  private Optional<Pointer> slot(int key) {
    for (long i = 0; i < count; i++) {
      if (keys.intAt(i * Integer.BYTES) == key) {
        return Optional.of(values.plus(i * Long.BYTES));
      }
    }
    return Optional.empty();
  }
}
