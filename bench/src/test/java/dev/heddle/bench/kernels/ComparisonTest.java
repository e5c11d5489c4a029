package dev.heddle.bench.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.bench.kernels.LaunchTable.Scenario;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The comparison notices what it is there to notice. */
class ComparisonTest {
  private static final IrModule MODULE =
      new IrModule("test", Path.of("test.ll"), List.of(), false, Optional.empty());
  private static final String STORES_ONE = "st.global.f32 [%p+4], 1.0;";
  private static final String STORES_NEARLY_ONE = "st.global.f32 [%p+4], 1.001;";

  private final List<String> failures = new ArrayList<>();

  @Test
  void equalResultsAreMeasured() {
    Measurement measured = compare("f32[2]", STORES_ONE + STORES_ONE, STORES_ONE).getFirst();
    assertEquals(List.of(), failures);
    assertEquals(measured.llvm().instructions() + 1, measured.heddle().instructions());
    assertEquals(measured.llvm().accesses() + 1, measured.heddle().accesses());
  }

  @Test
  void aDifferenceIsNamed() {
    assertEquals(List.of(), compare("out=f32[2]", STORES_NEARLY_ONE, STORES_ONE));
    assertEquals(List.of("k: out[1] is 1.001 from Heddle's PTX and 1.0 from LLVM's"), failures);
  }

  @Test
  void aToleranceCoversOnlySmallDifferences() {
    assertEquals(1, compare("tolerance=1e-2 f32[2]", STORES_NEARLY_ONE, STORES_ONE).size());
    assertEquals(0, compare("tolerance=1e-5 f32[2]", STORES_NEARLY_ONE, STORES_ONE).size());
  }

  @Test
  void aLaunchThatChangesNothingFails() {
    compare("f32[2]:1", STORES_ONE, STORES_ONE);
    assertEquals(List.of("k: the launch changes no buffer, so it shows nothing"), failures);
  }

  @Test
  void aFaultFails() {
    assertEquals(List.of(), compare("f32[2]", "st.global.f32 [%p+8], 1.0;", STORES_ONE));
    assertEquals(1, failures.size());
  }

  private List<Measurement> compare(String arguments, String ours, String theirs) {
    Step step = Step.parse(List.of(("k 1 1 " + arguments).split(" ")));
    try (Comparison comparison =
        new Comparison(MODULE, Runner::countingSimulator, kernel(ours), kernel(theirs))) {
      comparison.run(new Scenario(List.of(step)), failures::add);
      return comparison.measurements();
    }
  }

  private static String kernel(String body) {
    return """
    .version 8.0
    .target sm_80
    .address_size 64
    .visible .entry k(.param .u64 p) {
      .reg .b64 %p;
      ld.param.u64 %p, [p];
      cvta.to.global.u64 %p, %p;
      BODY
      ret;
    }
    """
        .replace("BODY", body);
  }
}
