package dev.heddle.opt;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.analysis.Verifier;
import dev.heddle.diag.Sources;
import dev.heddle.ir.Body;
import dev.heddle.opt.scalar.DeadCode;
import dev.heddle.opt.scalar.Divisions;
import dev.heddle.opt.scalar.Simplify;
import dev.heddle.opt.scalar.SplitOffsets;
import dev.heddle.print.Printer;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class ScalarPassesTest {
  @Property(seed = "1", tries = 10000, shrinking = ShrinkingMode.OFF)
  void simplifyingKeepsEveryResult(@ForAll long seed) {
    assertKeepsResults(
        seed,
        body -> {
          Simplify.run(body);
          DeadCode.run(body);
          Simplify.run(body);
        });
  }

  @Property(seed = "2", tries = 3000, shrinking = ShrinkingMode.OFF)
  void cheaperDivisionsKeepEveryResult(@ForAll long seed) {
    assertKeepsResults(seed, Divisions::run);
  }

  @Property(seed = "3", tries = 3000, shrinking = ShrinkingMode.OFF)
  void splittingOffsetsKeepsEveryAddress(@ForAll long seed) {
    assertKeepsResults(
        seed,
        body -> {
          Simplify.run(body);
          SplitOffsets.run(body);
        });
  }

  private static void assertKeepsResults(long seed, Consumer<Body> passes) {
    Expressions expressions = new Expressions(seed);
    List<Long> before = expressions.run();
    passes.accept(expressions.body);
    Verifier.verify(expressions.body, new Sources());
    assertEquals(
        before, expressions.run(), () -> text(new Expressions(seed).body) + text(expressions.body));
  }

  private static String text(Body body) {
    body.function().setBody(body);
    return Printer.print(body.function());
  }
}
