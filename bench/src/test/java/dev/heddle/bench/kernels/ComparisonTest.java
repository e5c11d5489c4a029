package dev.heddle.bench.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.bench.common.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The comparison notices what it is there to notice. */
class ComparisonTest {
  private static final Workload MODULE = new Workload(Path.of("test.ll"), List.of(), false, false);
  private static final String STORES_ONE = "st.global.f32 [%p+4], 1.0;";
  private static final String STORES_NEARLY_ONE = "st.global.f32 [%p+4], 1.001;";

  private final List<String> failures = new ArrayList<>();
  private final List<String> commands = new ArrayList<>();
  @TempDir Path folder;

  @Test
  void equalResultsAreMeasured() throws IOException {
    Measurement measured = compare("zeros:f32:2", STORES_ONE + STORES_ONE, STORES_ONE).getFirst();
    assertEquals(List.of(), failures);
    assertEquals(measured.llvm().instructions() + 1, measured.heddle().instructions());
    assertEquals(measured.llvm().accesses() + 1, measured.heddle().accesses());
  }

  @Test
  void aDifferenceIsNamed() throws IOException {
    assertEquals(List.of(), compare("out=zeros:f32:2", STORES_NEARLY_ONE, STORES_ONE));
    assertEquals(List.of("k: out[1] is 1.001 from Heddle's PTX and 1.0 from LLVM's"), failures);
  }

  @Test
  void aToleranceCoversOnlySmallDifferences() throws IOException {
    assertEquals(1, compare("--tolerance=1e-2 zeros:f32:2", STORES_NEARLY_ONE, STORES_ONE).size());
    assertEquals(0, compare("--tolerance=1e-5 zeros:f32:2", STORES_NEARLY_ONE, STORES_ONE).size());
  }

  @Test
  void aLaunchThatChangesNothingFails() throws IOException {
    compare("values:f32:1,1", STORES_ONE, STORES_ONE);
    assertEquals(List.of("k: the launch changes no buffer, so it shows nothing"), failures);
  }

  @Test
  void aFaultFails() throws IOException {
    assertEquals(List.of(), compare("zeros:f32:2", "st.global.f32 [%p+8], 1.0;", STORES_ONE));
    assertEquals(1, failures.size());
  }

  @Test
  void aFailureComesWithItsCommand() throws IOException {
    compare("y=zeros:f32:2 --then --grid 2 --block 1 @y", STORES_ONE, STORES_ONE);
    assertEquals(
        List.of(
            "heddle run %s --kernel k --grid 1,1,1 --block 1,1,1 --shared 0 y=zeros:f32:2"
                    .formatted(folder.resolve("ours"))
                + " --then --kernel k --grid 2,1,1 --block 1,1,1 --shared 0 @y"),
        commands);
  }

  private List<Measurement> compare(String arguments, String ours, String theirs)
      throws IOException {
    Scenario scenario = Scenario.parse(List.of(("--grid 1 --block 1 " + arguments).split(" ")));
    try (Comparison comparison =
        new Comparison(
            MODULE,
            Runner::countingSimulator,
            Files.writeString(folder.resolve("ours"), kernel(ours)),
            Files.writeString(folder.resolve("theirs"), kernel(theirs)))) {
      comparison.run(scenario, this::failed);
      return comparison.measurements();
    }
  }

  private void failed(String message) {
    failures.add(message.lines().findFirst().orElseThrow());
    commands.add(message.lines().toList().getLast().strip());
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
