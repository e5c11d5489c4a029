package dev.heddle.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A kernel of a {@link PtxModule}. Each argument must have exactly its parameter's size and kind:
 *
 * <ul>
 *   <li>for a pointer, a {@link Buffer}, or a device address as a {@code long};
 *   <li>for an integer, a {@code boolean}, {@code byte}, {@code short}, {@code int} or {@code
 *       long};
 *   <li>for a float, a {@code float}, a {@code double}, or a half's bits as a {@code short};
 *   <li>for a struct or vector by value, its bytes as a {@code MemorySegment} or {@code byte[]};
 *   <li>for a {@code CUtensorMap} by value, a {@link TensorMap}.
 * </ul>
 */
public final class Kernel {
  private final Device device;
  private final PtxModule module;
  private final String name;
  private final List<Parameter> parameters;

  Kernel(Device device, PtxModule module, String name, List<Parameter> parameters) {
    this.device = device;
    this.module = module;
    this.name = name;
    this.parameters = List.copyOf(parameters);
  }

  /** Returns the kernel's name in the PTX. */
  public String name() {
    return name;
  }

  /** Returns the kernel's name as C++ spells it, or else its name in the PTX. */
  public String sourceName() {
    return Demangler.demangle(name);
  }

  /** Returns what the kernel's PTX asks of its launches. */
  public KernelNeeds needs() {
    synchronized (device) {
      return module.needsOf(name);
    }
  }

  /** Returns the parameters, in order. */
  public List<Parameter> parameters() {
    return parameters;
  }

  /**
   * Runs the kernel and waits for it.
   *
   * @throws KernelException if it faults or races
   */
  public LaunchResult launch(Launch launch, Object... arguments) {
    synchronized (device) {
      List<byte[]> encoded = encode(arguments);
      return checked(module.forLaunch().launch(name, launch, encoded));
    }
  }

  /**
   * Starts the kernel on the launch's stream. On a GPU this returns at once, and {@link
   * Device#synchronize} reports a fault; the simulator runs the kernel here, as {@link #launch}.
   */
  public void enqueue(Launch launch, Object... arguments) {
    synchronized (device) {
      List<byte[]> encoded = encode(arguments);
      checked(module.forLaunch().enqueue(name, launch, encoded));
    }
  }

  /**
   * Runs the kernel as {@link #launch} does, and saves a {@link Recording} of it in a new or empty
   * folder. The recording is complete even if the kernel faults or races.
   *
   * @throws RecordingException if the folder is in use or cannot be written
   */
  public LaunchResult record(Path folder, Launch launch, Object... arguments) {
    synchronized (device) {
      RecordedCall call = new RecordedCall(name, launch, encode(arguments));
      List<RecordedRegion> buffers = new ArrayList<>();
      for (Buffer buffer : device.buffers()) {
        buffers.add(
            new RecordedRegion(buffer.name(), buffer.type(), buffer.address(), buffer.byteSize()));
      }
      return checked(Recorder.record(folder, module.forRecording(), call, buffers));
    }
  }

  /** Returns the kernel's signature, such as {@code scale(f32, ptr)}. */
  @Override
  public String toString() {
    return name + "(" + String.join(", ", parameters.stream().map(Object::toString).toList()) + ")";
  }

  private List<byte[]> encode(Object[] arguments) {
    if (arguments.length != parameters.size()) {
      throw new IllegalArgumentException(
          this + " takes " + parameters.size() + " arguments, not " + arguments.length);
    }
    List<byte[]> encoded = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      Argument argument = Argument.of(arguments[i], device);
      if (!argument.fits(parameters.get(i))) {
        throw new IllegalArgumentException(
            "argument %d of %s must be %s, not %s"
                .formatted(i, this, parameters.get(i), argument.description()));
      }
      encoded.add(argument.bytes());
    }
    return encoded;
  }

  private LaunchResult checked(LaunchResult result) {
    if (!result.succeeded()) {
      throw new KernelException(name, result);
    }
    return result;
  }
}
