package dev.heddle.run;

import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * The CPU simulator or a GPU: where buffers live and kernels run.
 *
 * {@snippet :
 * try (Device device = Device.simulator()) {
 *   Buffer x = device.upload(new float[] {1, 2, 3});
 *   Buffer y = device.upload(new float[] {10, 20, 30});
 *   device.load(ptx).kernel("saxpy").launch(Launch.of(1, 32), 3, 2f, x, y);
 *   float[] result = y.toFloatArray();
 * }
 * }
 *
 * <p>Closing a device closes its buffers and modules. Any thread may use them; calls take turns.
 * Misuse throws {@link IllegalArgumentException} or {@link IllegalStateException}, and what the
 * device cannot do throws {@link DeviceException}.
 */
public final class Device implements AutoCloseable {
  private static final Backend.Provider BACKENDS =
      ServiceLoader.load(Backend.Provider.class, Device.class.getClassLoader())
          .findFirst()
          .orElseThrow(() -> new DeviceException("heddle-runtime has lost its META-INF/services"));

  private final Backend backend;
  private final long schedule;
  private final boolean weakMemory;
  private final Set<Buffer> buffers = new LinkedHashSet<>();
  private final Set<PtxModule> modules = new LinkedHashSet<>();
  private long unnamedBuffers;
  private boolean closed;

  Device(Backend backend, long schedule) {
    this(backend, schedule, false);
  }

  private Device(Backend backend, long schedule, boolean weakMemory) {
    this.weakMemory = weakMemory;
    this.backend = backend;
    this.schedule = schedule;
  }

  /** Opens a simulator with the default options. */
  public static Device simulator() {
    return simulator(SimulatorOptions.defaults());
  }

  /** Opens a simulator, which shares nothing with any other. */
  public static Device simulator(SimulatorOptions options) {
    return new Device(BACKENDS.simulator(options), options.schedule(), options.weakMemory());
  }

  /** Opens a simulator of machine code with the default options. */
  public static Device sass() {
    return sass(SimulatorOptions.defaults());
  }

  /**
   * Opens a simulator that has ptxas assemble each module for sm_80, and runs that machine code. It
   * needs the CUDA toolkit's ptxas and nvdisasm, and has neither the race checker nor weak memory.
   */
  public static Device sass(SimulatorOptions options) {
    return new Device(BACKENDS.sass(options), options.schedule());
  }

  /** Opens the calling thread's current CUDA context, or else the first GPU's primary context. */
  public static Device gpu() {
    return new Device(BACKENDS.gpu(OptionalInt.empty()), 0);
  }

  /** Opens the primary context of a GPU, counted from 0 as the driver does. */
  public static Device gpu(int ordinal) {
    return new Device(BACKENDS.gpu(OptionalInt.of(ordinal)), 0);
  }

  /**
   * Joins separately compiled PTX modules into one, which errors call {@code name}. It keeps their
   * line numbers, and no other debug information.
   */
  public static String link(String name, List<String> modules) {
    if (modules.isEmpty()) {
      throw new IllegalArgumentException("there is no module to link");
    }
    return BACKENDS.link(name, modules);
  }

  /** Returns the device's name, for people. */
  public synchronized String name() {
    return backend().name();
  }

  /** Returns the GPU to compile for, such as {@code sm_90}; the simulator runs PTX for any. */
  public synchronized Optional<String> architecture() {
    return backend().architecture();
  }

  /** Returns the present size of the stack or the heap, in bytes. */
  public synchronized long limit(Limit limit) {
    return backend().limit(limit);
  }

  /**
   * Sets the size of the stack or the heap, as {@code cuCtxSetLimit} does. A GPU refuses to change
   * the heap once a kernel has used it.
   */
  public synchronized void setLimit(Limit limit, long bytes) {
    if (bytes < 0 || bytes > limit.maxBytes()) {
      throw new IllegalArgumentException(
          "the " + limit + " can have from 0 to " + limit.maxBytes() + " bytes, not " + bytes);
    }
    backend().setLimit(limit, bytes);
  }

  /** Loads a module from its PTX text. */
  public PtxModule load(String ptx) {
    return load("module.ptx", ptx);
  }

  /** Loads a module that errors call {@code name}. */
  public synchronized PtxModule load(String name, String ptx) {
    PtxModule module = new PtxModule(this, name, ptx, backend().load(ptx, name));
    modules.add(module);
    return module;
  }

  /** Allocates {@code count} zeroed elements. */
  public Buffer allocate(ElementType type, long count) {
    return allocate(nextName(), type, count);
  }

  /**
   * Allocates {@code count} zeroed elements that faults, races and recordings call {@code name}.
   */
  public synchronized Buffer allocate(String name, ElementType type, long count) {
    long bytes = sizeOf(type, count);
    return adopt(new Buffer(this, name, type, backend().allocate(bytes, name), bytes, true));
  }

