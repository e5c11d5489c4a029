package dev.heddle.target;

import org.jspecify.annotations.Nullable;

/** The threads that an atomic operation synchronises with, from narrowest to widest. */
public enum Scope {
  THREAD("singlethread"),
  BLOCK("block"),
  CLUSTER("cluster"),
  DEVICE("device"),
  SYSTEM("");

  private final String syncScope;

  Scope(String syncScope) {
    this.syncScope = syncScope;
  }

  /** The scope that IR writes as {@code syncscope("name")}, or null if NVPTX has none. */
  public static @Nullable Scope named(String name) {
    for (Scope scope : values()) {
      if (scope.syncScope.equals(name)) {
        return scope;
      }
    }
    return null;
  }

  public String syncScope() {
    return syncScope;
  }
}
