package dev.heddle.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.diag.Sources;
import dev.heddle.expand.Expander;
import dev.heddle.ir.IrModule;
import dev.heddle.print.Printer;
import dev.heddle.target.Gpu;
import dev.heddle.target.Target;
import dev.heddle.testing.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** LLVM accepts what the printer makes of a module. */
class PrintedIrTest {
  @ParameterizedTest
  @ValueSource(strings = {"arithmetic", "memory", "control", "constants", "debug"})
  void sampleKeepsItsFunctions(String name) {
    IrModule module = Modules.read(Modules.sample(name));
    IrModule again = Modules.read(Tools.bitcode(Printer.print(module)), new Sources());
    assertEquals(module.definitions().toString(), again.definitions().toString());
    assertEquals(module.compileUnits().isEmpty(), again.compileUnits().isEmpty());
  }

  @Test
  void highProductIsSpelledOut() {
    IrModule module =
        Modules.read(
            """
            declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
            define {i64, i1} @f(i64 %a, i64 %b) {
              %product = call {i64, i1} @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
              ret {i64, i1} %product
            }
            """);
    Expander.run(module, module.definitions().getFirst(), Target.of(Gpu.DEFAULT));
    byte[] bitcode = Tools.bitcode(Printer.print(module));
    assertTrue(Printer.print(Modules.read(bitcode, new Sources())).contains("mul i128"));
  }
}
