package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Source;
import dev.heddle.run.Device;
import dev.heddle.run.KernelException;
import dev.heddle.run.Launch;
import dev.heddle.run.PtxModule;
import dev.heddle.run.SimulatorOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the compiler's lowering of atomics against the race checker: it synchronises enough, and
 * nothing in it can be left out. Each program leaves the number of threads in {@code total}.
 */
final class CompiledRacesTest {
  private static final int SEEDS = 5;
  private static final Launch LAUNCH = Launch.of(4, 32);
  private static final Pattern SYNCHRONISATION =
      Pattern.compile("(fence|membar)\\.[^;]*;|\\.(acquire|release|acq_rel)\\b");

  static List<Arguments> programs() {
    List<Arguments> programs = new ArrayList<>();
    for (String program : List.of("lock", "byte-lock", "message", "last-block", "neighbours")) {
      for (String gpu : List.of("sm_52", "sm_60", "sm_75", "sm_90")) {
        programs.add(Arguments.of(program, gpu, 0));
        programs.add(Arguments.of(program, gpu, 3));
      }
    }
    return programs;
  }

  @ParameterizedTest
  @MethodSource("programs")
  void noScheduleFindsARace(String program, String gpu, int level) throws IOException {
    String ptx = compile(program, gpu, level);
    for (int seed = 0; seed < SEEDS; seed++) {
      assertEquals(128, total(ptx, seed));
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void withoutAnyOneFenceThereIsARace(String program, String gpu, int level) throws IOException {
    String ptx = compile(program, gpu, level);
    List<MatchResult> fences = SYNCHRONISATION.matcher(ptx).results().toList();
    assertEquals(program.equals("neighbours"), fences.isEmpty());
    for (MatchResult fence : fences) {
      String weaker = fence.group(1) != null ? "" : ".relaxed";
      String weakened = ptx.substring(0, fence.start()) + weaker + ptx.substring(fence.end());
      KernelException failure =
          assertThrows(KernelException.class, () -> total(weakened, 0), weakened);
      assertTrue(failure.result().fault().isEmpty(), failure.getMessage());
      assertFalse(failure.result().races().isEmpty());
    }
  }

  private static String compile(String program, String gpu, int level) throws IOException {
    try (InputStream text =
        CompiledRacesTest.class.getResourceAsStream("/races/" + program + ".ll")) {
      Options options = Options.defaults().withGpu(gpu).withOptimization(level);
      return new Heddle().compile(Source.of(program, text.readAllBytes()), options).text();
    }
  }

  private static int total(String ptx, int seed) {
    SimulatorOptions options = SimulatorOptions.defaults().withCheckRaces(true).withSchedule(seed);
    try (Device device = Device.simulator(options);
        PtxModule module = device.load(ptx)) {
      module.kernel("test").launch(LAUNCH);
      return module.variable("total").toIntArray()[0];
    }
  }
}
