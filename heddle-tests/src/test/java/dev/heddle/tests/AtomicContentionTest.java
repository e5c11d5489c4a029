package dev.heddle.tests;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import dev.heddle.run.PtxModule;
import dev.heddle.run.SimulatorOptions;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Two warps update two neighbouring cells at once, with every operation at every width. Each update
 * must have started from the value that exactly one other left, and the cells around must survive.
 */
class AtomicContentionTest {
  private static final int THREADS = 64;
  private static final int CELLS = 4;
  private static final int SCHEDULES = 3;
  private static final String INTEGER_OPERATIONS =
      "xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat cmpxchg";
  private static final String FLOAT_OPERATIONS = "xchg fadd fsub fmax fmin fmaximum fminimum";

  private static final String KERNEL =
      """
      define ptx_kernel void @NAME(ptr addrspace(1) %cells, ptr %values, ptr %olds) {
      entry:
        %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
        %first = icmp eq i32 %thread, 0
        %bytes = select i1 %first, i32 BYTES, i32 0
        call void @llvm.memcpy.p3.p1.i32(ptr addrspace(3) align 16 @staged, ptr addrspace(1) align 16 %cells, i32 %bytes, i1 false)
        call void @llvm.nvvm.barrier0()
        %odd = and i32 %thread, 1
        %index = add i32 %odd, 1
        %cell = getelementptr TYPE, POINTER BASE, i32 %index
        %value.at = getelementptr TYPE, ptr %values, i32 %thread
        %value = load TYPE, ptr %value.at
        UPDATE
        %old.at = getelementptr TYPE, ptr %olds, i32 %thread
        store TYPE %old, ptr %old.at
        call void @llvm.nvvm.barrier0()
        %back = select i1 IS_SHARED, i32 %bytes, i32 0
        call void @llvm.memcpy.p1.p3.i32(ptr addrspace(1) align 16 %cells, ptr addrspace(3) align 16 @staged, i32 %back, i1 false)
        ret void
      }
      """;

  /** Adds the value by compare-and-swap, starting from a guess that is mostly wrong. */
  private static final String EXCHANGE =
      """
      br label %retry
      retry:
        %guess = phi TYPE [ 0, %entry ], [ %old, %retry ]
        %sum = add TYPE %guess, %value
        %pair = cmpxchg POINTER %cell, TYPE %guess, TYPE %sum acq_rel acquire
        %old = extractvalue { TYPE, i1 } %pair, 0
        %swapped = extractvalue { TYPE, i1 } %pair, 1
        br i1 %swapped, label %done, label %retry
      done:
      """;

  private record Case(String operation, String type, int bits, boolean shared) {
    String name() {
      return String.join("_", operation, type, shared ? "shared" : "global");
    }

    String kernel() {
      String update = "%old = atomicrmw " + operation + " POINTER %cell, TYPE %value acq_rel";
      return KERNEL
          .replace("UPDATE", operation.equals("cmpxchg") ? EXCHANGE : update)
          .replace("NAME", name())
          .replace("TYPE", type)
          .replace("BYTES", Integer.toString(CELLS * bits / 8))
          .replace("POINTER", shared ? "ptr addrspace(3)" : "ptr addrspace(1)")
          .replace("BASE", shared ? "@staged" : "%cells")
          .replace("IS_SHARED", Boolean.toString(shared));
    }

    /** Floats are small whole numbers, so that every sum is exact. */
    BigInteger sample(Random random) {
      if (type.startsWith("i")) {
        return new BigInteger(random.nextBoolean() ? bits : 4, random);
      }
      return encode(random.nextInt(7) - 3);
    }

    BigInteger apply(BigInteger old, BigInteger value) {
      BigInteger result =
          switch (operation) {
            case "xchg" -> value;
            case "add", "cmpxchg" -> old.add(value);
            case "sub" -> old.subtract(value);
            case "and" -> old.and(value);
            case "nand" -> old.and(value).not();
            case "or" -> old.or(value);
            case "xor" -> old.xor(value);
            case "max" -> signed(old).max(signed(value));
            case "min" -> signed(old).min(signed(value));
            case "umax" -> old.max(value);
            case "umin" -> old.min(value);
            case "uinc_wrap" -> old.compareTo(value) >= 0 ? ZERO : old.add(ONE);
            case "udec_wrap" ->
                old.signum() == 0 || old.compareTo(value) > 0 ? value : old.subtract(ONE);
            case "usub_cond" -> old.compareTo(value) >= 0 ? old.subtract(value) : old;
            case "usub_sat" -> old.subtract(value).max(ZERO);
            case "fadd" -> encode(decode(old) + decode(value));
            case "fsub" -> encode(decode(old) - decode(value));
            case "fmax", "fmaximum" -> encode(Math.max(decode(old), decode(value)));
            default -> encode(Math.min(decode(old), decode(value)));
          };
      return result.mod(ONE.shiftLeft(bits));
    }

