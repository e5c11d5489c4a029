package dev.heddle.builder;

import dev.heddle.ir.Function;

/** A function of a module, which {@link CallBuilder#call} can call unless it is a kernel. */
public sealed class Callee permits FunctionBuilder {
  final ModuleBuilder module;
  final Function function;

  Callee(ModuleBuilder module, Function function) {
    this.module = module;
    this.function = function;
  }

  /** Returns a pointer to the function, for {@link CallBuilder#callIndirect}. */
  public final Value address() {
    return module.address(function);
  }
}
