package dev.heddle.ir;

import java.util.Locale;

/** The steps of a compilation, as {@code --print-after} and {@code --time-passes} name them. */
public enum Pass {
  READ,
  VERIFY,
  EXPAND,
  LINK,
  CLEAN_CONTROL_FLOW,
  INLINE,
  PROMOTE_ALLOCAS,
  SIMPLIFY,
  DEAD_CODE,
  INFER_ADDRESS_SPACES,
  LOWER,
  EMIT;

  /** The name on the command line, such as {@code dead-code}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
