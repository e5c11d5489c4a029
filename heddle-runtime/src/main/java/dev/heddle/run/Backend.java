package dev.heddle.run;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The memory and the modules of one device. The launch API has checked sizes and lifetimes before
 * it calls, and calls from one thread at a time. Every failure is a {@link DeviceException}.
 *
 * <p>Addresses are generic ones, as a kernel sees them; a global address is the same number.
 * Pointers in a recording are told from data by their value, so addresses should be large and not
 * round.
 *
 * <p>This is public only so that Heddle's own devices can implement it, and may change in any
 * release. Programs use {@link Device}.
 */
public interface Backend extends AutoCloseable {
  /** The service through which {@link Device} opens back ends. */
  interface Provider {
    /** Opens a PTX simulator. */
    Backend simulator(SimulatorOptions options);

    /** Opens a simulator of machine code. */
    Backend sass(SimulatorOptions options);

    /** Opens a GPU; without an ordinal, the calling thread's context or else the first GPU. */
    Backend gpu(OptionalInt ordinal);

    /** Does {@link Device#link}. */
    String link(String name, List<String> modules);
  }

  /** Returns the device's name, for people. */
  String name();

  /** Returns the GPU's name for {@code -mcpu}, or nothing if PTX for any GPU runs here. */
  default Optional<String> architecture() {
    return Optional.empty();
  }

  /** Returns a limit's present size in bytes. */
  long limit(Limit limit);

  /** Sets a limit for later launches. */
  void setLimit(Limit limit, long bytes);

  /** Returns zeroed memory, aligned to 256 bytes, that faults and races call {@code name}. */
  long allocate(long bytes, String name);

  /** Makes a native segment that is not empty global memory, at its own address. */
  default void map(MemorySegment host, String name) {
    throw new DeviceException(name() + " cannot map host memory; upload a copy of " + name);
  }

  /** Returns the 128 bytes that the device wants for a tensor map. */
  byte[] encode(TensorMap map);

  /** Frees what {@link #allocate} gave, or lets go of what {@link #map} took. */
  void free(long address);

  /** Copies a heap or native segment into a buffer or a module's variable, constant or not. */
  void write(long address, MemorySegment source);

  /** Fills a heap or native segment from a buffer or a module's variable. */
  void read(long address, MemorySegment target);

  /** Loads PTX that errors call {@code name}. Each load has its own copy of the variables. */
  LoadedModule load(String ptx, String name);

  /** Waits for the launches queued on a stream. A device that queues none has nothing to do. */
  default void synchronize(long stream) {}

  /** Releases the device, after its buffers and modules. */
  @Override
  void close();
}
