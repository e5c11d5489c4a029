package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Kernel;
import dev.heddle.run.Launch;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.Statistics;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs memcpy, memmove and memset from every offset. Each buffer ends where the last range in it
 * does, so the simulator faults on an access beyond.
 */
class MemoryCopyTest {
  private static final byte FILL = (byte) 0xA7;
  private static final int[] LENGTHS = {0, 1, 3, 4, 7, 11, 16, 21, 36, 53};

  private static String kernel(String function, int alignment, String length) {
    boolean fills = function.equals("memset");
    String source = fills ? "i8 " + FILL : "ptr align " + alignment + " %from";
    return """
    define ptx_kernel void @k(ptr %%target, i64 %%at, ptr %%source, i64 %%start, i64 %%length) {
      %%to = getelementptr i8, ptr %%target, i64 %%at
      %%from = getelementptr i8, ptr %%source, i64 %%start
      call void @llvm.%s.%s.i64(ptr align %d %%to, %s, i64 %s, i1 false)
      ret void
    }
    """
        .formatted(function, fills ? "p0" : "p0.p0", alignment, source, length);
  }

  @ParameterizedTest
  @CsvSource({
    "memcpy, 1",
    "memcpy, 4",
    "memcpy, 16",
    "memmove, 1",
    "memmove, 8",
    "memset, 1",
    "memset, 4"
  })
  void lengthKnownAtRunTime(String function, int alignment) {
    check(function, alignment, "%length", LENGTHS);
  }

  @ParameterizedTest
  @CsvSource({
    "memcpy, 1, 23",
    "memcpy, 2, 301",
    "memcpy, 8, 1003",
    "memmove, 4, 45",
    "memmove, 1, 90",
    "memmove, 4, 403",
    "memset, 8, 31",
    "memset, 1, 100",
    "memset, 16, 1001"
  })
  void constantLength(String function, int alignment, int length) {
    check(function, alignment, Integer.toString(length), length);
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0.1", "5, 21, 0.1", "0, 4, 0.3", "3, 2, 0.3"})
  void unalignedCopyMovesManyBytesAtOnce(long to, long from, double mostStoresPerByte) {
    int length = 1000;
    try (Device device = Device.simulator(SimulatorOptions.defaults().withStatistics(true))) {
      Kernel kernel = load(device, "memcpy", 1, "%length");
      Buffer target = device.upload(new byte[2 * length]);
      Buffer source = device.upload(new byte[2 * length]);
      Statistics statistics =
          kernel
              .launch(Launch.of(1, 1), target, to, source, from, (long) length)
              .statistics()
              .orElseThrow();
      long stores = statistics.instructions().getOrDefault("st", 0L);
      assertTrue(stores > 0 && stores < mostStoresPerByte * length, stores + " stores");
    }
  }

  private static Kernel load(Device device, String function, int alignment, String length) {
    String ir = kernel(function, alignment, length);
    return device.load(Kernels.compile(ir, Options.defaults())).kernel("k");
  }

  private static void check(String function, int alignment, String operand, int... lengths) {
    try (Device device = Device.simulator()) {
      Kernel kernel = load(device, function, alignment, operand);
      for (int length : lengths) {
        for (int to = 0; to <= 16; to += alignment) {
          for (int from = 0; from <= (function.equals("memset") ? 0 : 16); from += alignment) {
            checkOne(device, kernel, function, to, from, length);
          }
        }
      }
    }
  }

  private static void checkOne(
      Device device, Kernel kernel, String function, int to, int from, int length) {
    boolean overlaps = function.equals("memmove");
    byte[] expected = randomBytes((overlaps ? Math.max(to, from) : to) + length);
    byte[] original = overlaps ? expected : randomBytes(from + length);
    try (Buffer target = device.upload(expected);
        Buffer other = device.upload(original)) {
      Buffer source = overlaps ? target : other;
      kernel.launch(Launch.of(1, 1), target, (long) to, source, (long) from, (long) length);
      if (function.equals("memset")) {
        Arrays.fill(expected, to, to + length, FILL);
      } else {
        System.arraycopy(original, from, expected, to, length);
      }
      assertArrayEquals(expected, target.toByteArray(), length + " from " + from + " to " + to);
    }
  }

  private static byte[] randomBytes(int count) {
    byte[] bytes = new byte[Math.max(count, 1)];
    new Random(count).nextBytes(bytes);
    return bytes;
  }
}
