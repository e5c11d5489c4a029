package dev.heddle.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Another name for a function, or for a place in a variable. */
public final class Alias extends Global {
  private @Nullable Global target;
  private long offset;

  /** An alias whose target is set later, since it may not have been read yet. */
  public Alias(String name, Type addressType) {
    super(name, addressType);
  }

  public Global target() {
    return Objects.requireNonNull(target);
  }

  public long offset() {
    return offset;
  }

  public void setTarget(Global target, long offset) {
    this.target = target;
    this.offset = offset;
  }

  @Override
  public boolean isDeclaration() {
    return false;
  }
}
