package dev.heddle.run.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Fault;
import dev.heddle.run.Launch;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.Limit;
import dev.heddle.run.LoadedModule;
import dev.heddle.run.Race;
import dev.heddle.run.SimulatorOptions;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * A kernel made from a few lines of PTX. It has registers of each width, its thread and block in
 * {@code %tid0} and {@code %bid}, the global words {@code out} and {@code flag}, the address of its
 * own word of {@code out} in {@code %mine}, and the shared bytes {@code tile}.
 */
final class TestKernel {
  /** What a launch left behind. */
  record Outcome(LaunchResult result, ByteBuffer out, String printed) {
    int word(int index) {
      return out.getInt(Integer.BYTES * index);
    }

    Fault fault() {
      return result.fault().orElseThrow(() -> new AssertionError("the kernel does not fault"));
    }
  }

  private static final int OUT_BYTES = 4096;

  private final String body;
  private String target = "sm_100";
  private String declarations = "";
  private String directives = "";
  private final Map<Limit, Long> limits = new EnumMap<>(Limit.class);
  private Launch launch = Launch.of(1, 1);
  private SimulatorOptions options = SimulatorOptions.defaults();

  TestKernel(String body) {
    this.body = body;
  }

  TestKernel on(String gpu) {
    target = gpu;
    return this;
  }

  TestKernel declaring(String ptx) {
    declarations = ptx;
    return this;
  }

  TestKernel directed(String ptx) {
    directives = ptx;
    return this;
  }

  TestKernel launching(int blocks, int threads) {
    return launching(Launch.of(blocks, threads));
  }

  TestKernel launching(Launch shape) {
    launch = shape;
    return this;
  }

  TestKernel allowing(Limit limit, long bytes) {
    limits.put(limit, bytes);
    return this;
  }

  TestKernel seeded(long schedule) {
    options = options.withSchedule(schedule);
    return this;
  }

  TestKernel with(UnaryOperator<SimulatorOptions> change) {
    options = change.apply(options);
    return this;
  }

  TestKernel counting() {
    options = options.withStatistics(true);
    return this;
  }

  String ptx() {
    return """
    .version 9.0
    .target %s
    .address_size 64
    .global .align 32 .b8 out[4096];
    .global .align 16 .b32 flag[4];
    .shared .align 16 .b8 tile[1024];
    %s
    .visible .entry test() %s {
      .reg .pred %%p<8>; .reg .b16 %%h<8>; .reg .b32 %%r<16>, %%tid0, %%bid;
      .reg .b64 %%d<8>, %%mine; .reg .b128 %%q<2>;
      mov.u32 %%tid0, %%tid.x; mov.u32 %%bid, %%ctaid.x; mov.u32 %%r15, %%ntid.x;
      mad.lo.u32 %%r15, %%r15, %%bid, %%tid0; mov.u64 %%mine, out;
      mad.wide.u32 %%mine, %%r15, 4, %%mine;
    %s
    }
    """
        .formatted(target, declarations, directives, body);
  }

  /** Runs the kernel, which may fault. */
  Outcome attempt() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (Simulator simulator = new Simulator(options.withOutput(printed));
        LoadedModule module = simulator.load(ptx(), "test.ptx")) {
      limits.forEach(simulator::setLimit);
      LaunchResult result = module.launch("test", launch, List.of());
      byte[] out = new byte[OUT_BYTES];
      simulator.read(module.addressOf("out"), MemorySegment.ofArray(out));
      return new Outcome(
          result,
          ByteBuffer.wrap(out).order(ByteOrder.LITTLE_ENDIAN),
          printed.toString(StandardCharsets.UTF_8));
    }
  }

  /** Runs the kernel, which must not fault. */
  Outcome run() {
    Outcome outcome = attempt();
    assertEquals(Optional.empty(), outcome.result().fault());
    return outcome;
  }

  /** Runs the kernel, whose fault must be of a kind and say something. */
  Fault expectFault(Fault.Kind kind, String words) {
    Fault fault = attempt().fault();
    assertEquals(kind, fault.kind(), fault.message());
    assertTrue(fault.message().contains(words), fault.message());
    return fault;
  }

  /** Runs the kernel, in which each thread must leave a value in its word. */
  void expectWords(IntUnaryOperator ofThread) {
    Outcome outcome = run();
    for (int thread = 0; thread < launch.grid().count() * launch.block().count(); thread++) {
      assertEquals(ofThread.applyAsInt(thread), outcome.word(thread), "thread " + thread);
    }
  }

  List<Race> races() {
    options = options.withCheckRaces(true);
    return run().result().races();
  }
}
