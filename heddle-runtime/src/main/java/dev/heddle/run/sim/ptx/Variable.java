package dev.heddle.run.sim.ptx;

import org.jspecify.annotations.Nullable;

/** A declared register, parameter or variable. Two declarations are never equal. */
public final class Variable {
  /**
   * What a declaration says before it gives names.
   *
   * @param vector how many values of the type make one element
   */
  record Form(
      Space space,
      Type type,
      int vector,
      int alignment,
      boolean pointer,
      boolean external,
      boolean managed) {}

  private final String name;
  private final Form form;
  private final long size;
  private final boolean array;
  private final @Nullable Initializer initializer;
  private final int line;

  Variable(
      String name,
      Form form,
      long size,
      boolean array,
      @Nullable Initializer initializer,
      int line) {
    this.name = name;
    this.form = form;
    this.size = size;
    this.array = array;
    this.initializer = initializer;
    this.line = line;
  }

  /** Returns one of the variables that {@code name<count>} declares. */
  Variable renamed(String member) {
    return new Variable(member, form, size, array, initializer, line);
  }

  public String name() {
    return name;
  }

  public Space space() {
    return form.space();
  }

  public Type type() {
    return form.type();
  }

  /** Returns 1, or the length of a vector type. */
  public int vector() {
    return form.vector();
  }

  /** Returns the size in bytes, which is 0 for an array of unknown length. */
  public long size() {
    return size;
  }

  public int alignment() {
    return form.alignment();
  }

  public boolean isArray() {
    return array;
  }

  /** Returns whether a parameter has the {@code .ptr} attribute. */
  public boolean isPointer() {
    return form.pointer();
  }

  /** Returns whether the host program reads and writes the variable in place. */
  public boolean isManaged() {
    return form.managed();
  }

  public boolean isExternal() {
    return form.external();
  }

  public @Nullable Initializer initializer() {
    return initializer;
  }

  public int line() {
    return line;
  }
}
