package dev.heddle.run.sim;

import static dev.heddle.run.Fault.Kind.DEADLOCK;
import static dev.heddle.run.Fault.Kind.OTHER;
import static dev.heddle.run.Fault.Kind.OUT_OF_BOUNDS;
import static dev.heddle.run.sim.TensorKernel.SYNC;
import static dev.heddle.run.sim.TensorKernel.WAIT;
import static dev.heddle.run.sim.TensorKernel.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * {@code tcgen05}, against CuTe's layouts. Thread t's registers go to lane t of tensor memory
 * before the work, and come back after it. A layout gives a lane plus 128 times a column.
 */
final class TensorMemoryTest {
  private static final int B_START = 16384;
  private static final String ALLOCATE =
      "@%first tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%bar+8], 128;"
          + SYNC
          + "and.b32 %r7, %thread, 96; shl.b32 %r7, %r7, 16;";
  private static final String FREE =
      SYNC + "@%first tcgen05.dealloc.cta_group::1.sync.aligned.b32 0, 128;";
  private static final String STORE =
      "tcgen05.st.sync.aligned.32x32b.x64.b32 [%r7], " + vector(0, 64) + ";";
  private static final String STORED = "tcgen05.wait::st.sync.aligned;" + SYNC;
  private static final String LOAD =
      "tcgen05.ld.sync.aligned.32x32b.x64.b32 " + vector(0, 64) + ", [%r7];";
  private static final String SMALL =
      "tcgen05.mma.cta_group::1.kind::i8 [0], 0x400000000000, 0x400000000000, 0x8020020, 0;";

  private TensorKernel kernel = new TensorKernel(1, 128);

  /** Returns a program in which one thread issues some work, for one block or for two. */
  private static String around(String work, int blocks) {
    return (ALLOCATE + STORE + STORED)
        .concat("setp.eq.and.u32 %p1, %block, 0, %one; @!%p1 bra issued;" + work)
        .concat(
            "tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.multicast::cluster")
        .concat(".b64 [%bar], " + (2 * blocks - 1) + "; issued:" + WAIT + LOAD + FREE)
        .replace("cta_group::1", "cta_group::" + blocks);
  }

  private long place(int block, int start, int[][] rows, String type, int room, boolean across) {
    return Tiles.place(kernel.shared(block), start, rows, type, room, 64, across)
        | 4L << 61
        | 1L << 46;
  }

  private static int shape(int m, int n) {
    return (m / 16) << 24 | (n / 8) << 17;
  }

  private void expectSums(
      int block, int rows, int columns, String layout, String type, IntBinaryOperator sums) {
    for (int i = 0; i < rows * columns; i++) {
      int cell = Tiles.at(layout, i);
      assertEquals(
          Tiles.encode(type, sums.applyAsInt(i % rows, i / rows)),
          kernel.get(128 * block + cell % 128, cell / 128),
          "row " + i % rows + ", column " + i / rows);
    }
  }

