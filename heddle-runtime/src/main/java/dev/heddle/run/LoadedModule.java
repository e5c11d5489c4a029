package dev.heddle.run;

import java.util.List;
import java.util.Map;

/** A module on a {@link Backend}. Its variables keep their values from one launch to the next. */
public interface LoadedModule extends AutoCloseable {
  /** Returns the kernels and variables that the PTX defines. */
  Declarations declarations();

  /** Returns what a declared kernel's PTX asks of its launches. */
  KernelNeeds needsOf(String kernel);

  /** Returns the generic address of one of the declared variables. */
  long addressOf(String variable);

  /** Returns the value of a pointer to each device function, where the device tells. */
  Map<String, Long> functionAddresses();

  /**
   * Runs a declared kernel to its end. Faults and races are results, and leave memory readable
   * where the device can; a shape that the kernel forbids is a {@code DeviceException}.
   *
   * @param arguments each parameter's bytes, little-endian and of exactly its size
   */
  LaunchResult launch(String kernel, Launch launch, List<byte[]> arguments);

  /** Runs a launch that Heddle 0.1.0 recorded, as this device of that release would have. */
  default LaunchResult launchAsFirstRelease(String kernel, Launch launch, List<byte[]> arguments) {
    return launch(kernel, launch, arguments);
  }

  /** Starts a kernel, and returns what is known by then. A device with no queue runs it at once. */
  default LaunchResult enqueue(String kernel, Launch launch, List<byte[]> arguments) {
    return launch(kernel, launch, arguments);
  }

  /** Frees the code and the variables. */
  @Override
  void close();
}
