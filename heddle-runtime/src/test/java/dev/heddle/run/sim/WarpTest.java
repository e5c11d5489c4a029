package dev.heddle.run.sim;

import static dev.heddle.run.Fault.Kind.DEADLOCK;
import static dev.heddle.run.Fault.Kind.DIVERGENCE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Divergence, reconvergence, progress, and what lanes do together. */
final class WarpTest {
  private static final String ODD = "and.b32 %r1, %tid0, 1; setp.ne.u32 %p0, %r1, 0;";
  private static final String KEEP = "st.global.u32 [%mine], %r0;";

  /** The winner of the lock leaves the loop, while the rest of its warp spins. */
  private static final String COUNT_UNDER_LOCK =
      """
      spin: atom.global.cas.b32 %r0, [flag], 0, 1; setp.ne.u32 %p0, %r0, 0; @%p0 bra spin;
      ld.global.u32 %r0, [out]; add.u32 %r0, %r0, 1; st.global.u32 [out], %r0;
      st.volatile.global.u32 [flag], 0;
      """;

  @ParameterizedTest
  @ValueSource(strings = {"sm_60", "sm_90"})
  void lanesReconvergeAfterALoopWhateverItsLayout(String gpu) {
    String body =
        """
        mov.u32 %r2, 0; bra loop;
        done: activemask.b32 %r0; st.global.u32 [%mine], %r0; ret;
        loop: setp.eq.u32 %p1, %r2, %tid0; @%p1 bra done; add.u32 %r2, %r2, 1; bra loop;
        """;
    new TestKernel(body).on(gpu).launching(1, 32).expectWords(thread -> -1);
  }

