package dev.heddle;

import java.util.List;

/**
 * An entry point of a compiled module.
 *
 * @param name the name in the PTX, by which a launch finds the kernel
 * @param parameters what a launch must pass, in order
 */
public record Kernel(String name, List<Parameter> parameters) {
  /** Makes a kernel with its own copy of the parameters. */
  public Kernel {
    parameters = List.copyOf(parameters);
  }

  /**
   * One parameter of a kernel.
   *
   * @param kind what the parameter holds
   * @param size its size in bytes
   * @param alignment its alignment in bytes
   */
  public record Parameter(Kind kind, int size, int alignment) {}

  /** What a parameter holds. */
  public enum Kind {
    /** An integer. */
    INTEGER,
    /** A floating-point number. */
    FLOAT,
    /** An address. */
    POINTER,
    /** A struct, an array or a vector, passed by value. */
    AGGREGATE
  }
}
