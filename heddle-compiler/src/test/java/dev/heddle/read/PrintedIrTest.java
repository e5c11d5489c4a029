package dev.heddle.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.diag.Sources;
import dev.heddle.expand.Expander;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.print.Printer;
import dev.heddle.target.Gpu;
import dev.heddle.target.Target;
import dev.heddle.testing.Tools;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** LLVM accepts what the printer makes of a module, and that means the same. */
class PrintedIrTest {
  @ParameterizedTest
  @ValueSource(strings = {"arithmetic", "memory", "control", "constants", "debug"})
  void sampleKeepsItsMeaning(String name) {
    IrModule module = Modules.read(Modules.sample(name));
    byte[] printed = Tools.bitcode(Printer.print(module));
    IrModule again = Modules.read(printed, new Sources());
    assertEquals(operations(module), operations(again));
    assertEquals(module.definitions().toString(), again.definitions().toString());
    assertEquals(module.compileUnits().isEmpty(), again.compileUnits().isEmpty());
  }

  /**
   * Each function's instructions with their types and operands' kinds, told without the printer.
   */
  private static List<String> operations(IrModule module) {
    List<String> lines = new ArrayList<>();
    for (Function function : module.definitions()) {
      Body body = function.body();
      for (int block = 0; block < body.blockCount(); block++) {
        for (int value = body.first(block); value != Body.NONE; value = body.next(value)) {
          if (isAssembled(body, value)
              || isTimesOne(body, value)
              || body.op(value) == Op.DEBUG_VALUE) {
            continue;
          }
          lines.add(describe(body, value));
          for (int i = 0; i < body.operandCount(value); i++) {
            lines.add("  " + describe(body, body.operand(value, i)));
          }
        }
      }
    }
    return lines;
  }

  /** LLVM has no instruction that builds a whole aggregate, so one comes back as insertions. */
  private static boolean isAssembled(Body body, int value) {
    return body.op(value) == Op.BUILD || body.op(value) == Op.INSERT;
  }

  /** A size in bytes comes back as a count of elements of one byte. */
  private static boolean isTimesOne(Body body, int value) {
    return body.op(value) == Op.MUL
        && body.isConstant(body.operand(value, 1))
        && body.immediate(body.operand(value, 1)) == 1;
  }

  private static String describe(Body body, int value) {
    if (isAssembled(body, value)) {
      return body.type(value).toString();
    }
    return "%s %s %x %x"
        .formatted(body.op(value), body.type(value), body.flags(value), body.immediate(value));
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
