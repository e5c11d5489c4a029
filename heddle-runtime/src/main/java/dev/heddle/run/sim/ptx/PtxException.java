package dev.heddle.run.sim.ptx;

import dev.heddle.run.DeviceException;

/** PTX that is not well formed. */
public final class PtxException extends DeviceException {
  private static final long serialVersionUID = 1;

  /** Makes an error at a line of the named text. */
  public PtxException(String file, int line, String message) {
    super(file + ":" + line + ": error: " + message);
  }
}
