package dev.heddle.run.sim;

import static dev.heddle.run.Fault.Kind.DEADLOCK;
import static dev.heddle.run.Fault.Kind.MISALIGNED;
import static dev.heddle.run.Fault.Kind.OTHER;
import static dev.heddle.run.Fault.Kind.OUT_OF_BOUNDS;
import static dev.heddle.run.sim.TensorKernel.SYNC;
import static dev.heddle.run.sim.TensorKernel.WAIT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Race;
import dev.heddle.run.TensorMap;
import dev.heddle.run.TensorMap.DataType;
import dev.heddle.run.TensorMap.Dimension;
import dev.heddle.run.TensorMap.Swizzle;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bulk and tensor copies, and the stores that an mbarrier completes. */
final class BulkCopyTest {
  private static final String TO_SHARED = ".shared::cluster.global.mbarrier::complete_tx::bytes";
  private static final String TO_PEER = ".shared::cluster.mbarrier::complete_tx::bytes";
  private static final String TO_GLOBAL = ".global.shared::cta.bulk_group";
  private static final String DRAIN = "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;";
  private static final String PEER =
      "xor.b32 %r2, %block, 1; mapa.shared::cluster.u32 %r3, %s, %r2;"
          + "mapa.shared::cluster.u32 %r4, %bar, %r2;";

  /** Returns a kernel whose global word i holds i, with a map of them as 20 rows of 36. */
  private static TensorKernel matrix(DataType type, int boxRows, int boxColumns, Swizzle swizzle) {
    List<Dimension> dimensions =
        List.of(new Dimension(34, 0, boxColumns, 1), new Dimension(20, 144, boxRows, 1));
    return counting(1).mapping(address -> new TensorMap(type, address, dimensions, swizzle, false));
  }

  private static TensorKernel counting(int blocks) {
    TensorKernel kernel = new TensorKernel(blocks, 32);
    IntStream.range(0, TensorKernel.GLOBAL_BYTES / 4).forEach(i -> kernel.global.putInt(4 * i, i));
    return kernel;
  }

  private static String expect(int bytes) {
    return "@%one mbarrier.arrive.expect_tx.shared.b64 _, [%bar], " + bytes + ";";
  }

  private static String load(String mode, String coordinates, int bytes) {
    return expect(bytes)
        + ("@%one cp.async.bulk.tensor." + mode + TO_SHARED)
        + (" [%s], [%map, {" + coordinates + "}], [%bar];");
  }

  /** Each pattern is the ISA's table: the chunks of successive lines of 128 bytes. */
  @ParameterizedTest
  @CsvSource({
    "NONE, 01234567",
    "BYTES_32, 01234567 10325476",
    "BYTES_64, 01234567 10325476 23016745 32107654",
    "BYTES_128, 01234567 10325476 23016745 32107654 45670123 54761032 67452301 76543210",
    "BYTES_128_ATOM_32, 01234567 23016745 45670123 67452301",
    "BYTES_128_ATOM_64, 01234567 45670123"
  })
  void aBoxIsSwizzledAndFilledWithZerosOutsideItsTensor(Swizzle swizzle, String pattern) {
    int columns = Math.max(swizzle.span(), 32) / 4;
    TensorKernel kernel = matrix(DataType.U32, 24, columns, swizzle);
    kernel.run(load("2d", "28, -2", 24 * columns * 4) + WAIT);
    String[] lines = pattern.split(" ", -1);
    for (int word = 0; word < 24 * columns; word++) {
      int chunk = lines[word / 32 % lines.length].charAt(word / 4 % 8) - '0';
      int element = word / 32 * 32 + chunk * 4 + word % 4;
      int row = element / columns - 2;
      int column = element % columns + 28;
      int expected = row >= 0 && row < 20 && column < 34 ? row * 36 + column : 0;
      assertEquals(expected, kernel.shared(0).getInt(4 * word), "word " + word);
    }
  }

  @Test
  void aBoxOfThreeDimensionsMayStepAndFillWithNan() {
    List<Dimension> dimensions =
        List.of(new Dimension(3, 0, 4, 1), new Dimension(9, 16, 5, 2), new Dimension(4, 160, 2, 1));
    TensorKernel kernel =
        counting(1).mapping(at -> new TensorMap(DataType.F32, at, dimensions, Swizzle.NONE, true));
    kernel.run(load("3d", "0, 1, 2", 96) + WAIT);
    for (int i = 0; i < 24; i++) {
      assertEquals(i % 4 == 3, Float.isNaN(kernel.shared(0).getFloat(4 * i)));
      assertTrue(i % 4 == 3 || kernel.shared(0).getInt(4 * i) == 84 + Tiles.at("4,3,2:1,8,40", i));
    }
  }

