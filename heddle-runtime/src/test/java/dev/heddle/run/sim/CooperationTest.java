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
}
