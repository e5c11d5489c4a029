package dev.heddle.cli.cuda.model;

import dev.heddle.run.Buffer;

/**
 * Memory that kernels can reach.
 *
 * @param flags those of the call that made it
 * @param id a number that no other allocation has
 */
public record Allocation(Kind kind, Buffer buffer, Context owner, int flags, long id) {
  /** Where it came from. */
  public enum Kind {
    DEVICE,
    /** A variable of a module, which is host memory too if it is managed. */
    VARIABLE,
    MANAGED,
    PINNED,
    /** The program's own memory. */
    REGISTERED
  }

  public long address() {
    return buffer.address();
  }

  public long bytes() {
    return buffer.byteSize();
  }

  public boolean isManaged() {
    return kind == Kind.MANAGED || (kind == Kind.VARIABLE && Libc.isMapped(address(), bytes()));
  }

  public boolean isPinned() {
    return kind == Kind.PINNED || kind == Kind.REGISTERED;
  }

  long end() {
    return address() + bytes();
  }
}
