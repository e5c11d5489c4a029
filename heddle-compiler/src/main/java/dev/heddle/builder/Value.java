package dev.heddle.builder;

import dev.heddle.frontend.Constant;
import dev.heddle.ir.Body;
import dev.heddle.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Something that code can compute with. The result of an instruction is valid in its own function,
 * wherever that instruction is sure to have run. The address of a function or module variable is
 * valid throughout its module, and a {@linkplain DataType#constant(long) constant} everywhere.
 */
public final class Value {
  final Type type;

  /** The function that computes it, or null for a constant. */
  final @Nullable OpenBody code;

  final int id;
  final @Nullable Constant constant;

  /** The module whose symbol a constant is the address of. */
  final @Nullable ModuleBuilder module;

  Value(OpenBody code, int id, Type type) {
    this.type = type;
    this.code = code;
    this.id = id;
    constant = null;
    module = null;
  }

  Value(Constant constant, @Nullable ModuleBuilder module) {
    this.constant = constant;
    this.module = module;
    type = constant.type();
    code = null;
    id = Body.NONE;
  }

  /** Returns its type. */
  public DataType type() {
    return new DataType(type);
  }

  /** Returns a description for messages. */
  @Override
  public String toString() {
    return (code == null ? "a constant of type " : "a value of type ") + type;
  }

  boolean isFloat() {
    return type.lane().isFloat();
  }
}
