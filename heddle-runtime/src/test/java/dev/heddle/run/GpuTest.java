package dev.heddle.run;

import static dev.heddle.run.Fixtures.PTX;
import static dev.heddle.run.Fixtures.assertRefused;
import static dev.heddle.run.Fixtures.pointers;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.cuda.CudaBackend;
import dev.heddle.testing.Tools;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The GPU device against stub-driver.c, for its layouts, its leaks and odd drivers. Each test
 * builds its own copy. GpuBindingTest, in heddle-tests, runs real PTX through it.
 */
class GpuTest {
  private static final Launch WARP = Launch.of(1, 32);

  @TempDir Path folder;

  @Test
  void launchesTimesAndReleasesEverything() {
    String driver = build();
    try (Device device = open(driver)) {
      assertEquals(Optional.of("sm_86"), device.architecture());
      Buffer y = device.allocate(ElementType.F32, 3);
      Kernel saxpy = device.load(PTX).kernel("saxpy");
      LaunchResult result = saxpy.launch(WARP, 2, 2f, device.upload(new float[] {1, 2}), y);
      assertArrayEquals(new float[] {2, 4, 0}, y.toFloatArray());
      assertEquals(Duration.ofNanos(1_500_000), result.elapsed());
      assertEquals("device 7, retains 1, held 3, depth 0", device.name());
    }
    try (Device again = open(driver)) {
      assertEquals("device 7, retains 1, held 0, depth 0", again.name());
    }
  }

  @Test
  void passesTheWholeShapeAndTheHostsStream() {
    try (Device device = open(build())) {
      Launch launch =
          Launch.of(new Dim3(8, 6, 10), new Dim3(7, 9, 11))
              .withCluster(new Dim3(4, 3, 2))
              .withSharedBytes(100_000)
              .withStream(0x123456789aL);
      Buffer out = device.allocate(ElementType.I64, 11);
      device.load(PTX).kernel("chase").enqueue(launch, pointers(out, out));
      device.synchronize(launch.stream());
      long[] expected = {8, 6, 10, 7, 9, 11, 100_000, 0x123456789aL, 4, 3, 2};
      assertArrayEquals(expected, out.toLongArray());
    }
  }

  @Test
  void usesTheHostsCurrentContextFromAnyThread() {
    try (Device device = open(build("-DHOST_HAS_CONTEXT"))) {
      int[] values = IntStream.range(0, 3 << 19).toArray(); // More than is staged at once.
      Buffer buffer = CompletableFuture.supplyAsync(() -> device.upload(values)).join();
      device.wrap("alias", ElementType.I32, buffer.address(), 1).close();
      assertArrayEquals(values, buffer.toIntArray());
      assertEquals("device 9, retains 0, held 1, depth 1", device.name());
    }
  }

  @Test
  void offersTheVariablesThatTheDriverKept() {
    try (Device device = open(build())) {
      PtxModule module = device.load(PTX);
      assertEquals(List.of("launches", "bias"), module.variableNames());
      assertArrayEquals(new int[] {100}, module.variable("bias").toIntArray());
      assertEquals(0, device.allocate(ElementType.U8, 0).byteSize());
    }
  }

  @Test
  void errorsComeWithTheirNameAndTheLog() {
    String driver = build();
    var failure = DeviceException.class;
    assertRefused(failure, "INVALID_DEVICE", () -> new CudaBackend(driver, OptionalInt.of(1)));
    try (Device device = open(driver)) {
      String log = "CUDA_ERROR_INVALID_PTX (says the stub)\nptxas line 1; fatal: Missing .version";
      assertRefused(failure, log, () -> device.load("nonsense"));
      String full = "cuMemAlloc_v2 failed: CUDA_ERROR_OUT_OF_MEMORY";
      assertRefused(failure, full, () -> device.allocate(ElementType.F64, 1L << 32));
    }
  }

  @Test
  void aFaultIsReportedAndRecordedAndTheDeviceStillCloses() {
    Path recording = folder.resolve("recording");
    try (Device device = open(build())) {
      Kernel collide = device.load(PTX).kernel("collide");
      Buffer word = device.allocate(ElementType.U32, 1);
      KernelException thrown =
          assertRefused(
              KernelException.class,
              "MISALIGNED_ADDRESS",
              () -> collide.record(recording, WARP, word));
      assertEquals(Fault.Kind.MISALIGNED, thrown.result().fault().orElseThrow().kind());
      assertRefused(DeviceException.class, "a queued kernel faulted", () -> device.synchronize(0));
    }
    assertTrue(Recording.open(recording).fault().orElseThrow().contains("MISALIGNED_ADDRESS"));
  }

  @Test
  void aQueuedFaultIsOneWhicheverCallReturnsIt() {
    try (Device device = open(build())) {
      Kernel collide = device.load(PTX).kernel("collide");
      Buffer word = device.allocate(ElementType.U32, 1);
      collide.enqueue(WARP, word);
      List<Runnable> calls =
          List.of(
              word::toIntArray,
              () -> device.load(PTX),
              () -> device.allocate(ElementType.U8, 1),
              () -> collide.enqueue(WARP, word),
              () -> collide.launch(WARP, word));
      for (Runnable call : calls) {
        LaunchResult result = assertThrows(KernelException.class, call::run).result();
        assertEquals(Fault.Kind.MISALIGNED, result.fault().orElseThrow().kind());
      }
    }
  }

  @Test
  void aKernelsOwnClusterMayHaveMoreThanEightBlocks() {
    try (Device device = open(build("-DOWN_CLUSTER_SIDE=4"))) {
      Buffer y = device.upload(new float[] {1});
      device.load(PTX).kernel("saxpy").launch(WARP, 1, 2f, y, y);
      assertArrayEquals(new float[] {3}, y.toFloatArray());
    }
  }

  @Test
  void theDriverEncodesTensorMaps() {
    try (Device device = open(build())) {
      Buffer tensor = device.allocate(ElementType.BF16, 3 * 40);
      TensorMap map = TensorMap.of(tensor, new long[] {3, 40}, new int[] {2, 32});
      byte[] bytes = device.encode(map.withSwizzle(TensorMap.Swizzle.BYTES_64).withNanFill());
      long[] asked = new long[7];
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(asked);
      assertArrayEquals(new long[] {tensor.address(), 40, 3, 80, 32, 2, 1}, asked);
    }
  }

  @Test
  void setsTheContextsLimits() {
    try (Device device = open(build())) {
      device.setLimit(Limit.HEAP, 5L << 30);
      assertEquals(5L << 30, device.limit(Limit.HEAP));
      assertEquals(Limit.STACK.defaultBytes(), device.limit(Limit.STACK));
    }
  }

  @Test
  void saysSoWhenTheDriverIsMissingOrOld() {
    String missing = folder.resolve("libcuda.so.1").toString();
    assertRefused(DeviceException.class, "no NVIDIA driver is installed", () -> open(missing));
    String old = build("-DcuLaunchKernelEx=hidden");
    assertRefused(DeviceException.class, "lacks cuLaunchKernelEx", () -> open(old));
  }

  private String build(String option) {
    Path library = folder.resolve("libstub.so");
    Path source = Fixtures.resource("stub-driver.c");
    Path gcc = Tools.program("gcc");
    Tools.run(
        gcc,
        "-shared",
        "-fPIC",
        "-Werror",
        option,
        "-I",
        Tools.cudaInclude(),
        source,
        "-o",
        library);
    return library.toString();
  }

  private String build() {
    return build("-O0");
  }

  private static Device open(String driver) {
    return new Device(new CudaBackend(driver, OptionalInt.empty()), 0);
  }
}
