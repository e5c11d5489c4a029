package dev.heddle.run.sim;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Dim3;
import dev.heddle.run.Fault;
import dev.heddle.run.KernelException;
import dev.heddle.run.Launch;
import dev.heddle.run.LaunchResult;
import dev.heddle.run.Race;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.TensorMap;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One cluster whose shared memory and registers a test fills before a few lines of PTX, and reads
 * afterwards. The lines have the registers {@code %v0} to {@code %v63}, the shared addresses {@code
 * %s} of the data and {@code %bar} of an mbarrier for one arrival, a tensor map at {@code %map},
 * {@code %global}, and the predicates {@code %one} for thread 0 and {@code %first} for its warp.
 */
final class TensorKernel {
  static final int SHARED_BYTES = 24 << 10;
  static final int GLOBAL_BYTES = 8 << 10;
  static final String WAIT =
      "{ w: mbarrier.try_wait.parity.shared.b64 %p0, [%bar], 0; @!%p0 bra w; }";
  static final String SYNC = "barrier.cluster.arrive; barrier.cluster.wait;";
  private static final int REGISTERS = 64;

  final ByteBuffer global = bytes(GLOBAL_BYTES);
  private final ByteBuffer shared;
  private final int[] registers;
  private final int blocks;
  private final int threads;
  private Function<Long, TensorMap> map;
  private String directives = "";
  private String functions = "";
  private boolean checksRaces;

  TensorKernel(int blocks, int threads) {
    this.blocks = blocks;
    this.threads = threads;
    shared = bytes(blocks * SHARED_BYTES);
    registers = new int[blocks * threads * REGISTERS];
  }

  /** Returns the names of some of the registers, in braces. */
  static String vector(int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(i -> "%v" + i)
        .collect(Collectors.joining(",", "{", "}"));
  }

  /** Gives the map, from the address of the global bytes. */
  TensorKernel mapping(Function<Long, TensorMap> maker) {
    map = maker;
    return this;
  }

  TensorKernel calling(String ptx) {
    functions = ptx;
    return this;
  }

  TensorKernel directed(String ptx) {
    directives = ptx;
    return this;
  }

  ByteBuffer shared(int block) {
    return shared.slice(block * SHARED_BYTES, SHARED_BYTES).order(LITTLE_ENDIAN);
  }

  /** Returns a register of a thread, which is counted through the blocks. */
  int get(int thread, int register) {
    return registers[thread * REGISTERS + register];
  }

  /** Adds bits to a thread's registers, counted from the start of one of them. */
  void put(int thread, int register, int bit, int bits) {
    registers[thread * REGISTERS + register + bit / 32] |= bits << bit;
  }

  /** Runs the lines, which must have no fault and no race. */
  void run(String lines) {
    assertEquals(List.of(), races(lines));
  }

  /** Runs the lines without the race checker. They must have no fault. */
  void runUnchecked(String lines) {
    checksRaces = false;
    assertEquals(Optional.empty(), launch(lines).fault());
  }

  List<Race> races(String lines) {
    checksRaces = true;
    LaunchResult result = launch(lines);
    assertEquals(Optional.empty(), result.fault());
    return result.races();
  }

  void expectFault(String lines, Fault.Kind kind, String words) {
    checksRaces = false;
    Fault fault = launch(lines).fault().orElseThrow();
    assertTrue(fault.message().contains(words), fault.message());
    assertEquals(kind, fault.kind());
  }

  private LaunchResult launch(String lines) {
    try (Device device =
        Device.simulator(SimulatorOptions.defaults().withCheckRaces(checksRaces))) {
      Buffer tensor = device.upload(copyOf(global));
      Buffer tiles = device.upload(copyOf(shared));
      Buffer values = device.upload(registers);
      Object first = map == null ? new byte[TensorMap.BYTES] : map.apply(tensor.address());
      Launch launch =
          Launch.of(blocks, threads)
              .withCluster(Dim3.of(blocks))
              .withSharedBytes(SHARED_BYTES + 16);
      LaunchResult result;
      try {
        result =
            device.load(ptx(lines)).kernel("test").launch(launch, first, tensor, tiles, values);
      } catch (KernelException e) {
        return e.result();
      }
      global.put(0, tensor.toByteArray());
      shared.put(0, tiles.toByteArray());
      System.arraycopy(values.toIntArray(), 0, registers, 0, registers.length);
      return result;
    }
  }

  private String ptx(String lines) {
    String eachChunk =
        """
        { mul.lo.u32 %r0, %thread, 16;
        next: cvt.u64.u32 %d0, %r0; add.u64 %d0, %d0, %tiles; add.u32 %r1, %r0, %s; MOVE
          mad.lo.u32 %r0, THREADS, 16, %r0; setp.lt.u32 %p0, %r0, BYTES; @%p0 bra next; }
        """;
    return """
    .version 9.0
    .target sm_100a
    .address_size 64
    .extern .shared .align 1024 .b8 data[]; FUNCTIONS
    .entry test(.param .align 64 .b8 map[128], .param .u64 g, .param .u64 t, .param .u64 v) MORE {
      .reg .b32 %v<64>, %r<8>, %s, %bar, %thread, %block; .reg .pred %p<2>, %one, %first;
      .reg .b64 %d<4>, %map, %global, %tiles, %values; .reg .b128 %q;
      mov.u32 %s, data; add.u32 %bar, %s, BYTES; mov.u32 %thread, %tid.x; mov.u32 %block, %ctaid.x;
      setp.eq.u32 %one, %thread, 0; setp.lt.u32 %first, %thread, 32;
      cvta.param.u64 %map, map; ld.param.u64 %global, [g];
      ld.param.u64 %tiles, [t]; mad.wide.u32 %tiles, %block, BYTES, %tiles;
      ld.param.u64 %values, [v]; mad.lo.u32 %r0, %block, THREADS, %thread;
      mad.wide.u32 %values, %r0, 256, %values;
      @%one mbarrier.init.shared.b64 [%bar], 1;
    """
        .concat(eachVector("ld.global.v8.b32 VECTOR, [%values+AT];"))
        .concat(eachChunk.replace("MOVE", "ld.global.b128 %q, [%d0]; st.shared.b128 [%r1], %q;"))
        .concat("fence.proxy.async;" + SYNC + "\n" + lines + "\n" + SYNC)
        .concat(eachChunk.replace("MOVE", "ld.shared.b128 %q, [%r1]; st.global.b128 [%d0], %q;"))
        .concat(eachVector("st.global.v8.b32 [%values+AT], VECTOR;") + "}")
        .replace("BYTES", "" + SHARED_BYTES)
        .replace("THREADS", "" + threads)
        .replace("FUNCTIONS", functions)
        .replace("MORE", directives);
  }

  private static String eachVector(String line) {
    return IntStream.range(0, REGISTERS / 8)
        .mapToObj(i -> line.replace("VECTOR", vector(8 * i, 8)).replace("AT", "" + 32 * i))
        .collect(Collectors.joining("\n"));
  }

  private static byte[] copyOf(ByteBuffer bytes) {
    return MemorySegment.ofBuffer(bytes).toArray(ValueLayout.JAVA_BYTE);
  }

  private static ByteBuffer bytes(int count) {
    return ByteBuffer.allocate(count).order(LITTLE_ENDIAN);
  }
}