  @Test
  void aStoreAndAReductionStopAtTheTensorsEdge() {
    TensorKernel kernel = matrix(DataType.S32, 4, 8, Swizzle.NONE);
    IntStream.range(0, 32).forEach(i -> kernel.shared(0).putInt(4 * i, -1000));
    kernel.run(
        ("@%one cp.async.bulk.tensor.2d" + TO_GLOBAL + " [%map, {28, 18}], [%s];")
            + ("cp.reduce.async.bulk.tensor.2d.add" + TO_GLOBAL + " [%map, {0, 0}], [%s];")
            + DRAIN);
    for (int i = 0; i < 24 * 36; i++) {
      boolean stored = i / 36 >= 18 && i / 36 < 20 && i % 36 >= 28 && i % 36 < 34;
      boolean reduced = i / 36 < 4 && i % 36 < 8;
      assertEquals(stored ? -1000 : reduced ? i - 32_000 : i, kernel.global.getInt(4 * i));
    }
  }

  @Test
  void theReductionsOfManyBlocksAllCount() {
    TestKernel kernel =
        new TestKernel(
                "st.shared.v4.u32 [tile], {1, 2, 3, 4};"
                    + ("cp.reduce.async.bulk.add.u32" + TO_GLOBAL + " [flag], [tile], 16;" + DRAIN)
                    + "ld.relaxed.gpu.global.u32 %r0, [flag+12]; red.global.max.u32 [out], %r0;")
            .launching(5000, 1);
    assertEquals(20_000, kernel.run().word(0));
  }

  @Test
  void fourRowsAreGatheredAndScattered() {
    TensorKernel kernel = matrix(DataType.U32, 1, 4, Swizzle.NONE);
    kernel.run(
        load("2d.tile::gather4", "8, 7, 2, 99, 7", 64)
            + WAIT
            + ("@%one cp.async.bulk.tensor.2d.tile::scatter4" + TO_GLOBAL)
            + (" [%map, {0, 3, 2, 1, 0}], [%s];" + DRAIN));
    int[] firsts = IntStream.range(0, 4).map(row -> kernel.global.getInt(144 * row)).toArray();
    assertArrayEquals(new int[] {260, 0, 80, 260}, firsts);
  }

  @Test
  void narrowElementsArePaddedInSharedMemoryAndPackedOnTheWayBack() {
    List<Dimension> row = List.of(new Dimension(256, 0, 128, 1));
    TensorKernel kernel =
        counting(1).mapping(at -> new TensorMap(DataType.U6_PADDED, at, row, Swizzle.NONE, false));
    kernel.shared(0).putInt(1024, 0xffc0c1c3);
    kernel.run(
        load("1d", "128", 96)
            + ("@%one cp.async.bulk.tensor.1d" + TO_GLOBAL + " [%map, {0}], [%s+1024];")
            + (DRAIN + WAIT));
    for (int i = 0; i < 32; i++) {
      assertEquals(i % 4 == 3 ? 0 : 24 + i / 4 * 3 + i % 4, kernel.shared(0).getInt(4 * i));
    }
    assertEquals(3 | 1 << 6 | 63 << 18, kernel.global.getInt(0));
  }

  @Test
  void aLoadRoundsToTensorFloat() {
    TensorKernel kernel = matrix(DataType.TF32, 1, 4, Swizzle.NONE);
    kernel.global.putInt(0, 0x3f801001).putInt(4, 0x3f800fff);
    kernel.run(load("2d", "0, 0", 16) + WAIT);
    assertEquals(0x3f800000_3f802000L, kernel.shared(0).getLong(0));
  }

  @Test
  void aKernelMakesItsOwnMap() {
    TensorKernel kernel = counting(1);
    String replace = "@%one tensormap.replace.tile.FIELD.shared::cta.b1024.b32 [%s+1024], ";
    kernel.run(
        replace.replace("FIELD", "global_address").replace("b32", "b64")
            + ("%global;" + replace.replace("FIELD", "elemtype") + "2;")
            + (replace.replace("FIELD", "global_dim") + "0, 10;")
            + (replace.replace("FIELD", "box_dim") + "0, 4;")
            + """
            add.u64 %map, %global, 4096;
            tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned
              [%map], [%s+1024], 128;
            fence.proxy.tensormap::generic.acquire.gpu [%map], 128;
            """
            + load("1d", "8", 16)
            + WAIT);
    assertEquals(9L << 32 | 8, kernel.shared(0).getLong(0));
    assertEquals(0, kernel.shared(0).getLong(8));
  }

