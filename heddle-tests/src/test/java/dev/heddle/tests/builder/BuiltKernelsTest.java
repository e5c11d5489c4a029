package dev.heddle.tests.builder;

import static dev.heddle.builder.Axis.X;
import static dev.heddle.builder.DataType.BF16;
import static dev.heddle.builder.DataType.F16;
import static dev.heddle.builder.DataType.F32;
import static dev.heddle.builder.DataType.F64;
import static dev.heddle.builder.DataType.I1;
import static dev.heddle.builder.DataType.I32;
import static dev.heddle.builder.DataType.I64;
import static dev.heddle.builder.DataType.I8;
import static dev.heddle.builder.DataType.PTR;
import static dev.heddle.builder.MemoryOrder.ACQUIRE;
import static dev.heddle.builder.MemoryOrder.ACQ_REL;
import static dev.heddle.builder.MemoryOrder.RELAXED;
import static dev.heddle.builder.MemoryOrder.RELEASE;
import static dev.heddle.builder.MemoryScope.BLOCK;
import static dev.heddle.builder.MemoryScope.DEVICE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.CompileException;
import dev.heddle.Options;
import dev.heddle.Source;
import dev.heddle.builder.Callee;
import dev.heddle.builder.CodeBuilder;
import dev.heddle.builder.Comparison;
import dev.heddle.builder.DataType;
import dev.heddle.builder.DeviceModule;
import dev.heddle.builder.FastMath;
import dev.heddle.builder.FunctionBuilder;
import dev.heddle.builder.Label;
import dev.heddle.builder.ModuleBuilder;
import dev.heddle.builder.Ref;
import dev.heddle.builder.Shuffle;
import dev.heddle.builder.Update;
import dev.heddle.builder.Value;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.testing.Tools;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Kernels from the builder, run on the simulator. */
class BuiltKernelsTest {
  /** Builds the values that a kernel writes out. */
  private interface Results extends BiFunction<ModuleBuilder, CodeBuilder, List<Value>> {}

  private static Value i32(int number) {
    return I32.constant(number);
  }

  /** A kernel whose parameter 0 is an integer. */
  private static DeviceModule writing(Results results) {
    return DeviceModule.build(
        "test",
        m ->
            m.kernel("k", I32, PTR.noAlias().aligned(16))
                .body(k -> {
                  List<Value> values = results.apply(m, k);
                  k.ifThen(k.ne(k.threadIndex(X), i32(0)), k::returnVoid);
                  for (int i = 0; i < values.size(); i++) {
                    Ref out = k.element(I32, k.parameter(1), i32(i));
                    k.store(out, k.convert(values.get(i), I32));
                  }
                }));
  }

  /** Checks what thread 0 of 64 computes when parameter 0 is 7. */
  private static void expect(Results results, int... expected) {
    DeviceModule module = writing(results);
    assertArrayEquals(expected, Built.run(module, 64, expected.length, 7));
    Built.checkWithTools(module);
  }

  @Test
  void numbersOfEveryKind() {
    DataType wide = DataType.integer(200);
    expect(
        (_, k) -> {
          Value seven = k.parameter(0);
          Value half = k.convert(seven, F16);
          Value huge = k.mul(k.convert(seven, wide), wide.constant(BigInteger.ONE.shiftLeft(150)));
          Value nan = F64.constant(Double.NaN);
          return List.of(
              k.mul(half, F16.constant(1.5)),
              k.add(k.convert(half, BF16), BF16.constant(2)),
              k.ushr(huge, wide.constant(149)),
              k.convertUnsigned(k.neg(k.convert(seven, I8)), I32),
              k.sqrt(k.abs(k.neg(k.convert(k.mul(seven, seven), F64)))),
              k.compare(Comparison.ULT, k.convert(seven, F64), nan),
              k.lt(k.convert(seven, F64), nan),
              k.bitcast(k.convert(k.freeze(seven), F32), I32));
        },
        10,
        9,
        14,
        249,
        7,
        1,
        0,
        Float.floatToIntBits(7));
  }

  @Test
  void vectorsAndStructs() {
    DataType four = DataType.vector(I32, 4);
    DataType pair = DataType.struct(I8, DataType.array(I32, 2));
    expect(
        (_, k) -> {
          Value seven = k.parameter(0);
          Value lanes = k.compose(four, i32(1), i32(2), seven, i32(4));
          Value sum = k.add(k.mul(lanes, k.splat(seven, 4)), four.constant(100));
          Value third = k.sub(seven, i32(5));
          Ref original = k.variable(k.insert(pair.zero(), 0, I8.constant(-3)));
          k.store(k.element(k.field(original, 1), i32(1)), seven);
          Ref copy = k.local(pair);
          k.copy(copy, original);
          return List.of(
              k.extract(sum, third),
              k.intrinsic("llvm.vector.reduce.add", I32, k.insert(sum, third, i32(0))),
              k.load(k.field(copy, 0)),
              k.extract(k.extract(k.load(copy), 1), 1));
        },
        149,
        349,
        -3,
        7);
  }

