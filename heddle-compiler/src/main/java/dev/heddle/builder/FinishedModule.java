package dev.heddle.builder;

import dev.heddle.builder.internal.BuiltModule;
import dev.heddle.ir.IrModule;

/** The public face of a {@link BuiltModule}. */
final class FinishedModule extends BuiltModule implements DeviceModule {
  FinishedModule(String name, IrModule original) {
    super(name, original);
  }
}
