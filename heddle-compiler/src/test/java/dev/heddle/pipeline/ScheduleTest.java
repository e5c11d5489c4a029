package dev.heddle.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.PassListener;
import dev.heddle.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which passes run, by level, by the kind of input and by request. */
class ScheduleTest {
  private static final String RAW =
      """
      define ptx_kernel void @k(ptr byval(i32) %own, ptr %out) {
        %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
        %small = icmp ult i32 %x, 64
        call void @llvm.assume(i1 %small)
        store i32 %x, ptr %own
        store i32 %x, ptr %out
        ret void
      }
      """;
  private static final String OPTIMIZED = RAW.replace("call", "tail call");
  private static final Options O2 = Options.defaults();

  @Test
  void everyRowOfTheTableIsScheduledAndTimed() {
    assertEquals(new TreeSet<>(Heddle.passes()), new TreeSet<>(passes(RAW, O2.withFastMath(true))));
  }

  @Test
  void eachLevelAddsPassesUpToTwo() {
    for (int level = 0; level < 2; level++) {
      Set<String> lower = Set.copyOf(passes(RAW, O2.withOptimization(level)));
      Set<String> higher = Set.copyOf(passes(RAW, O2.withOptimization(level + 1)));
      assertTrue(higher.containsAll(lower) && !lower.containsAll(higher));
    }
    assertEquals(passes(RAW, O2), passes(RAW, O2.withOptimization(3)));
  }

  @Test
  void theOptionOverridesTheGuess() {
    assertTrue(passes(RAW, O2).contains("rotate-loops"));
    assertFalse(passes(OPTIMIZED, O2).contains("rotate-loops"));
    assertEquals(passes(RAW, O2), passes(OPTIMIZED, O2.withOptimizedInput(false)));
    assertEquals(passes(OPTIMIZED, O2), passes(RAW, O2.withOptimizedInput(true)));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void chosenPassesRunInTheirOrderAndPhase(int level) {
    List<String> chosen =
        List.of("rotate-loops", "inline", "infer-spaces", "vectorize", "simplify");
    List<String> ran = passes(OPTIMIZED, O2.withOptimization(level).withPasses(chosen));
    assertFalse(ran.contains("split-slots") || ran.contains("align-shared-arrays"));
    ran.removeIf(pass -> !chosen.contains(pass) && !pass.equals("lower"));
    assertEquals(
        List.of("rotate-loops", "inline", "infer-spaces", "lower", "vectorize", "simplify"), ran);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nosuch", "", "emit", "lower-calls", "vectorize,inline"})
  void refusesPassesThatCannotRun(String list) {
    assertThrows(IllegalArgumentException.class, () -> O2.withPasses(List.of(list.split(",", -1))));
  }

  private static List<String> passes(String module, Options options) {
    List<String> ran = new ArrayList<>();
    PassListener listener =
        new PassListener() {
          @Override
          public void passFinished(String pass, Duration time) {
            ran.add(pass);
          }
        };
    new Heddle().compile(Source.of("input", module), options, listener);
    return ran;
  }
}
