package dev.heddle.tests;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.Dim3;
import dev.heddle.run.ElementType;
import dev.heddle.run.Fault;
import dev.heddle.run.Kernel;
import dev.heddle.run.KernelException;
import dev.heddle.run.Launch;
import dev.heddle.run.Limit;
import dev.heddle.run.PtxModule;
import dev.heddle.run.Recording;
import dev.heddle.run.TensorMap;
import dev.heddle.run.Tolerance;
import dev.heddle.testing.Tools;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@link Device#gpu} on Heddle's own libcuda.so.1, which runs the PTX and keeps CUDA's rules. */
@EnabledOnOs(OS.LINUX)
class GpuBindingTest {
  private static final String PTX =
      """
      .version 8.0
      .target sm_90
      .address_size 64
      .visible .global .align 4 .u32 bias = 100;
      .visible .entry shape(.param .u64 out) {
        .reg .b32 %r<4>; .reg .b64 %d;
        ld.param.u64 %d, [out];
        ld.global.u32 %r0, [bias];
        mov.u32 %r1, %cluster_nctarank;
        mov.u32 %r2, %dynamic_smem_size;
        mov.u32 %r3, %envreg1;
        st.global.v4.u32 [%d], {%r0, %r1, %r2, %r3};
        ret;
      }
      """;

  /** Once it is loaded, the library's plain name finds it. */
  @BeforeAll
  @SuppressWarnings("restricted")
  static void loadTheDriver() throws Throwable {
    Tools.program("cc");
    Path folder = Path.of("../target/cuda").toAbsolutePath();
    Tools.run("../native/build", folder);
    MemorySegment configure =
        SymbolLookup.libraryLookup(folder.resolve("libcuda.so.1"), Arena.global())
            .findOrThrow("heddleConfigure");
    assertEquals(
        0,
        Linker.nativeLinker()
            .downcallHandle(configure, FunctionDescriptor.of(JAVA_INT, ADDRESS))
            .invoke(Arena.global().allocateFrom("--gpu sm_90")));
  }

  @Test
  void asksForLargeClustersAndSharedMemory() {
    try (Device gpu = Device.gpu()) {
      assertEquals(Optional.of("sm_90"), gpu.architecture());
      PtxModule module = gpu.load(PTX);
      module.variable("bias").write(MemorySegment.ofArray(new int[] {7}));
      Buffer out = gpu.allocate(ElementType.I32, 4);
      Launch launch = Launch.of(16, 1).withCluster(Dim3.of(16)).withSharedBytes(100_000);
      assertTrue(module.kernel("shape").launch(launch, out).elapsed().isPositive());
      assertArrayEquals(new int[] {7, 16, 100_000, 0}, out.toIntArray());
    }
  }

  @Test
  void aCooperativeLaunchGetsItsWorkspace() {
    try (Device gpu = Device.gpu()) {
      Buffer out = gpu.allocate(ElementType.I32, 4);
      Launch launch = Launch.of(2, 1).withCluster(Dim3.of(2)).withCooperative(true);
      gpu.load(PTX).kernel("shape").launch(launch, out);
      assertEquals(2, out.toIntArray()[1]);
      assertNotEquals(0, out.toIntArray()[3]);
    }
  }

  @Test
  void aRecordingVerifiesOnBothDevices(@TempDir Path folder) {
    try (Device gpu = Device.gpu();
        Device simulator = Device.simulator()) {
      gpu.setLimit(Limit.HEAP, 9 << 20);
      gpu.load(PTX).kernel("shape").record(folder, Launch.of(1, 1), gpu.upload(new int[4]));
      for (Device device : List.of(simulator, gpu)) {
        assertTrue(Recording.open(folder).verify(device, Tolerance.EXACT).matches());
      }
    }
  }

  @Test
  void aQueuedFaultShowsAtTheWaitAndEndsWithTheContext() {
    try (Device gpu = Device.gpu()) {
      Kernel kernel = gpu.load(PTX).kernel("shape");
      kernel.enqueue(Launch.of(1, 1), 0L);
      KernelException thrown = assertThrows(KernelException.class, () -> gpu.synchronize(0));
      assertEquals(Fault.Kind.OUT_OF_BOUNDS, thrown.result().fault().orElseThrow().kind());
      assertThrows(KernelException.class, () -> gpu.allocate(ElementType.U8, 1));
    }
    try (Device gpu = Device.gpu()) {
      assertArrayEquals(new int[] {1}, gpu.upload(new int[] {1}).toIntArray());
    }
  }

  @Test
  void badPtxComesWithTheLog() {
    try (Device gpu = Device.gpu()) {
      String message = assertThrows(DeviceException.class, () -> gpu.load("nonsense")).getMessage();
      assertTrue(message.matches("(?s).*CUDA_ERROR_INVALID_PTX.*\\.version.*"), message);
    }
  }

  @Test
  void aTensorMapIsTheSimulatorsOwn() {
    try (Device gpu = Device.gpu();
        Device simulator = Device.simulator()) {
      Buffer tensor = gpu.allocate(ElementType.BF16, 2 * 3 * 40);
      TensorMap map =
          TensorMap.of(tensor, new long[] {2, 3, 40}, new int[] {1, 2, 32})
              .withSwizzle(TensorMap.Swizzle.BYTES_64)
              .withNanFill();
      assertArrayEquals(simulator.encode(map), gpu.encode(map));
    }
  }
}
