package dev.heddle.run.sim;

import static dev.heddle.run.Fault.Kind.DEADLOCK;
import static dev.heddle.run.Fault.Kind.DIVERGENCE;
import static dev.heddle.run.Fault.Kind.OTHER;
import static dev.heddle.run.sim.TensorKernel.SYNC;
import static dev.heddle.run.sim.TensorKernel.vector;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.heddle.run.DeviceException;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A warpgroup's products, against plain sums over CuTe's layouts. */
final class WgmmaTest {
  private static final int N = 32;
  private static final int B_START = 8192;
  private static final String FENCE = "wgmma.fence.sync.aligned;";
  private static final String COMMIT = "wgmma.commit_group.sync.aligned;";
  private static final String WAIT = "wgmma.wait_group.sync.aligned 0;";
  private static final String SMALL =
      "wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.s8 " + vector(0, 4) + ", 0, 0, 1;";

  private final TensorKernel kernel = new TensorKernel(1, 128);

  /** Returns the number, in column order, of the element of 64 rows that a thread holds. */
  private static int held(int thread, int position, int run) {
    return Tiles.at("4,8,4:%d,1,16".formatted(64 * run), thread)
        + Tiles.at("%d,2,99:64,8,%d".formatted(run, 256 * run), position);
  }

  private long place(int start, int[][] rows, String type, int span, boolean across) {
    long mode = span == 16 ? 0 : span == 128 ? 1 : span == 64 ? 2 : 3;
    return Tiles.place(kernel.shared(0), start, rows, type, Tiles.bitsOf(type), span, across)
        | mode << 62;
  }

  private void forEachElement(String type, int columns, int run, Placed action) {
    for (int thread = 0; thread < 128; thread++) {
      for (int position = 0; position < columns / 2; position++) {
        int element = held(thread, position, run);
        action.accept(thread, position * Tiles.bitsOf(type), element % 64, element / 64);
      }
    }
  }

  private interface Placed {
    void accept(int thread, int bit, int row, int column);
  }

  private void expectSums(String type, IntBinaryOperator sums) {
    long mask = (1L << Tiles.bitsOf(type)) - 1;
    forEachElement(
        type,
        N,
        2,
        (thread, bit, row, column) ->
            assertEquals(
                Tiles.encode(type, sums.applyAsInt(row, column)) & mask,
                kernel.get(thread, bit / 32) >>> bit & mask,
                "row " + row + ", column " + column));
  }

  @ParameterizedTest
  @CsvSource({
    "f32, f16, f16, 16, false", "f32, f16, f16, 16, true", "f16, f16, f16, 32, true",
    "f32, bf16, bf16, 64, true", "f32, bf16, bf16, 128, true", "f32, tf32, tf32, 32, false",
    "f16, e4m3, e5m2, 64, false", "s32, s8, s8, 128, false"
  })
  void multipliesEachTypeInEachLayout(
      String sum, String left, String right, int span, boolean across) {
    int k = 256 / Tiles.bitsOf(left);
    int[][] a = Tiles.random(64, k, 1);
    int[][] b = Tiles.random(N, k, 2);
    int[][] c = Tiles.random(64, N, 3);
    forEachElement(
        sum,
        N,
        2,
        (thread, bit, row, column) ->
            kernel.put(thread, 0, bit, Tiles.encode(sum, c[row][column])));
    boolean negates = !sum.equals("s32");
    String flags = (negates ? ", -1, 1" : "") + (k == 16 ? (across ? ", 1" : ", 0").repeat(2) : "");
    String product =
        "wgmma.mma_async.sync.aligned.m64n32k%d.%s.%s.%s %s, 0x%x, 0x%x, 1%s;"
            .formatted(
                k,
                sum,
                left,
                right,
                vector(0, Tiles.bitsOf(sum) / 2),
                place(0, a, left, span, across),
                place(B_START, b, right, span, across),
                flags);
    kernel.run(FENCE + product + product + COMMIT + WAIT);
    expectSums(
        sum, (row, column) -> c[row][column] + (negates ? -2 : 2) * Tiles.dot(a[row], b[column]));
  }

