package dev.heddle.builder;

import java.util.function.Consumer;

/**
 * A finished module. It is immutable, so any number of threads may compile it, for any GPU and with
 * any options, through {@link dev.heddle.Source#of(DeviceModule)}. Only {@link #build} makes one.
 *
 * {@snippet :
 * DeviceModule module = DeviceModule.build("saxpy", m ->
 *     m.kernel("saxpy", I32, F32, PTR, PTR).body(k -> {
 *       Value i = k.globalIndex(Axis.X);
 *       k.ifThen(k.lt(i, k.parameter(0)), () -> {
 *         Ref x = k.element(F32, k.parameter(2), i);
 *         Ref y = k.element(F32, k.parameter(3), i);
 *         k.store(y, k.fma(k.parameter(1), k.load(x), k.load(y)));
 *       });
 *     }));
 * Ptx ptx = heddle.compile(Source.of(module), Options.defaults());
 * }
 */
public interface DeviceModule {
  /**
   * Builds a module from what {@code contents} adds to it. The name labels errors.
   *
   * @throws BuildException if a builder is misused, or a function is left without a body
   */
  static DeviceModule build(String name, Consumer<ModuleBuilder> contents) {
    return new ModuleBuilder(name).build(contents);
  }

  /** Returns the name that diagnostics give this module. */
  String name();

  /** Returns the module as LLVM assembly, which compiles to the same PTX. */
  String toLlvm();
}
