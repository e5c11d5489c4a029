package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.ptx.Statement;

/**
 * What an instruction does to memory, apart from the address.
 *
 * @param bytes how many bytes each thread touches
 * @param skipped one bit for each of those bytes that is in an unused element of a vector, or that
 *     a pragma calls unused
 */
public record Site(
    Statement statement,
    Operation operation,
    int bytes,
    Ordering ordering,
    Scope scope,
    Role role,
    int skipped) {
  /** Makes a site that skips no bytes. */
  public Site(
      Statement statement,
      Operation operation,
      int bytes,
      Ordering ordering,
      Scope scope,
      Role role) {
    this(statement, operation, bytes, ordering, scope, role, 0);
  }

  /** The direction of an access. */
  public enum Operation {
    LOAD,
    STORE,
    ATOMIC,
    /** An atomic that returns nothing, and so cannot acquire. */
    REDUCTION
  }

  /** Accesses that have rules of their own. */
  public enum Role {
    ORDINARY,
    /** {@code ld.global.nc}, whose bytes the launch must not write. */
    NON_COHERENT,
    /** The load that starts a compare-and-swap loop. A wrong value only costs one more turn. */
    GUESS,
    /** A 32-bit {@code cas}, {@code and}, {@code or} or {@code xor}: perhaps a sub-word atomic. */
    MASKABLE,
    /** One side of a {@code cp.async}, which lasts until it is waited for. */
    ASYNCHRONOUS,
    /**
     * The same for a bulk copy or a tensor core, which see other writes only after a proxy fence.
     */
    ASYNCHRONOUS_PROXY;

    public boolean isAsynchronous() {
      return this == ASYNCHRONOUS || this == ASYNCHRONOUS_PROXY;
    }
  }

  /** Returns one bit for each of the first 32 bytes that a thread reads or writes. */
  public int touched() {
    return (int) ((1L << Math.min(bytes, Integer.SIZE)) - 1) & ~skipped;
  }

  public boolean writes() {
    return operation != Operation.LOAD;
  }
}
