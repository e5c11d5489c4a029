package dev.heddle.tests.random;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.fail;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import dev.heddle.run.PtxModule;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.testing.Tools;
import dev.heddle.tests.Kernels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every way of compiling a random program computes what its raw form does at {@code -O0}. The
 * property {@code seeds}, as in {@code -Dseeds=1000..2000}, chooses other programs.
 */
class DifferentialTest {
  private static final Options PLAIN = Options.defaults().withGpu("sm_80").withOptimization(0);
  private static final Options FULL = PLAIN.withOptimization(3);
  private static final int FEW = 8;

  static IntStream seeds() {
    String[] range = System.getProperty("seeds", "0..150").split("\\.\\.", 2);
    return IntStream.range(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
  }

  /** Those for which another program is started. */
  static IntStream fewSeeds() {
    return seeds().filter(seed -> seed % FEW == 0);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void bothFormsComputeTheSame(int seed) throws IOException {
    String raw = RandomProgram.forBlock(seed, true);
    String inPhis = RandomProgram.forBlock(seed, false);
    int[] expected = run(raw, PLAIN, seed);
    check(expected, raw, FULL.withShortPointers(seed % 2 == 0), seed);
    check(expected, inPhis, FULL.withShortPointers(seed % 2 == 1), seed);
    check(
        expected,
        seed % 3 == 0 ? raw : inPhis,
        PLAIN.withOptimization(seed % 3 == 1 ? 0 : 1),
        seed);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("fewSeeds")
  void whatLlvmOptimisedComputesTheSame(int seed) throws IOException {
    String raw = RandomProgram.forBlock(seed, true);
    byte[] optimised =
        Tools.run(raw.getBytes(UTF_8), Tools.llvm("opt"), "-S", "-O3", "-mcpu=sm_80");
    check(run(raw, PLAIN, seed), new String(optimised, UTF_8), FULL, seed);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("fewSeeds")
  void machineCodeComputesTheSame(int seed) throws IOException {
    Tools.program("nvdisasm");
    String raw = RandomProgram.forBlock(seed, true);
    Options options = FULL.withShortPointers(seed / FEW % 2 == 1);
    check(run(raw, PLAIN, seed), raw, seed, () -> run(Device::sass, raw, options, seed));
  }

  private static void check(int[] expected, String ir, Options options, int seed)
      throws IOException {
    check(expected, ir, seed, () -> run(ir, options, seed));
  }

  private static void check(int[] expected, String ir, int seed, Supplier<int[]> run)
      throws IOException {
    try {
      assertArrayEquals(expected, run.get());
    } catch (AssertionError | RuntimeException e) {
      Path file = Files.createDirectories(Path.of("target")).resolve("random-" + seed + ".ll");
      fail(Files.writeString(file, ir).toAbsolutePath() + " is compiled wrongly", e);
    }
  }

  private static int[] run(String ir, Options options, int seed) {
    return run(Device::simulator, ir, options, seed);
  }

  /** All the memory that the kernel can write. */
  private static int[] run(
      Function<SimulatorOptions, Device> open, String ir, Options options, int seed) {
    try (Device device = open.apply(SimulatorOptions.defaults().withSchedule(seed))) {
      PtxModule module = device.load(Kernels.compile(ir, options));
      Buffer table = device.upload(table(seed));
      Buffer out = device.upload(new int[RandomProgram.THREADS * Buffers.BYTES / Integer.BYTES]);
      Launch block = Launch.of(1, RandomProgram.THREADS);
      module.kernel("main").launch(block, seed % 8, RandomProgram.BIAS, table, out);
      int[] global = module.variable("global").toIntArray();
      return IntStream.concat(IntStream.of(out.toIntArray()), IntStream.of(global)).toArray();
    }
  }

  /** Half the numbers are small, so that comparisons with constants go both ways. */
  private static int[] table(int seed) {
    return new Random(seed).ints(Rows.TABLE_WORDS).map(n -> n % 2 == 0 ? n >> 28 : n).toArray();
  }
}
