package dev.heddle.run;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** A kernel faulted or raced. The message has every report, and {@link #result} has their data. */
public final class KernelException extends DeviceException {
  private static final long serialVersionUID = 1;

  private final transient LaunchResult result;

  /**
   * Reports a fault that a GPU tells of after its launch has returned, without naming the kernel.
   */
  public KernelException(Fault fault) {
    super("a queued kernel faulted: " + fault);
    result = new LaunchResult(Duration.ZERO, Optional.of(fault), List.of(), Optional.empty());
  }

  KernelException(String kernel, LaunchResult result) {
    super(describe(kernel, result));
    this.result = result;
  }

  /** Returns the fault, the races, and the statistics up to the kernel's end. */
  public LaunchResult result() {
    return result;
  }

  private static String describe(String kernel, LaunchResult result) {
    StringJoiner reports = new StringJoiner("\n");
    result.fault().ifPresent(fault -> reports.add("kernel " + kernel + ": " + fault));
    result.races().forEach(race -> reports.add("kernel " + kernel + ": " + race));
    return reports.toString();
  }
}
