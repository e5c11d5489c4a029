package dev.heddle.run.sim;

import dev.heddle.run.Dim3;
import dev.heddle.run.Fault;
import dev.heddle.run.Launch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asynchronous copies, mbarriers, clusters and matrices. */
final class CooperationTest {
  private static final String COPY =
      "st.global.u32 [flag], 9; st.shared.u32 [tile], 1; cp.async.ca.shared.global [tile], [flag], 4;";
  private static final String KEEP = "ld.shared.u32 %r0, [tile]; st.global.u32 [%mine], %r0;";

  @ParameterizedTest
  @CsvSource({
    "'', 1",
    "cp.async.wait_group 0;, 1",
    "cp.async.commit_group; cp.async.wait_group 1;, 1",
    "cp.async.commit_group; cp.async.commit_group; cp.async.wait_group 1;, 9",
    "cp.async.wait_all;, 9"
  })
  void aCopyArrivesOnlyAtItsWait(String wait, int seen) {
    new TestKernel(COPY + wait + KEEP).expectWords(thread -> seen);
  }

  @Test
  void aShortCopyReadsNoFurtherAndFillsWithZeros() {
    new TestKernel("cp.async.ca.shared.global [tile], [two], 4, 2; cp.async.wait_all;" + KEEP)
        .declaring(".global .align 4 .b8 two[2] = {1, 2};")
        .expectWords(thread -> 0x0201);
  }

  @Test
  void aCopyCanArriveAtAnMbarrier() {
    String wait =
        """
        mbarrier.init.shared.b64 [tile+8], 1; cp.async.mbarrier.arrive.noinc.shared.b64 [tile+8];
        spin: mbarrier.try_wait.parity.shared.b64 %p0, [tile+8], 0; @!%p0 bra spin;
        """;
    new TestKernel(COPY + wait + KEEP).expectWords(thread -> 9);
  }

  @Test
  void anMbarrierThatLacksAnArrivalIsADeadlock() {
    String body =
        """
        mbarrier.init.shared.b64 [tile], 2; mbarrier.arrive.shared.b64 %d0, [tile];
        spin: mbarrier.test_wait.shared.b64 %p0, [tile], %d0; @!%p0 bra spin;
        """;
    new TestKernel(body).expectFault(Fault.Kind.DEADLOCK, "deadlock");
  }

  @Test
  void blocksOfAClusterReachEachOthersSharedMemoryWhileTheyLive() {
    String barrier = "barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;";
    String exchange =
        """
        mov.u32 %r1, %cluster_ctarank; xor.b32 %r1, %r1, 1; mov.u32 %r2, tile;
        mapa.shared::cluster.u32 %r2, %r2, %r1; st.shared::cluster.u32 [%r2], %bid;
        """;
    Launch pairs = Launch.of(4, 1).withCluster(Dim3.of(2));
    new TestKernel(barrier + exchange + barrier + KEEP)
        .launching(pairs)
        .expectWords(block -> block ^ 1);
    new TestKernel(exchange).launching(pairs).expectFault(Fault.Kind.OUT_OF_BOUNDS, "has exited");
  }

  /** The fragments are placed by the ISA's formulas for m16n8k16 with 8-bit integers. */
  @Test
  void matricesAreMultiplied() {
    // A[row][k] = row + k, and B[k][column] = 1 where k = 2 * column.
    String body =
        """
        shr.u32 %r1, %tid0, 2; and.b32 %r2, %tid0, 3;
        mad.lo.u32 %r3, %r2, 4, %r1; mad.lo.u32 %r3, %r3, 0x01010101, 0x03020100;
        add.u32 %r4, %r3, 0x08080808;
        shl.b32 %r5, %r1, 4; shl.b32 %r6, %r2, 5; sub.u32 %r5, %r5, %r6; shl.b32 %r5, 1, %r5;
        mov.u32 %r6, 100;
        mma.sync.aligned.m16n8k16.row.col.s32.u8.s8.s32 {%r7, %r8, %r9, %r10}, {%r3, %r4}, {%r5},
            {%r6, %r6, %r6, %r6};
        st.global.u32 [%mine], %r10;
        """;
    new TestKernel(body)
        .launching(1, 32)
        .expectWords(lane -> 100 + (lane / 4 + 8) + 2 * (lane % 4 * 2 + 1));
  }

  /** Each quad pair has its own A, whose rows are its lanes' numbers, times a B of ones. */
  @Test
  void voltasShapeMakesFourProducts() {
    String body =
        """
        cvt.rn.f16.u32 %h0, %tid0; mov.b32 %r1, {%h0, %h0}; mov.b32 %r2, 0x3c003c00; mov.b32 %r3, 0;
        mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 {%r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11},
            {%r1, %r1}, {%r2, %r2}, {%r3, %r3, %r3, %r3, %r3, %r3, %r3, %r3};
        cvt.rzi.u32.f32 %r0, %r6; st.global.u32 [%mine], %r0;
        """;
    new TestKernel(body).on("sm_70").launching(1, 32).expectWords(lane -> 4 * (lane | 2));
  }

  @Test
  void aMatrixIsStoredByRowsAndLoadedTransposed() {
    String body =
        """
        mad.lo.u32 %r1, %tid0, 0x20002, 0x10000; mov.u32 %r2, tile; mad.lo.u32 %r2, %tid0, 16, %r2;
        stmatrix.sync.aligned.m8n8.x1.shared.b16 [%r2], {%r1};
        ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%r0}, [%r2];
        st.global.u32 [%mine], %r0;
        """;
    new TestKernel(body)
        .launching(1, 32)
        .expectWords(lane -> (lane % 4 * 16 + lane / 4) * 0x10001 + 0x80000);
    new TestKernel(body).launching(1, 16).expectFault(Fault.Kind.DIVERGENCE, "all 32 lanes");
  }
}
