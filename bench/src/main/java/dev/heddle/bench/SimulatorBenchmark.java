package dev.heddle.bench;

import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Dim3;
import dev.heddle.run.Launch;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.PtxModule;
import dev.heddle.run.SimulatorOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The simulator against plain Java, and the race checker and weak memory against the plain
 * simulator, in a heap of 4 GB.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 3, time = 2)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xmx4g", "-XX:+UseSerialGC"})
public class SimulatorBenchmark {
  private static final int SIDE = 256;
  private static final Dim3 TILE = Dim3.of(16, 16);
  private static final Launch TILES = Launch.of(Dim3.of(SIDE / TILE.x(), SIDE / TILE.y()), TILE);
  private static final Launch CROWD = Launch.of(400, 256);
  private static final int CROWD_THREADS = (int) (CROWD.grid().count() * CROWD.block().count());

  private final float[] a = smallIntegers(1);
  private final float[] b = smallIntegers(2);
  private final Simulation plain = new Simulation(SimulatorOptions.defaults(), a, b);
  private final Simulation checked =
      new Simulation(SimulatorOptions.defaults().withCheckRaces(true), a, b);
  private final Simulation weak =
      new Simulation(SimulatorOptions.defaults().withWeakMemory(true), a, b);

  /** Multiplies two 256 by 256 matrices with three nested loops. */
  @Benchmark
  public float[] matmulInJava() {
    float[] c = new float[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++) {
      for (int column = 0; column < SIDE; column++) {
        float sum = 0;
        for (int k = 0; k < SIDE; k++) {
          sum += a[row * SIDE + k] * b[k * SIDE + column];
        }
        c[row * SIDE + column] = sum;
      }
    }
    return c;
  }

  /** Multiplies them in tiles of shared memory. */
  @Benchmark
  public LaunchResult matmulSimulated() {
    return plain.multiply();
  }

  /** Does the same while looking for races. */
  @Benchmark
  public LaunchResult matmulRaceChecked() {
    return checked.multiply();
  }

  /** Multiplies them in tiles with weak memory, which should take at most 15 times as long. */
  @Benchmark
  public LaunchResult matmulWeak() {
    return weak.multiply();
  }

  /** Has 102,400 threads release a word each through one counter, and the last read them all. */
  @Benchmark
  public LaunchResult gatherSimulated() {
    return plain.gather();
  }

  /** Does the same while looking for races. */
  @Benchmark
  public LaunchResult gatherRaceChecked() {
    return checked.gather();
  }

  /** Gathers with weak memory. */
  @Benchmark
  public LaunchResult gatherWeak() {
    return weak.gather();
  }

  /** Fails the benchmark unless each simulator computes the right answers. */
  @TearDown
  public void verify() {
    for (Simulation simulation : new Simulation[] {plain, checked, weak}) {
      simulation.multiply();
      simulation.gather();
      if (!Arrays.equals(matmulInJava(), simulation.product.toFloatArray())
          || simulation.words.toIntArray()[0] != CROWD_THREADS) {
        throw new IllegalStateException("the simulator's result is wrong");
      }
    }
  }

  /** Returns a matrix whose products and sums are exact, whether or not they are fused. */
  private static float[] smallIntegers(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float[] matrix = new float[SIDE * SIDE];
    for (int i = 0; i < matrix.length; i++) {
      matrix[i] = random.nextInt(-8, 9);
    }
    return matrix;
  }

  /** A simulator with the kernels and their buffers. */
  private static final class Simulation {
    private final PtxModule module;
    private final Buffer left;
    private final Buffer right;
    private final Buffer product;
    private final Buffer words;

    Simulation(SimulatorOptions options, float[] a, float[] b) {
      Device device = Device.simulator(options);
      try (InputStream ptx = SimulatorBenchmark.class.getResourceAsStream("simulated.ptx")) {
        byte[] text = Objects.requireNonNull(ptx).readAllBytes();
        module = device.load(new String(text, StandardCharsets.UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      left = device.upload(a);
      right = device.upload(b);
      product = device.upload(new float[SIDE * SIDE]);
      words = device.upload(new int[CROWD_THREADS]);
    }

    LaunchResult multiply() {
      return module.kernel("matmul").launch(TILES, left, right, product);
    }

    LaunchResult gather() {
      return module.kernel("gather").launch(CROWD, words);
    }
  }
}
