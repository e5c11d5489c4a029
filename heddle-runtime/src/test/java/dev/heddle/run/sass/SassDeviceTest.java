package dev.heddle.run.sass;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.ElementType;
import dev.heddle.run.Fault;
import dev.heddle.run.KernelException;
import dev.heddle.run.Launch;
import dev.heddle.run.Limit;
import dev.heddle.run.PtxModule;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.Statistics;
import dev.heddle.testing.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole kernels of {@code kernels.ptx}, each of which takes a buffer of words. */
final class SassDeviceTest {
  private static final int WORDS = 256;
  private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
  private static final SimulatorOptions OPTIONS =
      SimulatorOptions.defaults().withStatistics(true).withOutput(PRINTED);

  private static String text;
  private static Device device;
  private static PtxModule module;

  /** ptxas leaves this one unoptimised, with each function in a section of its own. */
  private static PtxModule debugModule;

  @BeforeAll
  static void load() throws IOException {
    Tools.program("ptxas");
    Tools.program("nvdisasm");
    try (InputStream file = SassDeviceTest.class.getResourceAsStream("kernels.ptx")) {
      text = new String(file.readAllBytes(), UTF_8);
    }
    device = Device.sass(OPTIONS);
    module = device.load(text);
    debugModule = device.load(text.replace("sm_80", "sm_80, debug") + ".section .debug_info {}");
  }

  @AfterAll
  static void close() {
    if (device != null) {
      device.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lock",
        "table",
        "other_table",
        "switches",
        "recursion",
        "constants",
        "phases",
        "heap"
      })
  void givesWhatThePtxGives(String kernel) {
    Launch launch = Launch.of(2, 48).withSharedBytes(256);
    try (Device simulator = Device.simulator()) {
      int[] wanted = run(simulator, simulator.load(text), kernel, launch);
      assertArrayEquals(wanted, run(kernel, launch));
      assertArrayEquals(wanted, run(device, debugModule, kernel, launch));
    }
  }

  @Test
  void aCompiledLoopGivesWhatTheInterpreterGives() {
    // Counting keeps the shared device from compiling.
    try (Device plain = Device.sass()) {
      Launch launch = Launch.of(1, 64);
      assertArrayEquals(run("hot", launch), run(plain, plain.load(text), "hot", launch));
    }
  }

  @Test
  void theHostSetsConstantsBetweenLaunches() {
    Buffer weights = module.variable("weights");
    int[] before = weights.toIntArray();
    weights.write(MemorySegment.ofArray(new int[] {100, 0, 0, 0}));
    int changed = run("constants", Launch.of(1, 1))[0];
    weights.write(MemorySegment.ofArray(before));
    assertEquals(3 * (100 - before[0]), changed - run("constants", Launch.of(1, 1))[0]);
  }

  @Test
  void prints() {
    PRINTED.reset();
    run("printing", Launch.of(1, 2));
    assertEquals("0\n1\n", PRINTED.toString(UTF_8));
  }

  @Test
  void aFaultNamesItsThreadBufferAndLines() {
    Fault fault = faultOf("overrun", Launch.of(1, WORDS + 1));
    assertEquals(Fault.Kind.OUT_OF_BOUNDS, fault.kind());
    List<String> lines = text.lines().toList();
    var place = fault.place().orElseThrow();
    assertEquals(WORDS, place.thread().x());
    assertEquals("st.global.u32 [%mine], 7;", lines.get(place.ptxLine() - 1).strip());
    assertEquals("overrun.cu:9", place.source().orElseThrow());
    assertEquals("words", fault.variable().orElseThrow());
  }

  @Test
  void anUnknownInstructionIsNamed() {
    Fault fault = faultOf("sparse", Launch.of(1, 32));
    assertEquals(Fault.Kind.UNSUPPORTED, fault.kind());
    assertTrue(fault.message().contains("no modifier .SP: HMMA.SP"), fault.message());
  }

  @Test
  void aSpinThatNothingEndsIsADeadlock() {
    assertEquals(Fault.Kind.DEADLOCK, faultOf("spin", Launch.of(1, 32)).kind());
  }

  @Test
  void recursionIsHeldToTheStackLimit() {
    device.setLimit(Limit.STACK, 16);
    try {
      assertTrue(faultOf("recursion", Launch.of(1, 32)).message().contains("the stack"));
    } finally {
      device.setLimit(Limit.STACK, Limit.STACK.defaultBytes());
    }
  }

  @Test
  void loadsInFlightCostFarLessThanLoadsInARow() {
    long together = timingOf("eight_at_once", Launch.of(1, 32)).cycles();
    long chained = timingOf("eight_in_a_row", Launch.of(1, 32)).cycles();
    assertTrue(together > 290 && together < 2 * 290, "at once: " + together);
    assertTrue(chained > 8 * 290 && chained < 9 * 290, "in a row: " + chained);
  }

  @Test
  void warpsAreCountedAndTimedAlone() {
    Statistics.Timing one = timingOf("eight_at_once", Launch.of(1, 1));
    assertEquals(one, timingOf("eight_at_once", Launch.of(1, 32)));
    assertEquals(
        new Statistics.Timing(6 * one.warpInstructions(), 6 * one.cycles()),
        timingOf("eight_at_once", Launch.of(3, 33)));
  }

  @Test
  void refusesWhatItCannotRun() {
    String newer = ".version 8.0\n.target sm_90\n.address_size 64\n";
    String message = assertThrows(DeviceException.class, () -> device.load(newer)).getMessage();
    assertTrue(message.contains("-mcpu=sm_80"), message);
    String wrong = newer.replace("90", "80") + ".entry k() { fence.sc.cluster; }";
    message = assertThrows(DeviceException.class, () -> device.load("k.ptx", wrong)).getMessage();
    assertTrue(message.contains("k.ptx, line 4"), message);
    assertThrows(IllegalArgumentException.class, () -> Device.sass(OPTIONS.withCheckRaces(true)));
  }

  private static int[] run(String kernel, Launch launch) {
    return run(device, module, kernel, launch);
  }

  private static int[] run(Device on, PtxModule loaded, String kernel, Launch launch) {
    try (Buffer words = on.allocate("words", ElementType.I32, WORDS)) {
      loaded.kernel(kernel).launch(launch, words);
      return words.toIntArray();
    }
  }

  private static Fault faultOf(String kernel, Launch launch) {
    return assertThrows(KernelException.class, () -> run(kernel, launch))
        .result()
        .fault()
        .orElseThrow();
  }

  private static Statistics.Timing timingOf(String kernel, Launch launch) {
    try (Buffer words = device.allocate(ElementType.I32, WORDS)) {
      return module
          .kernel(kernel)
          .launch(launch, words)
          .statistics()
          .orElseThrow()
          .timing()
          .orElseThrow();
    }
  }
}
