package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import dev.heddle.run.SimulatorOptions;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Float operations that take more than PTX's own instruction to be exact. */
class ExactFloatsTest {
  private static final int THREADS = 256;

  /** Runs code that finds its thread's word in %x and its address in %at. */
  private static int[] run(String code, String gpu, int[] words) {
    String kernel =
        """
        define ptx_kernel void @k(ptr %words) {
          %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
          %at = getelementptr float, ptr %words, i32 %thread
          %x = load float, ptr %at
          CODE
          ret void
        }
        """;
    String ptx = Kernels.compile(kernel.replace("CODE", code), Options.defaults().withGpu(gpu));
    try (Device device = Device.simulator(SimulatorOptions.defaults().withSchedule(1))) {
      Buffer buffer = device.upload(words);
      device.load(ptx).kernel("k").launch(Launch.of(1, THREADS), buffer);
      return buffer.toIntArray();
    }
  }

  @ParameterizedTest
  @CsvSource({"fadd, monotonic, 1", "fsub, monotonic, -1", "fadd, seq_cst, 1", "fsub, release, -1"})
  void atomicSumKeepsSubnormals(String operation, String ordering, int sign) {
    // A subnormal's bits count its units, and a third of these are zero.
    int[] words = new int[THREADS + 1];
    Arrays.setAll(words, i -> i == THREADS ? 1000 : i % 3);
    int[] expected = words.clone();
    expected[THREADS] += sign * Arrays.stream(words, 0, THREADS).sum();
    String code =
        "%sum = getelementptr float, ptr %words, i32 256\n%old = atomicrmw "
            + (operation + " ptr %sum, float %x " + ordering);
    assertArrayEquals(expected, run(code, "sm_80", words));
  }

  @ParameterizedTest
  @CsvSource({"sm_75, bfloat", "sm_90, bfloat", "sm_75, half"})
  void directedProductIsTheNearestOnItsSide(String gpu, String type) {
    int[] words = new Random(1).ints(THREADS).toArray();
    String code =
        """
        %pair = bitcast float %x to <2 x TYPE>
        %a = extractelement <2 x TYPE> %pair, i32 0
        %b = extractelement <2 x TYPE> %pair, i32 1
        %down = call TYPE @llvm.experimental.constrained.fmul(TYPE %a, TYPE %b, metadata !"round.downward", metadata !"fpexcept.ignore")
        %wide.a = fpext TYPE %a to double
        %wide.b = fpext TYPE %b to double
        %exact = fmul double %wide.a, %wide.b
        %up = call TYPE @llvm.fptrunc.round(double %exact, metadata !"round.upward")
        %first = insertelement <2 x TYPE> poison, TYPE %down, i32 0
        %both = insertelement <2 x TYPE> %first, TYPE %up, i32 1
        store <2 x TYPE> %both, ptr %at
        """;
    int[] results = run(code.replace("TYPE", type), gpu, words);
    for (int i = 0; i < THREADS; i++) {
      double exact = decode(words[i], type) * decode(words[i] >> 16, type);
      double down = decode(results[i], type);
      double up = decode(results[i] >> 16, type);
      int steps = Math.abs((results[i] & 0x7FFF) - (results[i] >> 16 & 0x7FFF));
      boolean encloses =
          steps == 0 ? down == exact && up == exact : steps == 1 && down < exact && exact < up;
      assertTrue(
          Double.isNaN(exact) ? Double.isNaN(down) && Double.isNaN(up) : encloses,
          down + " and " + up + " for " + exact);
    }
  }

  private static double decode(int bits, String type) {
    return type.equals("half")
        ? Float.float16ToFloat((short) bits)
        : Float.intBitsToFloat(bits << 16);
  }
}