  @Test
  void anEarlyExitDoesNotKeepTheOthersApart() {
    String body =
        ODD + "@%p0 bra meet; setp.eq.u32 %p1, %tid0, 0; @%p1 bra end; meet: activemask.b32 %r0;";
    new TestKernel(body + KEEP + "end: ret;")
        .on("sm_60")
        .launching(1, 32)
        .expectWords(thread -> thread == 0 ? 0 : -2);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aSpinLockFinishesFromVoltaOn(int seed) {
    assertEquals(
        128,
        new TestKernel(COUNT_UNDER_LOCK).on("sm_70").launching(2, 64).seeded(seed).run().word(0));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void theSameLockDeadlocksInLockstep(int seed) {
    new TestKernel(COUNT_UNDER_LOCK)
        .on("sm_60")
        .launching(1, 32)
        .seeded(seed)
        .expectFault(DEADLOCK, "before sm_70");
  }

  @Test
  void blocksThatWaitForLaterOnesFinish() {
    String body =
        """
        red.global.add.u32 [flag], 1;
        spin: ld.volatile.global.u32 %r0, [flag]; setp.lt.u32 %p0, %r0, 300; @%p0 bra spin;
        """;
    new TestKernel(body + KEEP).launching(300, 1).expectWords(thread -> 300);
  }

  @Test
  void waitingForAFlagThatNobodySetsIsADeadlock() {
    new TestKernel(
            "spin: ld.volatile.global.u32 %r0, [flag]; setp.eq.u32 %p0, %r0, 0; @%p0 bra spin;")
        .launching(3, 40)
        .expectFault(DEADLOCK, "loop that no thread can end");
  }

  @Test
  void aLongComputationIsNoDeadlock() {
    String body =
        "mov.u32 %r0, 0; loop: add.u32 %r0, %r0, 1; setp.lt.u32 %p0, %r0, 300000; @%p0 bra loop;";
    new TestKernel(body + KEEP).expectWords(thread -> 300_000);
  }

  @Test
  void aSeedPicksOneRepeatableInterleaving() {
    TestKernel tickets =
        new TestKernel("atom.global.add.u32 %r0, [flag], 1;" + KEEP).launching(8, 64);
    ByteBuffer first = tickets.seeded(1).run().out();
    assertEquals(first, tickets.seeded(1).run().out());
    assertNotEquals(first, tickets.seeded(2).run().out());
  }

  @Test
  void aWarpCannotBeSplitOverTwoAlignedBarriers() {
    String body = ODD + "@%p0 bra other; BARRIER 0; bra end; other: BARRIER 0; end:";
    new TestKernel(body.replace("BARRIER", "bar.sync"))
        .launching(1, 32)
        .expectFault(DIVERGENCE, "two aligned");
    new TestKernel(body.replace("BARRIER", "barrier.sync")).launching(1, 32).run();
  }

  @Test
  void aUniformBranchMustBeUniformButACallNeedNot() {
    new TestKernel(ODD + "@%p0 bra.uni end; end:")
        .launching(1, 2)
        .expectFault(DIVERGENCE, "bra.uni");
    new TestKernel(ODD + "@%p0 call.uni f;").declaring(".func f() { ret; }").launching(1, 2).run();
  }

  @Test
  void aLaneMustBeInItsOwnMemberMask() {
    new TestKernel("bar.warp.sync 0xffff;").launching(1, 32).expectFault(DIVERGENCE, "lane 16");
  }

  @Test
  void barriersThatWaitForEachOtherDeadlock() {
    new TestKernel("shr.u32 %r0, %tid0, 5; bar.sync %r0;")
        .launching(1, 64)
        .expectFault(DEADLOCK, "barrier 0");
  }

  @Test
  void aBarrierCountsVotesAndDoesNotWaitForExitedThreads() {
    new TestKernel(
            "setp.ge.u32 %p1, %tid0, 40; @%p1 exit;" + ODD + "bar.red.popc.u32 %r0, 0, %p0;" + KEEP)
        .launching(1, 96)
        .expectWords(thread -> thread < 40 ? 20 : 0);
  }

  @Test
  void shufflesMeetAcrossBranches() {
    String body =
        """
        @%p0 bra other; shfl.sync.bfly.b32 %r0, %tid0, 1, 31, -1; bra end;
        other: neg.s32 %r2, %tid0; shfl.sync.bfly.b32 %r0, %r2, 1, 31, -1; end:
        """;
    new TestKernel(ODD + body + KEEP)
        .launching(1, 32)
        .expectWords(lane -> lane % 2 == 0 ? -lane - 1 : lane - 1);
  }

  @Test
  void groupsOfLanesMatchReduceAndVoteApart() {
    String body =
        """
        rem.u32 %r2, %tid0, 3; match.any.sync.b32 %r3, %r2, -1; redux.sync.max.u32 %r0, %tid0, %r3;
        vote.sync.ballot.b32 %r4, !%p0, %r3; popc.b32 %r4, %r4; mad.lo.u32 %r0, %r4, 100, %r0;
        """;
    new TestKernel(ODD + body + KEEP)
        .launching(1, 32)
        .expectWords(lane -> List.of(630, 531, 529).get(lane % 3));
  }

  @Test
  void indexedBranchesAndIndirectCallsMayDifferByLane() {
    String functions =
        """
        .func (.reg .b32 y) twice(.reg .b32 x) { add.u32 y, x, x; ret; }
        .func (.reg .b32 y) square(.reg .b32 x) { mul.lo.u32 y, x, x; ret; }
        .func (.reg .b32 y) other(.reg .b32 x);
        .alias other, square;
        """;
    String body =
        """
        ways: .branchtargets even, odd; brx.idx %r1, ways;
        even: mov.u64 %d0, twice; bra end;
        odd: mov.u64 %d0, other;
        end: type: .callprototype (.reg .b32 _) _ (.reg .b32 _); call (%r0), %d0, (%tid0), type;
        """;
    new TestKernel(ODD + body + KEEP)
        .declaring(functions)
        .launching(1, 32)
        .expectWords(lane -> lane % 2 == 0 ? 2 * lane : lane * lane);
  }
}
