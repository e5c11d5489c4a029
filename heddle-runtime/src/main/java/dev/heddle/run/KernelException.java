package dev.heddle.run;

import java.util.StringJoiner;

/** A kernel faulted or raced. The message has every report, and {@link #result} has their data. */
public final class KernelException extends DeviceException {
  private static final long serialVersionUID = 1;

  private final transient LaunchResult result;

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