  @Test
  void memoryOfEveryKind() {
    DataType table = DataType.array(I32, 4);
    expect(
        (m, k) -> {
          Ref primes = m.constant("primes", table, MemorySegment.ofArray(new int[] {2, 3, 5, 0}));
          Ref scale = m.global("größe", F32, MemorySegment.ofArray(new float[] {2.5f}));
          Ref tile = m.shared("tile", DataType.array(I32, 64));
          Ref spill = m.dynamicShared("spill", I32);
          Value t = k.threadIndex(X);
          k.store(k.element(tile, t), k.mul(t, t));
          k.store(k.element(spill, t).asVolatile(), k.neg(t));
          k.barrier();
          Ref cursor = k.variable(tile.address());
          k.store(cursor, k.element(I32, k.load(cursor), k.parameter(0)).address());
          Value bits = k.convert(k.load(cursor), I64);
          Value again = k.convert(k.convert(bits, tile.address().type()), PTR);
          return List.of(
              k.load(k.element(primes, k.and(k.parameter(0), i32(2)))),
              k.mul(k.load(scale), F32.constant(4)),
              k.load(Ref.of(I32, again)),
              k.load(k.element(spill, i32(63))),
              k.load(m.constant("unset", I64)));
        },
        5,
        10,
        49,
        -63,
        0);
  }

  @Test
  void threadsWorkTogether() {
    expect(
        (m, k) -> {
          Ref sum = m.global("sum", F32);
          Ref lock = m.global("lock", I32);
          Ref guarded = m.global("guarded", I32);
          k.atomic(Update.ADD, sum, k.convert(k.globalIndex(X), F32), RELAXED, DEVICE);
          k.whileLoop(
              () -> k.ne(k.compareAndExchange(lock, i32(0), i32(1), ACQUIRE, BLOCK), i32(0)),
              () -> {});
          k.store(guarded, k.add(k.load(guarded), i32(2)));
          k.store(lock, i32(0), RELEASE, BLOCK);
          k.fence(ACQ_REL, DEVICE);
          k.barrier();
          Value total = k.convert(k.laneIndex(), F64);
          for (int distance = 16; distance > 0; distance /= 2) {
            total = k.add(total, k.shuffle(Shuffle.XOR, total, i32(distance)));
          }
          Value odd = k.convert(k.laneIndex(), I1);
          return List.of(
              k.load(sum, RELAXED, DEVICE),
              k.load(guarded),
              total,
              k.shuffle(Shuffle.DOWN, k.convert(k.laneIndex(), F16), k.parameter(0)),
              k.intrinsic("llvm.nvvm.vote.ballot.sync", I32, i32(-1), odd),
              k.globalSize(X));
        },
        2016,
        128,
        496,
        7,
        0xAAAAAAAA,
        64);
  }

  @Test
  void callsOfEveryKind() {
    DataType pair = DataType.struct(I32, I32);
    expect(
        (m, k) -> {
          FunctionBuilder factorial = m.function("factorial", I32, I32).inline(false);
          factorial.body(f -> {
            Value n = f.parameter(0);
            f.ifThenElse(
                f.le(n, i32(1)),
                () -> f.returnValue(n),
                () -> f.returnValue(f.mul(n, f.call(factorial, f.sub(n, i32(1))))));
          });
          Callee spoil =
              m.function("spoil", DataType.VOID, pair.byValue())
                  .body(f -> f.store(f.field(f.parameterRef(0), 1), i32(0)));
          Value seven = k.parameter(0);
          Ref mine = k.variable(k.compose(pair, seven, seven));
          k.call(spoil, mine.address());
          return List.of(
              k.call(factorial, seven),
              k.callIndirect(I32, factorial.address(), i32(4)),
              k.load(k.field(mine, 1)),
              k.intrinsic("llvm.ctpop", I32, seven),
              k.intrinsic("llvm.ctpop", I64, k.convert(k.neg(seven), I64)),
              k.intrinsic("llvm.ctlz", I32, seven, I1.zero()),
              k.purePtx("mad.lo.s32 $0, $1, $1, $2;", "=r,r,n", I32, seven, i32(1)),
              k.extract(k.ptx("mov.b32 $0, 1; mov.b32 $1, %ntid.x;", "=r,=r", pair), 1));
        },
        5040,
        24,
        7,
        3,
        62,
        29,
        50,
        64);
  }

  @Test
  void rawBlocksAndPhis() {
    expect(
        (_, k) -> {
          Label entry = k.currentLabel();
          Label one = k.newLabel();
          Label seven = k.newLabel();
          Label join = k.newLabel();
          k.switchOn(k.parameter(0), Map.of(1L, one, 7L, seven, -2L, join), join);
          k.bind(one);
          k.trap();
          k.bind(seven);
          Value doubled = k.convert(k.add(k.parameter(0), k.parameter(0)), F16);
          k.bind(join);
          Value phi = k.phi(F16);
          k.addIncoming(phi, F16.constant(3), entry);
          k.addIncoming(phi, doubled, seven);
          return List.of(phi);
        },
        14);
  }

