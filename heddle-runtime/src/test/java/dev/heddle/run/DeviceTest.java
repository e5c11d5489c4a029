package dev.heddle.run;

import static dev.heddle.run.Fixtures.PTX;
import static dev.heddle.run.Fixtures.assertRefused;
import static dev.heddle.run.Fixtures.pointers;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceTest {
  private static final Launch WARP = Launch.of(1, 32);

  @AutoClose private final Device device = Device.simulator();
  private final PtxModule module = device.load(PTX);
  private final Kernel saxpy = module.kernel("saxpy");
  private final Buffer x = device.upload(new float[] {1, 2, 3});
  private final Buffer y = device.upload(new float[] {10, 20, 30});

  @Test
  void wrappedMemoryMustFitTheAddressSpace() {
    try (Device simulator = Device.simulator()) {
      assertThrows(
          IllegalArgumentException.class, () -> simulator.wrap("w", ElementType.F32, -8, 4));
    }
  }

  @Test
  void mappedMemoryIsUsedInPlaceThroughTheHostsOwnPointers() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment five = arena.allocateFrom(ValueLayout.JAVA_INT, 5);
      MemorySegment table = arena.allocateFrom(ValueLayout.JAVA_LONG, five.address());
      MemorySegment out = arena.allocate(ValueLayout.JAVA_LONG, 4);
      device.map("five", ElementType.I32, five);
      module.variable("bias").write(MemorySegment.ofArray(new int[] {1000}));
      MemorySegment argument =
          pointers(
              device.map("table", ElementType.U64, table), device.map("out", ElementType.I64, out));
      module.kernel("chase").launch(Launch.of(1, 1), argument);
      assertEquals(1006, out.get(ValueLayout.JAVA_LONG, 0));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLongLaunchWorksOnMappedMemory(boolean confined) {
    String everyThread =
        "mov.u32 %i, %tid.x; mov.u32 %n, %ctaid.x; mad.lo.u32 %i, %n, 256, %i; ld.param.u32 %n,";
    String ptx = PTX.replaceFirst("mov.u32 %i, %tid.x;\\s+ld.param.u32 %n,", everyThread);
    float[] values = new float[3 << 20];
    float[] doubled = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = i;
      doubled[i] = 2 * i;
    }
    try (Arena arena = confined ? Arena.ofConfined() : Arena.ofShared();
        Buffer from =
            device.map(
                "from", ElementType.F32, arena.allocateFrom(ValueLayout.JAVA_FLOAT, values));
        Buffer to =
            device.map("to", ElementType.F32, arena.allocateFrom(ValueLayout.JAVA_FLOAT, values))) {
      Launch launch = Launch.of(values.length / 256, 256);
      device.load(ptx).kernel("saxpy").launch(launch, values.length, 1f, from, to);
      assertArrayEquals(doubled, to.toFloatArray());
    }
  }

  @Test
  void mappedMemoryIsCheckedLikeAnyOther() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(ValueLayout.JAVA_FLOAT, 8);
      Buffer two = device.map("two", ElementType.F32, memory.asSlice(4, 8));
      assertRefused(
          KernelException.class, "offset 8 of two", () -> saxpy.launch(WARP, 3, 1f, x, two));
      assertRefused(
          DeviceException.class, "overlaps two", () -> device.map("all", ElementType.F32, memory));
      saxpy.launch(WARP, 2, 1f, x, two);
      two.close();
      Buffer all = device.map("all", ElementType.F32, memory.asReadOnly());
      assertArrayEquals(new float[] {0, 1, 2, 0}, all.slice(0, 4).toFloatArray());
      assertRefused(KernelException.class, "read-only", () -> saxpy.launch(WARP, 3, 1f, x, all));
    }
    assertRefused(
        IllegalArgumentException.class,
        "Java's heap",
        () -> device.map("array", ElementType.F32, MemorySegment.ofArray(new float[1])));
  }

  @Test
  void launchesAKernel() {
    saxpy.launch(WARP, 3, 2f, x, y);
    assertArrayEquals(new float[] {12, 24, 36}, y.toFloatArray());
  }

  @Test
  void takesSlicesRawAddressesAndWrappedMemory() {
    saxpy.launch(WARP, 1, 1f, x.slice(2, 1), y.address());
    try (Buffer wrapped = device.wrap("mine", ElementType.F32, y.address() + 4, 2)) {
      saxpy.enqueue(WARP, 2, 1f, x, wrapped);
      device.synchronize(0);
    }
    assertArrayEquals(new float[] {13, 21, 32}, y.toFloatArray());
  }

  @Test
  void variablesAreWrittenReadAndKeptBetweenLaunches() {
    module.variable("bias").write(MemorySegment.ofArray(new int[] {1000}));
    Buffer table = device.upload(new long[] {device.upload(new int[] {5}).address()});
    Buffer out = device.allocate(ElementType.I64, 4);
    for (int i = 0; i < 2; i++) {
      module.kernel("chase").launch(Launch.of(1, 1), pointers(table, out));
    }
    assertEquals(1007, out.toLongArray()[0]);
    assertArrayEquals(new int[] {2}, module.variable("launches").toIntArray());
  }

  @Test
  void aFaultIsDataThatNamesTheThreadAndTheBuffer() {
    Buffer small = device.allocate("small", ElementType.F32, 2);
    Fault fault =
        assertThrows(KernelException.class, () -> saxpy.launch(WARP, 3, 1f, x, small))
            .result()
            .fault()
            .orElseThrow();
    assertEquals(Fault.Kind.OUT_OF_BOUNDS, fault.kind());
    assertEquals(Optional.of("small"), fault.variable());
    assertEquals(new Dim3(2, 0, 0), fault.place().orElseThrow().thread());
  }

  @Test
  void racesAndStatisticsAreData() {
    var options = SimulatorOptions.defaults().withCheckRaces(true).withStatistics(true);
    try (Device checking = Device.simulator(options)) {
      Buffer word = checking.allocate("word", ElementType.U32, 1);
      Kernel collide = checking.load(PTX).kernel("collide");
      LaunchResult result =
          assertRefused(
                  KernelException.class, "data race on word", () -> collide.launch(WARP, word))
              .result();
      assertEquals(List.of("word"), result.races().stream().map(Race::variable).toList());
      assertEquals(4 * 32, result.statistics().orElseThrow().totalInstructions());
    }
  }

  @Test
  void argumentsAreCheckedAgainstTheParameters() {
    assertMisuse("saxpy(u32, f32, ptr, u64) takes 4 arguments, not 1", 3);
    assertMisuse("must be f32, not an f64", 3, 2.0, x, y);
    assertMisuse("must be f32, not an i32", 3, 2, x, y);
    assertMisuse("must be u32, not an f32", 3f, 2f, x, y);
    assertMisuse("must be u32, not a buffer", x, 2f, x, y);
    assertMisuse("must be ptr, not a struct of 8 bytes", 3, 2f, new byte[8], y);
    assertMisuse("not float[]", 3, 2f, new float[3], y);
    assertMisuse("is null", 3, 2f, null, y);
    try (Device other = Device.simulator()) {
      assertMisuse("another device", 3, 2f, other.upload(new float[3]), y);
    }
  }

  @Test
  void closedThingsAreRefusedAndClosingTwiceIsHarmless() {
    Buffer view = x.slice(0, 1);
    Buffer variable = module.variable("bias");
    x.close();
    x.close();
    assertRefused(IllegalStateException.class, "closed", view::toFloatArray);
    assertRefused(IllegalStateException.class, "closed", () -> saxpy.launch(WARP, 1, 1f, x, y));
    module.close();
    assertRefused(IllegalStateException.class, "closed", variable::toIntArray);
    assertRefused(IllegalStateException.class, "closed", () -> saxpy.launch(WARP, 1, 1f, y, y));
    device.close();
    assertRefused(IllegalStateException.class, "closed", y::toFloatArray);
    assertRefused(IllegalStateException.class, "closed", () -> device.load(PTX));
  }

  @Test
  void sizesAndNamesAreChecked() {
    var misuse = IllegalArgumentException.class;
    assertRefused(misuse, "it has saxpy, collide, chase", () -> module.kernel("saxby"));
    assertRefused(misuse, "no variable 'b'", () -> module.variable("b"));
    assertRefused(misuse, "cannot copy 16 bytes", () -> x.write(MemorySegment.ofArray(new int[4])));
    assertRefused(misuse, "whole number of f64", x::toDoubleArray);
    assertRefused(misuse, "-1 elements", () -> device.allocate(ElementType.U8, -1));
    assertRefused(misuse, "2048 threads", () -> Launch.of(Dim3.of(1), Dim3.of(64, 32)));
    assertRefused(misuse, "grid (0,1,1)", () -> Launch.of(0, 1));
    assertRefused(misuse, "clusters", () -> Launch.of(3, 1).withCluster(Dim3.of(2)));
    assertThrows(DeviceException.class, () -> device.allocate(ElementType.U8, 1L << 60));
    assertArrayEquals(new int[0], device.upload(new int[0]).toIntArray());
  }

  private void assertMisuse(String words, Object... arguments) {
    assertRefused(IllegalArgumentException.class, words, () -> saxpy.launch(WARP, arguments));
  }
}
