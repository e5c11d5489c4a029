package dev.heddle.ir;

import org.jspecify.annotations.Nullable;

/** Symbols that a linker may take from, such as a module's or libdevice's. */
@FunctionalInterface
public interface Library {
  /** The symbol of that name, or null. */
  @Nullable Global find(String name);
}
