package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Dim3;
import dev.heddle.run.Launch;
import dev.heddle.run.SimulatorOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the compiler's lowering of atomics against weak memory. */
final class CompiledLitmusTest {
  private static final int COPIES = 150;
  private static final int SEEDS = 20;
  private static final List<String> CELLS = List.of("r0", "r1", "r2", "r3", "x", "y", "z");
  private static final Pattern SYNCHRONISATION =
      Pattern.compile("(fence|membar)\\.[^;]*;|\\.(acquire|release|acq_rel)\\b");

  /** A program whose threads are as far apart as a scope allows. */
  record Case(LitmusProgram program, String gpu, String scope) {
    String compile(String acquire, String release) {
      String reach = scope.equals("system") ? "" : "syncscope(\"" + scope + "\") ";
      String ir = ir().replace("ACQ", reach + acquire).replace("REL", reach + release);
      return Kernels.compile(
          ir.replace("RLX", reach + "monotonic"), Options.defaults().withGpu(gpu));
    }

    /** Returns the PTX with the least orderings that rule out the weak outcome. */
    String sound() {
      return program.needsTotalOrder()
          ? compile("seq_cst", "seq_cst")
          : compile("acquire", "release");
    }

    boolean showsWeakOutcome(String ptx, int seeds) {
      return IntStream.rangeClosed(1, seeds).anyMatch(seed -> showsWith(ptx, seed));
    }

    private boolean showsWith(String ptx, int seed) {
      int threads = program.threads.size();
      Launch launch =
          scope.equals("block") ? Launch.of(COPIES, 32 * threads) : Launch.of(COPIES * threads, 1);
      if (scope.equals("cluster") && gpu.equals("sm_90")) {
        launch = launch.withCluster(Dim3.of(threads));
      }
      try (Device device =
          Device.simulator(SimulatorOptions.defaults().withWeakMemory(true).withSchedule(seed))) {
        Buffer cells = device.upload(new int[COPIES * CELLS.size()]);
        device.load(ptx).kernel("litmus").launch(launch, cells);
        int[] rows = cells.toIntArray();
        return IntStream.range(0, COPIES)
            .mapToObj(
                copy -> Arrays.copyOfRange(rows, copy * CELLS.size(), (copy + 1) * CELLS.size()))
            .anyMatch(program.isWeak);
      }
    }

    /** Each of the program's threads is the first of a warp. */
    private String ir() {
      int threads = program.threads.size();
      StringBuilder ir =
          new StringBuilder(
              """
              target triple = "nvptx64-nvidia-cuda"
              declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
              declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
              define ptx_kernel void @litmus(ptr %%cells) {
              %%tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
              %%block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
              %%first = mul i32 %%block, %d
              %%id = add i32 %%first, %%tid
              %%copy = udiv i32 %%id, %d
              %%role = urem i32 %%id, %2$d
              """
                  .formatted(scope.equals("block") ? 32 * threads : 32, 32 * threads));
      for (String cell : CELLS) {
        ir.append(
            "%%%s = getelementptr [%d x i32], ptr %%cells, i32 %%copy, i32 %d\n"
                .formatted(cell, CELLS.size(), CELLS.indexOf(cell)));
      }
      ir.append("switch i32 %role, label %idle [");
      IntStream.range(0, threads).forEach(i -> ir.append(" i32 " + 32 * i + ", label %thread" + i));
      ir.append(" ]\n");
      IntStream.range(0, threads)
          .forEach(i -> ir.append("thread" + i + ":\n" + program.threads.get(i) + "ret void\n"));
      return ir + "idle:\nret void\n}\n";
    }
  }

  static List<Case> cases() {
    List<Case> cases = new ArrayList<>();
    for (LitmusProgram program : LitmusProgram.values()) {
      for (String gpu : List.of("sm_60", "sm_70", "sm_90")) {
        for (String scope : List.of("block", "cluster", "device", "system")) {
          cases.add(new Case(program, gpu, scope));
        }
      }
    }
    return cases;
  }

  static List<Case> casesWithNoSpareFence() {
    return cases().stream()
        .filter(c ->
            c.scope().equals("device")
                && List.of(LitmusProgram.MESSAGE, LitmusProgram.MESSAGE_BY_FENCES)
                    .contains(c.program()))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void noForbiddenOutcomeAppears(Case c) {
    assertFalse(c.showsWeakOutcome(c.compile("seq_cst", "seq_cst"), 1));
    assertFalse(!c.program().needsTotalOrder() && c.showsWeakOutcome(c.sound(), 1));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void withoutItsFencesOneAppears(Case c) {
    String weakened = SYNCHRONISATION.matcher(c.sound()).replaceAll(CompiledLitmusTest::weaken);
    assertTrue(c.showsWeakOutcome(weakened, SEEDS), weakened);
  }

  @ParameterizedTest
  @MethodSource("casesWithNoSpareFence")
  void eachFenceOfAMessageIsNeeded(Case c) {
    String ptx = c.sound();
    List<MatchResult> fences = SYNCHRONISATION.matcher(ptx).results().toList();
    assertEquals(2, fences.size(), ptx);
    for (MatchResult fence : fences) {
      String weakened =
          ptx.substring(0, fence.start()) + weaken(fence) + ptx.substring(fence.end());
      assertTrue(c.showsWeakOutcome(weakened, SEEDS), weakened);
    }
  }

  private static String weaken(MatchResult synchronisation) {
    return synchronisation.group(1) != null ? "" : ".relaxed";
  }
}