  /** The layout takes a thread and then a register to a lane plus 128 times a column. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "16x64b.x8    |     | 2,2,8,8:8,128,1,256",
        "16x128b.x4   |     | 4,8,2,4:128,1,8,512",
        "16x256b.x2   |     | 4,8,2,2,2:256,1,128,8,1024",
        "16x32bx2.x8  | , 9 | 16,2,8:1,1152,128"
      })
  void loadsEachShape(String shape, String split, String layout) {
    IntStream.range(0, 128 * 64).forEach(i -> kernel.put(i % 128, i / 128, 0, i));
    String load = "tcgen05.ld.sync.aligned." + shape + ".b32 " + vector(0, 8) + ", [%r7+0x100003]";
    kernel.run(ALLOCATE + STORE + STORED + load + (split == null ? "" : split) + ";" + FREE);
    for (int i = 0; i < 256; i++) {
      assertEquals(64 + 16 + 3 * 128 + Tiles.at(layout, i), kernel.get(64 + i % 32, i / 32));
    }
  }

  @Test
  void halvesAreUnpackedPackedAndReduced() {
    kernel.put(5, 0, 0, 0x12345678);
    kernel.run(
        ALLOCATE
            + ("tcgen05.st.sync.aligned.32x32b.x1.unpack::16b.b32 [%r7], {%v0};" + STORED)
            + "tcgen05.ld.sync.aligned.32x32b.x1.pack::16b.b32 {%v1}, [%r7];"
            + ("tcgen05.ld.red.sync.aligned.32x32b.x2.min.u32 {%v2, %v3}, %v4, [%r7];" + FREE));
    int[] got = IntStream.range(1, 5).map(i -> kernel.get(5, i)).toArray();
    assertArrayEquals(new int[] {0x12345678, 0x5678, 0x1234, 0x1234}, got);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "f16    | f16  | bf16 | 0x410 | 1 | 128 | false | 128,64:1,128",
        "f16    | f16  | f16  | 0x010 | 1 | 64  | true  | 16,4,64:1,32,128",
        "tf32   | tf32 | tf32 | 0x910 | 2 | 256 | false | 128,64:1,128",
        "i8     | s8   | s8   | 0x4a0 | 2 | 128 | true  | 64,32,2:1,128,64",
        "f8f6f4 | e2m1 | e3m2 | 0x1290| 1 | 128 | false | 128,64:1,128",
        "f8f6f4.ws | e4m3 | e5m2 | 0x410 | 1 | 64 | false | 64,32,2:1,128,64",
        "f16.ws | f16  | f16  | 0x010 | 1 | 32  | false | 32,16,4:1,128,32"
      })
  void multipliesEachKindInEachDataPath(
      String kind,
      String left,
      String right,
      int types,
      int blocks,
      int m,
      boolean across,
      String layout) {
    kernel = new TensorKernel(blocks, 128);
    int room = Math.max(Tiles.bitsOf(left), 8);
    int rows = m / blocks;
    int[][] a = Tiles.random(m, 256 / room, 1);
    int[][] b = Tiles.random(64, 256 / room, 2);
    String product = "";
    for (int i = 0; i < blocks; i++) {
      product =
          "tcgen05.mma.cta_group::1.kind::%s [0], 0x%x, 0x%x, %d, "
              .formatted(
                  kind,
                  place(i, 0, Arrays.copyOfRange(a, i * rows, (i + 1) * rows), left, room, across),
                  place(
                      i,
                      B_START,
                      Arrays.copyOfRange(b, i * 32, i * 32 + 64 / blocks),
                      right,
                      room,
                      across),
                  types | shape(m, 64) | (across ? 3 << 15 : 0));
    }
    kernel.run(around(product + "0;" + product + "1;", blocks));
    for (int i = 0; i < blocks; i++) {
      int first = i * rows;
      expectSums(
          i,
          rows,
          64,
          layout,
          kind.equals("i8") ? "s32" : "f32",
          (row, column) -> 2 * Tiles.dot(a[first + row], b[column]));
    }
  }

  /** The layout takes a row and then a group to a lane plus 128 times a bit. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "f16    | f16  | 0x15 | 8,2,8,4,2:1,2048,16,512,8",
        "f8f6f4 | e4m3 | 0x14 | 128,16:1,512"
      })
  void multipliesASparseFactorFromTensorMemory(String kind, String type, int types, String layout) {
    int bits = Tiles.bitsOf(type);
    int[][] a = Tiles.random(128, 256 / bits, 1);
    int[][] b = Tiles.random(8, 512 / bits, 2);
    int[][] metadata = Tiles.metadata(128, 128 / bits, type);
    for (int i = 0; i < 128 * a[0].length; i++) {
      kernel.put(i % 128, 16, i / 128 * bits, Tiles.encode(type, a[i % 128][i / 128]));
    }
    for (int i = 0; i < 128 * metadata[0].length; i++) {
      int place = Tiles.at(layout, i);
      kernel.put(place % 128, 32 + types % 2, place / 128, metadata[i % 128][i / 128]);
    }
    kernel.run(
        around(
            "tcgen05.mma.sp.cta_group::1.kind::%s [0], [16], 0x%x, [32], %d, {0, 2, 0, 0}, 0;"
                .formatted(kind, place(0, 0, b, type, bits, false), types | shape(128, 8)),
            1));
    expectSums(
        0,
        128,
        8,
        "128,8:1,128",
        "f32",
        (row, column) -> row == 33 ? 0 : Tiles.dot(Tiles.expand(a[row], metadata[row]), b[column]));
  }

  @Test
  void scalesAreCopiedToEachQuarterAndApplyToBlocksOfARow() {
    int[][] a = Tiles.random(128, 64, 1);
    int[][] b = Tiles.random(40, 64, 2);
    for (int i = 0; i < 128 * 4; i++) {
      kernel.shared(0).put(12288 + Tiles.at("32,4,4:16,4,1", i), (byte) (127 + i % 5));
    }
    kernel.run(
        around(
            "tcgen05.cp.cta_group::1.32x128b.warpx4 [64], 0x400800000300;"
                + "tcgen05.mma.cta_group::1.kind::mxf4.block_scale [0], 0x%x, 0x%x, %d, [64], [64], 0;"
                    .formatted(
                        place(0, 0, a, "e2m1", 4, false),
                        place(0, B_START, b, "e2m1", 4, false),
                        0x40800480 | shape(128, 40)),
            1));
    expectSums(
        0,
        128,
        40,
        "128,40:1,128",
        "f32",
        (row, column) ->
            IntStream.range(0, 64)
                .map(k ->
                    (a[row][k] * b[column][k])
                        << ((row + (2 + k / 32) * 128) % 5)
                        << ((column + k / 32 * 128) % 5))
                .sum());
  }

  @Test
  void aMaskClearsColumnsAsInTheIsasExample() {
    IntStream.range(0, 128).forEach(i -> kernel.shared(0).put(i, (byte) 1));
    String product =
        SMALL.replace("::i8", "::i8.ws").replace("0x8020020, 0", "0x4100020, 0, 0x3028100000000");
    kernel.run(around(product, 1));
    String pattern =
        IntStream.range(0, 20)
            .mapToObj(i -> kernel.get(i / 10 * 64, i % 10) == 0 ? "x" : "-")
            .collect(Collectors.joining());
    assertEquals("xxx----xxx" + "----xxx---", pattern);
  }

  @Test
  void aMissingWaitIsAFault() {
    kernel.expectFault(
        around(SMALL, 1).replace(WAIT, SYNC), OTHER, "a wait for its tcgen05.commit is missing");
    kernel.expectFault(ALLOCATE + STORE + LOAD, OTHER, "tcgen05.wait::st is missing");
    kernel.expectFault(
        around(SMALL, 1).replace(STORED, SYNC), OTHER, "tcgen05.wait::st is missing");
    kernel.expectFault(ALLOCATE + "@%one " + SMALL + FREE, OTHER, "is freed while");
    assertEquals(1, kernel.races(around(SMALL + "st.shared.u32 [%s], 1;", 1)).size());
  }

  @Test
  void aProductMayOverwriteLoadedColumnsOnlyAfterTheLoadsWait() {
    String program = around(SMALL, 1);
    kernel.expectFault(
        program.replace(STORED, STORED + LOAD + SYNC), OTHER, "tcgen05.wait::ld is missing");
    kernel.run(program.replace(STORED, STORED + LOAD + "tcgen05.wait::ld.sync.aligned;" + SYNC));
    kernel.run(program.replace(STORE, LOAD + STORE));
  }

  @Test
  void misuseIsAFault() {
    kernel.expectFault(ALLOCATE, OTHER, "exits with 128 columns");
    kernel.expectFault(ALLOCATE + ALLOCATE.replace("128", "512"), DEADLOCK, "for 512 columns");
    kernel.expectFault(
        ALLOCATE + LOAD.replace("%r7", "%r7+65"), OUT_OF_BOUNDS, "not all allocated");
    kernel.expectFault(ALLOCATE + LOAD.replace("%r7", "0x200000"), OUT_OF_BOUNDS, "has lanes");
    kernel.expectFault(
        around(SMALL.replace("0x8020020", "0x3020020"), 1), OTHER, "no product of 48 by 8");
    kernel.expectFault(around(SMALL.replace("0x400000000000", "0"), 1), OTHER, "bits 46 to 48");
  }
}
