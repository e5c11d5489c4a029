package dev.heddle.ir;

import org.jspecify.annotations.Nullable;

/** A place in the user's source. Immutable, and compared by identity. */
public final class DebugLocation {
  private final int line;
  private final int column;
  private final Metadata scope;
  private final @Nullable DebugLocation inlinedAt;

  public DebugLocation(int line, int column, Metadata scope, @Nullable DebugLocation inlinedAt) {
    this.line = line;
    this.column = column;
    this.scope = scope;
    this.inlinedAt = inlinedAt;
  }

  public int line() {
    return line;
  }

  public int column() {
    return column;
  }

  /** The subprogram or lexical block. */
  public Metadata scope() {
    return scope;
  }

  /** The call that was inlined. Each inlined call has its own instance. */
  public @Nullable DebugLocation inlinedAt() {
    return inlinedAt;
  }
}
