package dev.heddle.tests.debug;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Options;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.testing.Tools;
import dev.heddle.tests.Kernels;
import dev.heddle.tests.debug.Debugger.Cell;
import dev.heddle.tests.debug.Debugger.Sight;
import dev.heddle.tests.debug.Debugger.Stop;
import java.io.OutputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * In optimised code, a debugger sees a variable's true value or none. The truth is what it sees at
 * the same stop of the unoptimised program, where every variable is in a stack slot.
 */
class VariableLocationsTest {
  private record Lie(int stop, Cell cell, byte shown, byte truth) {}

  @Property(tries = 50, seed = "1", shrinking = ShrinkingMode.OFF)
  void rawInputShowsNoWrongValue(@ForAll long seed) {
    ProbedProgram program = new ProbedProgram(seed);
    List<Stop> stops = debug(program.text(), 3);
    assertTrue(stops.stream().anyMatch(stop -> !stop.sights().isEmpty()), "nothing is visible");
    assertEquals(Set.of(), lies(stops, debug(program.reference(), 0)));
  }

  /** What is wrong without our optimiser too is LLVM's doing. */
  @ParameterizedTest
  @ValueSource(strings = {"sroa", "default<O1>", "default<O3>"})
  void optimisedInputGainsNoWrongValue(String passes) {
    for (int seed = 0; seed < 3; seed++) {
      ProbedProgram program = new ProbedProgram(seed);
      byte[] raw = program.text().getBytes(UTF_8);
      String ir = new String(Tools.run(raw, Tools.llvm("opt"), "-S", "-passes=" + passes), UTF_8);
      List<Stop> truth = debug(program.reference(), 0);
      Set<Lie> lies = lies(debug(ir, 3), truth);
      lies.removeAll(lies(debug(ir, 0), truth));
      assertEquals(Set.of(), lies, "seed " + seed);
    }
  }

  private static List<Stop> debug(String ir, int level) {
    String ptx = Kernels.compile(ir, Options.defaults().withOptimization(level));
    return new Debugger(ptx)
        .run("main", SimulatorOptions.defaults().withOutput(OutputStream.nullOutputStream()));
  }

  /** Memory is left out, since it lags where a store was removed or joined with a later one. */
  private static Set<Lie> lies(List<Stop> stops, List<Stop> truths) {
    Set<Lie> lies = new LinkedHashSet<>();
    for (int i = 0; i < Math.min(stops.size(), truths.size()); i++) {
      for (Map.Entry<Cell, Sight> seen : stops.get(i).sights().entrySet()) {
        Sight truth = truths.get(i).sights().get(seen.getKey());
        Sight shown = seen.getValue();
        if (truth != null
            && truth.value() != ProbedProgram.UNASSIGNED
            && !shown.inMemory()
            && shown.value() != truth.value()) {
          lies.add(new Lie(i, seen.getKey(), shown.value(), truth.value()));
        }
      }
    }
    return lies;
  }
}
