package dev.heddle.bench;

import static dev.heddle.builder.DataType.F32;
import static dev.heddle.builder.DataType.I32;
import static dev.heddle.builder.DataType.PTR;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Source;
import dev.heddle.bench.common.Llvm;
import dev.heddle.bench.common.Processes;
import dev.heddle.bench.common.Workload;
import dev.heddle.builder.Axis;
import dev.heddle.builder.CodeBuilder;
import dev.heddle.builder.DeviceModule;
import dev.heddle.builder.MemoryOrder;
import dev.heddle.builder.MemoryScope;
import dev.heddle.builder.Ref;
import dev.heddle.builder.Shuffle;
import dev.heddle.builder.Update;
import dev.heddle.builder.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Building and compiling a small kernel, against llc on the same IR. The aim is that {@link
 * #buildAndCompile} takes at most a tenth of {@link #llc} less {@link #llcStartUp}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(BuilderBenchmark.COPIES)
@Warmup(iterations = 2)
@Measurement(iterations = 20)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC")
public class BuilderBenchmark {
  /** One kernel is lost in the noise of llc's start-up, so llc gets a module of many. */
  static final int COPIES = 200;

  private static final Options OPTIONS = Options.defaults().withGpu("sm_80").withThreads(1);

  @Param({"saxpy", "dot"})
  public String kernel = "";

  private final Heddle heddle = new Heddle();
  private final Processes processes;
  private List<List<String>> onNothing = List.of();
  private List<List<String>> onCopies = List.of();

  /** Makes the folder for llc's inputs. */
  public BuilderBenchmark() {
    try {
      processes = new Processes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes llc's inputs. */
  @Setup
  public void writeInputs() throws IOException {
    onNothing = llcOn(0);
    onCopies = llcOn(COPIES);
  }

  /** Deletes llc's inputs. */
  @TearDown
  public void deleteInputs() throws IOException {
    processes.close();
  }

  /**
   * Goes from nothing to PTX text, for one module of one kernel at a time. The warm-up is a count,
   * so that a busy machine does not cut it short.
   */
  @Benchmark
  @Warmup(iterations = 10, batchSize = 75)
  @Measurement(iterations = 200)
  public void buildAndCompile(Blackhole sink) {
    for (int i = 0; i < COPIES; i++) {
      sink.consume(heddle.compile(Source.of(build(1)), OPTIONS).text());
    }
  }

  /** Runs llc, and counts its time for each kernel. */
  @Benchmark
  public void llc() throws IOException {
    processes.run(onCopies, Redirect.DISCARD);
  }

  /** Runs llc on an empty module, and counts the share of that in {@link #llc}. */
  @Benchmark
  public void llcStartUp() throws IOException {
    processes.run(onNothing, Redirect.DISCARD);
  }

  private List<List<String>> llcOn(int count) throws IOException {
    Path file = Files.writeString(processes.file(count + ".ll"), build(count).toLlvm());
    List<String> flags = List.of("-mcpu=sm_80", "-mattr=+ptx70", "-O2");
    return List.of(Llvm.llc(new Workload(file, flags, false, false), file));
  }

  private DeviceModule build(int count) {
    return DeviceModule.build(
        kernel,
        m -> {
          for (int i = 0; i < count; i++) {
            if (kernel.equals("saxpy")) {
              m.kernel(kernel + i, I32, F32, PTR, PTR).body(BuilderBenchmark::saxpy);
            } else {
              m.kernel(kernel + i, I32, PTR, PTR, PTR).body(BuilderBenchmark::dot);
            }
          }
        });
  }

  private static void saxpy(CodeBuilder k) {
    Value i = k.globalIndex(Axis.X);
    k.ifThen(
        k.lt(i, k.parameter(0)),
        () -> {
          Ref x = k.element(F32, k.parameter(2), i);
          Ref y = k.element(F32, k.parameter(3), i);
          k.store(y, k.fma(k.parameter(1), k.load(x), k.load(y)));
        });
  }

  /** A loop over the grid, a sum over each warp, and an atomic addition. */
  private static void dot(CodeBuilder k) {
    Ref sum = k.variable(F32.zero());
    k.forLoop(
        k.globalIndex(Axis.X),
        k.parameter(0),
        k.globalSize(Axis.X),
        i -> {
          Value x = k.load(k.element(F32, k.parameter(1), i));
          Value y = k.load(k.element(F32, k.parameter(2), i));
          k.store(sum, k.fma(x, y, k.load(sum)));
        });
    Value total = k.load(sum);
    for (int distance = 16; distance > 0; distance /= 2) {
      total = k.add(total, k.shuffle(Shuffle.DOWN, total, I32.constant(distance)));
    }
    k.ifThen(k.ne(k.laneIndex(), I32.zero()), k::returnVoid);
    Ref result = Ref.of(F32, k.parameter(3));
    k.atomic(Update.ADD, result, total, MemoryOrder.RELAXED, MemoryScope.DEVICE);
  }
}
