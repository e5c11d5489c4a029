package dev.heddle.frontend;

import dev.heddle.ir.Metadata;
import org.jspecify.annotations.Nullable;

/**
 * What a debug record describes: a local value, a constant, or nothing.
 *
 * @param slot the local value's slot in the {@link BodyBuilder}, or -1
 */
public record DebugOperand(int slot, @Nullable Constant constant) {
  /** The variable has no location, or one that Heddle does not follow. */
  public static final DebugOperand NOTHING = new DebugOperand(-1, null);

  /** This address, unless an expression makes another of it. */
  public DebugOperand unlessChangedBy(@Nullable Object expression) {
    return expression instanceof Metadata operations && operations.size() == 0 ? this : NOTHING;
  }
}
