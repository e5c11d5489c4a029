package dev.heddle.run;

/** A device cannot do what was asked: there is no driver, the PTX is bad, memory has run out. */
public class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes an exception whose message names the place and the cause, for a user to read. */
  public DeviceException(String message) {
    super(message);
  }

  /** Makes an exception that also keeps its cause. */
  public DeviceException(String message, Throwable cause) {
    super(message, cause);
  }
}