  /** The layouts take a thread and a bit of its metadata to an element, in column order. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "f16  | 2,2,8,4:1024,0,1,16 | 4,4,2:0,256,8 | , 1, 0, 1, 1, 0",
        "tf32 | 2,2,8,4:512,0,1,16  | 4,4,2:0,128,8 | , 1, 0, 1, 1",
        "e4m3 | 2,2,8,4:8,2048,1,16 | 4,8:0,256     | , 0, 0, 1, 1"
      })
  void multipliesASparseFactorFromRegisters(
      String type, String threads, String bits, String flags) {
    int stored = 256 / Tiles.bitsOf(type);
    int width = type.equals("tf32") ? 2 : 4;
    int[][] a = Tiles.random(64, stored, 1);
    int[][] b = Tiles.random(N, 2 * stored, 2);
    int[][] metadata = Tiles.metadata(64, 2 * stored / width, type);
    forEachElement(
        type,
        stored,
        stored / 8,
        (thread, bit, row, k) -> kernel.put(thread, 16, bit, Tiles.encode(type, a[row][k])));
    for (int thread = 0; thread < 128; thread++) {
      for (int bit = 0; bit < 32 && (type.equals("e4m3") || thread % 4 >= 2); bit += 4) {
        int element = Tiles.at(threads, thread) + Tiles.at(bits, bit);
        kernel.put(thread, 20, bit, metadata[element % 64][element / 64 / width]);
      }
    }
    String product =
        "wgmma.mma_async.sp.sync.aligned.m64n32k%d.f32.%s.%s %s, %s, 0x%x, %%v20%s;"
            .formatted(
                2 * stored,
                type,
                type,
                vector(0, 16),
                vector(16, 4),
                place(0, b, type, 64, false),
                flags);
    kernel.run(FENCE + product + COMMIT + WAIT);
    expectSums("f32", (row, column) -> Tiles.dot(Tiles.expand(a[row], metadata[row]), b[column]));
  }

  @Test
  void countsCommonBits() {
    IntStream.range(0, 64).forEach(i -> kernel.shared(0).putInt(4 * i, 0x10101));
    kernel.run(FENCE + SMALL.replace("k32.s32.s8.s8", "k256.s32.b1.b1.and.popc") + COMMIT + WAIT);
    assertEquals(24, kernel.get(77, 3));
  }

  @Test
  void aResultArrivesAtItsWaitAndInTheCopiesOfItsRegister() {
    IntStream.range(0, 128).forEach(i -> kernel.shared(0).put(i, (byte) 1));
    kernel.run(
        (FENCE + SMALL + COMMIT + "mov.b32 %v4, %v0;")
            + (SMALL + COMMIT + "wgmma.wait_group.sync.aligned 1; add.u32 %v6, %v4, 1;")
            + WAIT);
    assertEquals(64, kernel.get(9, 0));
    assertEquals(33, kernel.get(9, 6));
  }

  /** ptxas adds a wait in each of these. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "add.u32 %v6, %v0, 1; COMMIT WAIT                                          | 33",
        "COMMIT mov.b64 %d1, {%v1, %v0}; mov.b64 {%v4, %v5}, %d1; add.u32 %v6, %v5, 1; | 33",
        "COMMIT PRODUCT COMMIT wgmma.wait_group.sync.aligned 1; add.u32 %v6, %v0, 1;   | 65",
        "WAIT add.u32 %v6, %v0, 1;                                                 | 33",
        "COMMIT @%never WAIT add.u32 %v6, %v0, 1;                                  | 33",
        "COMMIT bra B; A: add.u32 %v6, %v0, 1; bra C; B: bra A; C: WAIT            | 33",
        "COMMIT mov.b32 %v0, 7; WAIT add.u32 %v6, %v0, %v1;                        | 39"
      })
  void anAccumulatorInFlightMayBeUsed(String code, int expected) {
    IntStream.range(0, 128).forEach(i -> kernel.shared(0).put(i, (byte) 1));
    String use = code.replace("PRODUCT", SMALL).replace("COMMIT", COMMIT).replace("WAIT", WAIT);
    kernel.run(".reg .pred %never; setp.gt.u32 %never, %thread, 999;" + FENCE + SMALL + use);
    assertEquals(expected, kernel.get(9, 6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@%one mov.b32 %v0, 7; WAIT mov.b32 %v6, %v0;                        | 7  | 32",
        "@%one mov.b32 %v6, %v0; WAIT                                        | 32 | 0",
        "mov.b32 %v6, %v0; @%one add.u32 %v6, %v7, 7; WAIT                   | 7  | 32",
        "@!%one bra A; mov.b32 %v0, 7; A: WAIT mov.b32 %v6, %v0;             | 7  | 32",
        "@%one bra A; mov.b32 %v6, %v0; bra B; A: mov.b32 %v6, %v0; B: WAIT  | 32 | 32"
      })
  void someLanesMayWriteWhatIsInFlight(String code, int first, int others) {
    IntStream.range(0, 128).forEach(i -> kernel.shared(0).put(i, (byte) 1));
    kernel.run(FENCE + SMALL + COMMIT + code.replace("WAIT", WAIT));
    assertEquals(first, kernel.get(0, 6));
    assertEquals(others, kernel.get(9, 6));
  }

  @Test
  void aCalleeMayWaitForItsCallersProduct() {
    IntStream.range(0, 128).forEach(i -> kernel.shared(0).put(i, (byte) 1));
    kernel.calling(".func waits() {" + WAIT + "}").run(FENCE + SMALL + COMMIT + "call waits;");
    assertEquals(32, kernel.get(9, 0));
  }

  @Test
  void anEarlyReadLeavesLaterProductsInFlight() {
    String later = SMALL.replace(vector(0, 4), vector(4, 4));
    String rest = "add.u32 %v8, %v0, 1;" + SYNC + "@%one st.shared.u32 [%s], 1;" + WAIT;
    assertEquals(1, kernel.races(FENCE + SMALL + later + COMMIT + rest).size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"bra;", "bra 3;", "bra nowhere;", "brx.idx %v0, nowhere;"})
  void aBadBranchAfterAProductIsAnError(String branch) {
    assertThrows(DeviceException.class, () -> kernel.run(FENCE + SMALL + branch));
  }

  @Test
  void misuseIsAFault() {
    kernel.expectFault(SMALL, OTHER, "no wgmma.fence");
    kernel.expectFault(FENCE + SMALL + COMMIT + "@%first " + WAIT, DEADLOCK, "deadlock");
    String byWarp = "selp.b64 %d1, 8, 0, %first;" + FENCE + SMALL.replace(", 0, 0", ", 0, %d1");
    kernel.expectFault(byWarp + COMMIT + WAIT, DIVERGENCE, "different descriptors");
    new TensorKernel(1, 64).expectFault(FENCE, DIVERGENCE, "128 threads");
  }

  @Test
  void sharedMemoryIsInUseUntilTheWait() {
    String overwrite = "@%one st.shared.u32 [%s], 1;";
    assertEquals(1, kernel.races(FENCE + SMALL + COMMIT + SYNC + overwrite + WAIT).size());
    kernel.run(FENCE + SMALL + COMMIT + WAIT + overwrite);
  }

  @Test
  void aWarpgroupTakesOnlyTheRegistersThatAnotherGivesUp() {
    TensorKernel two = new TensorKernel(1, 256).directed(".maxnreg 128");
    String trade =
        "setp.lt.u32 %p1, %thread, 128; @%p1 setmaxnreg.inc.sync.aligned.u32 216;"
            + "@!%p1 setmaxnreg.dec.sync.aligned.u32 40;";
    two.run(trade);
    two.expectFault(trade.replace("40", "120"), DEADLOCK, "for 88 more registers, of which 32");
    two.expectFault(trade.replace("216", "64"), OTHER, "cannot lower 128 registers to 64");
  }
}