    private BigInteger signed(BigInteger value) {
      return value.testBit(bits - 1) ? value.subtract(ONE.shiftLeft(bits)) : value;
    }

    private BigInteger encode(double number) {
      long pattern =
          switch (type) {
            case "half" -> Float.floatToFloat16((float) number);
            case "bfloat" -> Float.floatToIntBits((float) number) >> 16;
            case "float" -> Float.floatToIntBits((float) number);
            default -> Double.doubleToLongBits(number);
          };
      return BigInteger.valueOf(pattern).mod(ONE.shiftLeft(bits));
    }

    private double decode(BigInteger pattern) {
      return switch (type) {
        case "half" -> Float.float16ToFloat(pattern.shortValue());
        case "bfloat" -> Float.intBitsToFloat(pattern.intValue() << 16);
        case "float" -> Float.intBitsToFloat(pattern.intValue());
        default -> Double.longBitsToDouble(pattern.longValue());
      };
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sm_50, false", "sm_50, true", "sm_60, false", "sm_60, true",
    "sm_70, false", "sm_70, true", "sm_90, false", "sm_90, true"
  })
  void everyUpdateTakesEffectOnce(String gpu, boolean shortPointers) {
    List<Case> cases = cases(gpu.equals("sm_90"));
    String ptx =
        Kernels.compile(
            "@staged = addrspace(3) global [64 x i8] undef, align 16\n"
                + cases.stream().map(Case::kernel).collect(Collectors.joining()),
            Options.defaults().withGpu(gpu).withShortPointers(shortPointers));
    for (int schedule = 0; schedule < SCHEDULES; schedule++) {
      try (Device device = Device.simulator(SimulatorOptions.defaults().withSchedule(schedule))) {
        PtxModule module = device.load(ptx);
        Random random = new Random(schedule);
        cases.forEach(update -> check(update, device, module, random));
      }
    }
  }

  private static List<Case> cases(boolean has128) {
    List<Case> cases = new ArrayList<>();
    for (boolean shared : new boolean[] {false, true}) {
      for (String operation : INTEGER_OPERATIONS.split(" ", -1)) {
        for (int bits = 8; bits <= (has128 ? 128 : 64); bits *= 2) {
          cases.add(new Case(operation, "i" + bits, bits, shared));
        }
      }
      for (String operation : FLOAT_OPERATIONS.split(" ", -1)) {
        cases.add(new Case(operation, "half", 16, shared));
        cases.add(new Case(operation, "bfloat", 16, shared));
        cases.add(new Case(operation, "float", 32, shared));
        cases.add(new Case(operation, "double", 64, shared));
      }
    }
    return cases;
  }

  private static void check(Case update, Device device, PtxModule module, Random random) {
    List<BigInteger> before = Stream.generate(() -> update.sample(random)).limit(CELLS).toList();
    List<BigInteger> values = Stream.generate(() -> update.sample(random)).limit(THREADS).toList();
    Buffer cells = Kernels.upload(device, before, update.bits);
    Buffer operands = Kernels.upload(device, values, update.bits);
    Buffer results = Kernels.upload(device, values, update.bits);
    module.kernel(update.name()).launch(Launch.of(1, THREADS), cells, operands, results);
    List<BigInteger> after = Kernels.download(cells, update.bits);
    List<BigInteger> olds = Kernels.download(results, update.bits);

    assertEquals(before.getFirst(), after.getFirst(), update.name());
    assertEquals(before.getLast(), after.getLast(), update.name());
    for (int cell = 1; cell <= 2; cell++) {
      List<Integer> threads =
          IntStream.iterate(cell - 1, t -> t < THREADS, t -> t + 2).boxed().toList();
      Stream<BigInteger> written =
          threads.stream().map(t -> update.apply(olds.get(t), values.get(t)));
      Stream<BigInteger> read = threads.stream().map(olds::get);
      assertEquals(
          Stream.concat(Stream.of(before.get(cell)), written).sorted().toList(),
          Stream.concat(read, Stream.of(after.get(cell))).sorted().toList(),
          update.name());
    }
  }
}