  @Test
  void kernelTakesStructByValue() {
    DataType pair = DataType.struct(I8, I32);
    DeviceModule module =
        DeviceModule.build(
            "test",
            m ->
                m.kernel("k", pair.byValue(), PTR)
                    .maxThreads(128)
                    .body(k -> k.copy(Ref.of(I32, k.parameter(1)), k.field(k.parameterRef(0), 1))));
    assertEquals(258, Built.run(module, 1, 1, (Object) new byte[] {9, 0, 0, 0, 2, 1, 0, 0})[0]);
    assertTrue(Built.compile(module, Built.USUAL).contains(".maxntid 128"));
  }

  @Test
  void printfWidensItsArguments() {
    DeviceModule module =
        DeviceModule.build(
            "test",
            m ->
                m.kernel("k")
                    .body(k -> {
                      Value minus = I8.constant(-2);
                      k.printf("%d %u %5.1f", minus, minus, F16.constant(0.5));
                      k.printf(" %lld%%", I64.constant(1L << 40));
                      k.printf(" é\n");
                    }));
    var printed = new ByteArrayOutputStream();
    try (Device device = Device.simulator(SimulatorOptions.defaults().withOutput(printed))) {
      device.load(Built.compile(module, Built.USUAL)).kernel("k").launch(Launch.of(1, 1));
    }
    assertEquals("-2 254   0.5 1099511627776% é\n", printed.toString(UTF_8));
    Built.checkWithTools(module);
  }

  @Test
  void libdeviceIsCheckedWhenItIsLinked() {
    Options options = Built.USUAL.withLibdevice(Source.of(Tools.libdevice()));
    BiFunction<String, DataType, String> compile =
        (name, type) ->
            Built.compile(
                writing(
                    (_, k) -> List.of(k.libdevice(name, type, k.convert(k.parameter(0), type)))),
                options);
    assertEquals(1096, Built.run(compile.apply("__nv_expf", F32), 1, 1, 7)[0]);
    assertEquals(
        "__nv_expf is called as double (double), but libdevice has float (float)",
        assertThrows(CompileException.class, () -> compile.apply("__nv_expf", F64))
            .diagnostic()
            .message());
    assertEquals(
        "libdevice has no function __nv_nothing",
        assertThrows(CompileException.class, () -> compile.apply("__nv_nothing", F32))
            .diagnostic()
            .message());
  }

  @Test
  void builtModuleServesAsLibrary() {
    DeviceModule library =
        DeviceModule.build(
            "library",
            m ->
                m.function("twice", I32, I32)
                    .exported()
                    .body(f -> f.returnValue(f.shl(f.parameter(0), i32(1)))));
    DeviceModule module =
        writing((m, k) -> List.of(k.call(m.external("twice", I32, I32), k.parameter(0))));
    String ptx = Built.compile(module, Built.USUAL.withLibrary(Source.of(library)));
    assertEquals(14, Built.run(ptx, 1, 1, 7)[0]);
  }

  @Test
  void sourceLinesSurviveInlining() {
    DeviceModule module =
        writing((m, k) -> {
          Callee square =
              m.function("square", I32, I32)
                  .body(f -> {
                    f.line("lib \"ü\".src", 3, 5);
                    f.returnValue(f.mul(f.parameter(0), f.parameter(0)));
                  });
          Value early = k.call(square, k.parameter(0));
          k.line("main.src", 10, 2);
          Value late = k.call(square, early);
          k.line("included.src", 20, 0);
          return List.of(late);
        });
    String ptx = Built.compile(module, Built.USUAL).replaceAll("\\s+", " ");
    assertTrue(ptx.matches(".*\\.loc \\d 3 5, .*inlined_at \\d 10 2.*\\.loc \\d 20 0.*"), ptx);
    assertTrue(ptx.contains("\"included.src\""), ptx);
    Built.checkWithTools(module);
  }

  @Test
  void fastMathAppliesWhileItIsSet() {
    for (FastMath[] freedoms : new FastMath[][] {{}, {FastMath.APPROXIMATE}, {FastMath.ALL}}) {
      DeviceModule module =
          writing((_, k) -> {
            k.fastMath(freedoms);
            return List.of(k.div(F32.constant(3), k.convert(k.parameter(0), F32)));
          });
      assertEquals(freedoms.length == 0, Built.compile(module, Built.USUAL).contains("div.rn.f32"));
    }
  }

  @Test
  void manyThreadsCompileOneModuleForManyTargets() {
    DeviceModule module = writing((m, k) -> List.of(k.load(m.shared("cell", I32).asVolatile())));
    List<Options> targets =
        List.of(Built.USUAL, Built.USUAL.withShortPointers(true).withGpu("sm_90"));
    List<String> expected = targets.stream().map(target -> Built.compile(module, target)).toList();
    assertFalse(expected.get(0).contains("sm_90"));
    IntStream.range(0, 64)
        .parallel()
        .forEach(i -> assertEquals(expected.get(i % 2), Built.compile(module, targets.get(i % 2))));
  }
}