  @Test
  void aMulticastReachesEachBlockOfItsMask() {
    TensorKernel kernel = counting(4);
    kernel.run(
        "setp.eq.u32 %p1, %block, 1; @%p1 bra done; setp.eq.and.u32 %p1, %block, 2, %one;"
            + expect(32)
            + ("@%p1 cp.async.bulk.multicast::cluster" + TO_SHARED)
            + (" [%s+16], [%global+64], 32, [%bar], 13;" + WAIT + "done:"));
    for (int block = 0; block < 4; block++) {
      assertEquals(block == 1 ? 0 : 23, kernel.shared(block).getInt(44));
    }
  }

  @Test
  void bothBlocksOfAPairSignalTheEvenOne() {
    List<Dimension> row = List.of(new Dimension(64, 0, 4, 1));
    TensorKernel kernel =
        counting(2).mapping(at -> new TensorMap(DataType.U32, at, row, Swizzle.NONE, false));
    kernel.run(
        "and.b32 %r2, %bar, 0xFEFFFFFF; mad.lo.u32 %r3, %block, 4, 4;"
            + ("@%one cp.async.bulk.tensor.1d.cta_group::2" + TO_SHARED)
            + " [%s], [%map, {%r3}], [%r2]; setp.eq.u32 %p1, %block, 1; @%p1 bra done;"
            + (expect(32) + WAIT + "done:"));
    assertEquals(4, kernel.shared(0).getInt(0));
    assertEquals(8, kernel.shared(1).getInt(0));
  }

  @Test
  void blocksStoreReduceAndCopyIntoEachOther() {
    TensorKernel kernel = counting(2);
    kernel.shared(0).putInt(1024, 77);
    kernel.run(
        PEER
            + expect(32 * 8 + 32 * 4 + 16)
            + "mad.lo.u32 %r5, %thread, 8, %r3;"
            + ("st.async.v2.b32" + TO_PEER + " [%r5], {%thread, %block}, [%r4];")
            + ("red.async.relaxed.cluster.add.u32" + TO_PEER + " [%r3+512], %thread, [%r4];")
            + "@%one cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes"
            + (" [%r3+2048], [%s+1024], 16, [%r4];" + WAIT));
    assertEquals(1L << 32 | 5, kernel.shared(0).getLong(40));
    assertEquals(31 * 32 / 2, kernel.shared(1).getInt(512));
    assertEquals(77, kernel.shared(1).getInt(2048));
  }

  @Test
  void aMaskPicksBytesAndABulkStoreClears() {
    TensorKernel kernel = counting(1);
    kernel.shared(0).putLong(0, -1).putLong(8, -1);
    kernel.run(
        ("@%one cp.async.bulk.cp_mask" + TO_GLOBAL + " [%global], [%s], 16, 6;" + DRAIN)
            + "@%one st.bulk.shared::cta [%s], 8, 0;");
    assertEquals(0xffff00, kernel.global.getInt(0));
    assertEquals(0xffffffff_00000000L, kernel.shared(0).getLong(4));
  }

  @Test
  void noClusterIsEverCancelled() {
    TensorKernel kernel = counting(1);
    kernel.shared(0).putLong(0, -1);
    kernel.run(
        expect(16)
            + "@%one clusterlaunchcontrol.try_cancel.async.shared::cta"
            + (".mbarrier::complete_tx::bytes.b128 [%s], [%bar];" + WAIT)
            + "ld.shared.b128 %q, [%s];"
            + "clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 %p1, %q; selp.u32 %v0, 1, 2, %p1;");
    assertEquals(2, kernel.get(0, 0));
  }

  @Test
  void dataArrivesOnlyAtItsWait() {
    TensorKernel kernel = matrix(DataType.U32, 1, 4, Swizzle.NONE);
    kernel.runUnchecked(
        load("2d", "4, 0", 16)
            + ("ld.shared.u32 %v0, [%s];" + WAIT + "ld.shared.u32 %v1, [%s];")
            + ("@%one cp.async.bulk"
                + TO_GLOBAL
                + " [%global], [%s], 16; cp.async.bulk.commit_group;")
            + "cp.async.bulk.wait_group.read 0; st.shared.u32 [%s], 9; ld.global.u32 %v2, [%global];"
            + "cp.async.bulk.wait_group 0; ld.global.u32 %v3, [%global];");
    assertArrayEquals(
        new int[] {0, 4, 0, 4}, IntStream.range(0, 4).map(i -> kernel.get(0, i)).toArray());
  }