  /** Allocates a copy of {@code contents}, which holds whole elements. */
  public Buffer upload(String name, ElementType type, MemorySegment contents) {
    checkWholeElements(type, contents);
    Buffer buffer = allocate(name, type, contents.byteSize() / type.bytes());
    buffer.write(contents);
    return buffer;
  }

  /** Allocates a copy of an array. */
  public Buffer upload(byte[] values) {
    return upload(nextName(), ElementType.I8, MemorySegment.ofArray(values));
  }

  /** Allocates a copy of an array. */
  public Buffer upload(short[] values) {
    return upload(nextName(), ElementType.I16, MemorySegment.ofArray(values));
  }

  /** Allocates a copy of an array. */
  public Buffer upload(int[] values) {
    return upload(nextName(), ElementType.I32, MemorySegment.ofArray(values));
  }

  /** Allocates a copy of an array. */
  public Buffer upload(long[] values) {
    return upload(nextName(), ElementType.I64, MemorySegment.ofArray(values));
  }

  /** Allocates a copy of an array. */
  public Buffer upload(float[] values) {
    return upload(nextName(), ElementType.F32, MemorySegment.ofArray(values));
  }

  /** Allocates a copy of an array. */
  public Buffer upload(double[] values) {
    return upload(nextName(), ElementType.F64, MemorySegment.ofArray(values));
  }

  /**
   * Returns a buffer for device memory that the host program allocated itself, and goes on owning:
   * closing the buffer does not free it.
   */
  public synchronized Buffer wrap(String name, ElementType type, long address, long count) {
    checkOpen();
    long bytes = sizeOf(type, count);
    if (address < 0 || bytes > Long.MAX_VALUE - address) {
      throw new IllegalArgumentException(
          "no device has " + bytes + " bytes at 0x" + Long.toHexString(address));
    }
    return adopt(new Buffer(this, name, type, address, bytes, false));
  }

  /**
   * Returns a buffer that is the caller's own native memory, at its own address: kernels work on it
   * in place, and pointers into it need no translation. The segment must stay alive until the
   * buffer is closed, which does not free it.
   *
   * @throws DeviceException if it overlaps another buffer, or this device is a GPU
   */
  public synchronized Buffer map(String name, ElementType type, MemorySegment memory) {
    if (!memory.isNative()) {
      throw new IllegalArgumentException(name + " is on Java's heap, where it has no address");
    }
    checkWholeElements(type, memory);
    long bytes = memory.byteSize();
    if (bytes == 0) {
      return wrap(name, type, memory.address(), 0);
    }
    backend().map(memory, name);
    return adopt(new Buffer(this, name, type, memory.address(), bytes, true));
  }

  /** Returns a tensor map's 128 bytes, for a struct or a buffer; a kernel also takes the map. */
  public synchronized byte[] encode(TensorMap map) {
    return backend().encode(map);
  }

  /** Waits for what {@link Kernel#enqueue} put on a {@code CUstream}; 0 is the default stream. */
  public synchronized void synchronize(long stream) {
    backend().synchronize(stream);
  }

  /** Closes the device with its buffers and modules. A context of the host program stays. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    try {
      List.copyOf(modules).forEach(PtxModule::close);
      List.copyOf(buffers).forEach(Buffer::close);
    } finally {
      closed = true;
      backend.close();
    }
  }

  // The rest is for this device's buffers, modules and kernels, which hold its lock.

  Backend backend() {
    checkOpen();
    return backend;
  }

  boolean hasWeakMemory() {
    return weakMemory;
  }

  long schedule() {
    return schedule;
  }

  Set<Buffer> buffers() {
    return buffers;
  }

  Buffer adopt(Buffer buffer) {
    buffers.add(buffer);
    return buffer;
  }

  /** Returns whether the module was still open. */
  boolean forget(PtxModule module) {
    return modules.remove(module);
  }

  boolean holds(PtxModule module) {
    return modules.contains(module);
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the device is closed");
    }
  }

  private synchronized String nextName() {
    return "buffer" + unnamedBuffers++;
  }

  private static void checkWholeElements(ElementType type, MemorySegment contents) {
    if (contents.byteSize() % type.bytes() != 0) {
      throw new IllegalArgumentException(
          contents.byteSize() + " bytes are not a whole number of " + type + " elements");
    }
  }

  private static long sizeOf(ElementType type, long count) {
    if (count < 0 || count > Long.MAX_VALUE / type.bytes()) {
      throw new IllegalArgumentException("a buffer cannot have " + count + " elements");
    }
    return count * type.bytes();
  }
}