  @Test
  void aThreadsLoadSeesItsEarlierStoreOnceThatHasRead() {
    TensorKernel kernel = matrix(DataType.U32, 1, 4, Swizzle.NONE);
    String code =
        "@%one st.shared.v4.u32 [%s], {9, 9, 9, 9}; fence.proxy.async;"
            + ("@%one cp.async.bulk" + TO_GLOBAL + " [%global], [%s], 16;")
            + "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;"
            + (load("2d", "0, 0", 16) + WAIT + "ld.shared.u32 %v0, [%s];");
    kernel.runUnchecked(code);
    assertEquals(9, kernel.get(0, 0));
    assertEquals(1, kernel.races(code).size());
  }

  @ParameterizedTest
  @CsvSource({"fence.sc.gpu, 9", "fence.acq_rel.sys, 9", "fence.sc.cta, 0", "fence.proxy.async, 0"})
  void aFenceForTheGpuEndsAStoreThatHasRead(String fence, int seen) {
    TensorKernel kernel = matrix(DataType.U32, 1, 4, Swizzle.NONE);
    kernel.runUnchecked(
        "st.global.u32 [%global], 0; st.shared.u32 [%s], 9; fence.proxy.async;"
            + ("@%one cp.async.bulk" + TO_GLOBAL + " [%global], [%s], 16;")
            + "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;"
            + (fence + "; ld.global.u32 %v0, [%global];"));
    assertEquals(seen, kernel.get(0, 0));
  }

  @Test
  void misuseIsAFault() {
    TensorKernel kernel = matrix(DataType.U32, 1, 4, Swizzle.NONE);
    kernel.expectFault(load("2d", "0, 0", 32) + WAIT, DEADLOCK, "loop");
    kernel.expectFault(load("2d", "1, 0", 16), MISALIGNED, "cannot start at element 1");
    kernel.expectFault(load("2d", "0, 0", 16).replace("[%s]", "[%s+64]"), MISALIGNED, "128 bytes");
    kernel.expectFault(load("1d", "0", 16), OTHER, "has 2 dimensions, not 1");
    counting(1).expectFault(load("1d", "0", 16), OTHER, "in a tensor map");
    String store = "@%one cp.async.bulk" + TO_GLOBAL + " [%global], [%s], ";
    kernel.expectFault(store + "16;", OTHER, "cp.async.bulk.wait_group is missing");
    kernel.expectFault(store + "24;", MISALIGNED, "multiple of 16");
    kernel.expectFault(store + "8208;", OUT_OF_BOUNDS, "at offset 8192");
  }

  @Test
  void aCopyRacesUntilItIsWaitedFor() {
    TensorKernel kernel = matrix(DataType.U32, 1, 4, Swizzle.NONE);
    String copy = load("2d", "0, 0", 16);
    assertEquals(1, kernel.races(copy + SYNC + "ld.shared.u32 %v0, [%s];" + WAIT).size());
    kernel.run(copy + WAIT + "ld.shared.u32 %v0, [%s];");
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', 1",
    "fence.proxy.async;, '', 0",
    "'', @%one fence.proxy.async.shared::cta;, 0",
    "@%one fence.proxy.async;, '', 1",
    "fence.proxy.async.global;, '', 1"
  })
  void aCopySeesOrdinaryWritesOnlyAfterAProxyFence(String before, String after, int count) {
    List<Race> races =
        counting(1)
            .races(
                "mad.lo.u32 %r2, %thread, 4, %s; st.shared.u32 [%r2], 1;"
                    + (before + "bar.sync 0;" + after)
                    + ("@%one cp.async.bulk" + TO_GLOBAL + " [%global], [%s], 128;" + DRAIN));
    assertEquals(count, races.size());
    races.forEach(race -> assertTrue(race.toString().contains("no fence.proxy.async")));
  }

  @Test
  void aMapThatCudaRefusesIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> new Dimension(1, 0, 257, 1));
    for (List<Dimension> bad :
        List.of(
            List.of(new Dimension(8, 0, 3, 1)),
            List.of(new Dimension(8, 0, 16, 1)),
            List.of(new Dimension(8, 0, 4, 1), new Dimension(8, 40, 4, 1)))) {
      assertThrows(
          IllegalArgumentException.class,
          () -> new TensorMap(DataType.F32, 0, bad, Swizzle.BYTES_32, false));
    }
  }
}
