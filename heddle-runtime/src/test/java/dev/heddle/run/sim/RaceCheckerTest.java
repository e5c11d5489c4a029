package dev.heddle.run.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Dim3;
import dev.heddle.run.Launch;
import dev.heddle.run.Place;
import dev.heddle.run.Race;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way of ordering two accesses silences the checker, and nothing less does. */
final class RaceCheckerTest {
  private static final int SEEDS = 5;

  /** Thread 0 of block 0 writes and signals; thread 0 of block 1 waits and reads. */
  private static TestKernel message(String signal, String poll, String after) {
    return new TestKernel(
            "setp.ne.u32 %p0, %bid, 0; @%p0 bra spin; st.global.u32 [out+8], 1;\n"
                + signal
                + "exit;\nspin:"
                + poll
                + "setp.eq.u32 %p0, %r0, 0; @%p0 bra spin;"
                + after
                + "\nld.global.u32 %r1, [out+8];")
        .launching(2, 1);
  }

  /** Each thread writes its word, and then reads that of the thread so many further on. */
  private static TestKernel neighbours(String between, int distance) {
    return new TestKernel(
        "st.global.u32 [%mine], 1;\n"
            + between
            + "\nld.global.u32 %r0, [%mine+"
            + 4 * distance
            + "];");
  }

  private static void expect(TestKernel kernel, String missing) {
    for (int seed = 0; seed < SEEDS; seed++) {
      List<Race> races = kernel.seeded(seed).races();
      if (missing == null) {
        assertEquals(List.of(), races);
      } else {
        assertTrue(
            !races.isEmpty() && races.getFirst().missing().contains(missing), races.toString());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          st.release.gpu                | ld.acquire.gpu |                    |
          fence.acq_rel.gpu; st.volatile| ld.relaxed.sys | fence.acq_rel.gpu; |
          fence.release.sys; st.volatile| ld.volatile    | fence.acquire.gpu; |
          membar.gl; st.volatile        | ld.volatile    | membar.gl;         |
          st.relaxed.gpu                | ld.acquire.gpu |                    | no release and acquire of device scope
          st.release.gpu                | ld.relaxed.gpu |                    | no acquire or fence follows
          fence.acquire.gpu; st.volatile| ld.acquire.gpu |                    | no release and acquire
          st.release.gpu                | ld.volatile    | fence.release.gpu; | no acquire or fence follows
          membar.cta; st.volatile       | ld.acquire.gpu |                    | release's block scope does not reach block 1
          st.release.gpu                | ld.volatile    | membar.cta;        | acquire's block scope does not reach block 0
          st.release.cta                | ld.acquire.gpu |                    | block scope does not reach block 1
          """)
  void aMessageNeedsAReleaseAndAnAcquireThatReachEachOther(
      String store, String load, String after, String missing) {
    expect(
        message(store + ".u32 [flag], 1;", load + ".u32 %r0, [flag];", after == null ? "" : after),
        missing);
  }

  @Test
  void aFlagOfTooNarrowAScopeCarriesNothing() {
    List<Race> races =
        message("membar.gl; st.relaxed.cta.u32 [flag], 1;", "ld.acquire.gpu.u32 %r0, [flag];", "")
            .races();
    assertEquals(List.of("flag", "out"), races.stream().map(Race::variable).toList());
  }

  @Test
  void aReportNamesBothAccesses() {
    Race race =
        message("st.volatile.u32 [flag], 1;", "ld.volatile.u32 %r0, [flag];", "")
            .races()
            .getFirst();
    Dim3 zero = new Dim3(0, 0, 0);
    assertEquals("out", race.variable());
    assertEquals(8, race.offset());
    assertEquals(
        new Race.Access("write", "weak", "", new Place(zero, zero, 14, Optional.empty())),
        race.first());
    assertEquals(new Place(new Dim3(1, 0, 0), zero, 17, Optional.empty()), race.second().place());
  }

  @Test
  void eachPairOfPlacesIsNamedOnce() {
    assertEquals(List.of(), neighbours("", 1).launching(1, 64).races().getFirst().others());
    String unrolled = "ld.global.u32 %r0, [%mine+8];";
    assertEquals(1, neighbours(unrolled, 1).launching(1, 64).races().getFirst().others().size());
    assertEquals(
        List.of(),
        neighbours(".loc 1 9 1 " + unrolled, 1).launching(1, 64).races().getFirst().others());
  }

  @Test
  void oneMissingBarrierGivesOneReport() {
    String global = "st.global.u32 [%mine], 1;\n";
    String shared = "st.shared.u32 [tile], %tid0;\n";
    String reads = "ld.global.u32 %r0, [%mine+4];\n".repeat(20);
    String writeOnce = "setp.eq.u32 %p0, %tid0, 0; @%p0 " + shared;
    String readShared = "ld.shared.u32 %r0, [tile];\n";
    List<Race> races =
        new TestKernel(global + writeOnce + reads + readShared).launching(1, 32).races();
    assertEquals(1, races.size());
    assertTrue(
        races.toString().contains("20 more pairs of places, on out, tile"), races.toString());
    assertEquals(
        2, new TestKernel(global + reads + writeOnce + readShared).launching(1, 32).races().size());
  }

  @Test
  void storesOfOneValueRaceOnlyOnRequest() {
    TestKernel same = new TestKernel("st.global.u32 [out], 7;").launching(3, 64);
    assertEquals(List.of(), same.races());
    assertEquals(1, same.with(options -> options.withSameValueRaces(true)).races().size());
    assertEquals(1, new TestKernel("st.global.u32 [out], %bid;").launching(3, 1).races().size());
  }

  @Test
  void aStoreOfTheSameValueDoesNotHideTheFirst() {
    String body = "st.global.u32 [out], 7;\nsetp.eq.u32 %p0, %bid, 1; @%p0 st.global.u32 [out], 8;";
    assertEquals(
        0, new TestKernel(body).launching(2, 1).races().getFirst().first().place().block().x());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ld.shared.u32 %r0, [tile]",
        "ld.volatile.shared.u32 %r0, [tile]",
        "atom.shared.add.u32 %r0, [tile], 1"
      })
  void storesOfOneValueDoNotHideTheReadBeforeThem(String read) {
    String body = "setp.eq.u32 %p0, %tid0, 0; @%p0 " + read + ";\nSYNC\nst.shared.u32 [tile], 0;";
    for (String sync : List.of("", "bar.warp.sync -1;", "bar.sync 0;")) {
      TestKernel kernel = new TestKernel(body.replace("SYNC", sync)).launching(1, 64);
      assertEquals(sync.equals("bar.sync 0;") ? 0 : 1, kernel.races().size(), sync);
    }
  }

  @Test
  void aWriteRacesWithReadersThatAreLongGone() {
    String body =
        "ld.global.u32 %r0, [out];\nsetp.eq.u32 %p0, %bid, 99; @%p0 st.global.u32 [out], 1;";
    assertEquals(1, new TestKernel(body).launching(100, 1).races().size());
  }

  @Test
  void aWriteRacesWithTheOneReaderThatReleasedElsewhere() {
    String body =
        """
        ld.global.u32 %r0, [out]; setp.eq.u32 %p0, %bid, 77;
        @%p0 red.release.gpu.add.u32 [flag+4], 1; @%p0 red.add.u32 [flag], 1; @%p0 exit;
        atom.acq_rel.add.u32 %r0, [flag], 1; setp.eq.u32 %p0, %r0, 499; @%p0 st.global.u32 [out], 1;
        """;
    expect(new TestKernel(body.replace("77", "-1")).launching(500, 1), null);
    assertEquals(
        77, new TestKernel(body).launching(500, 1).races().getFirst().first().place().block().x());
  }

  @Test
  void clusterScopeReachesOnlyTheCluster() {
    TestKernel kernel =
        message(
            "fence.acq_rel.cluster; st.volatile.u32 [flag], 1;",
            "ld.acquire.gpu.u32 %r0, [flag];",
            "");
    expect(kernel.launching(Launch.of(2, 1).withCluster(Dim3.of(2))), null);
    expect(
        kernel.launching(Launch.of(4, 1).withCluster(Dim3.of(2))), "cluster scope does not reach");
  }

  @Test
  void anAtomicPassesAReleaseOnButAStoreOfAnotherThreadEndsIt() {
    String body =
        """
        setp.eq.u32 %p0, %bid, 0; @%p0 st.global.u32 [out], 1; @%p0 st.release.gpu.u32 [flag], 1; @%p0 exit;
        spin: ld.relaxed.gpu.u32 %r0, [flag]; setp.ne.u32 %p0, %r0, %bid; @%p0 bra spin;
        setp.eq.u32 %p0, %bid, 1; @%p0 RELAY [flag], 2; @%p0 exit;
        fence.acq_rel.gpu; ld.global.u32 %r0, [out];
        """;
    expect(new TestKernel(body.replace("RELAY", "red.max.u32")).launching(3, 1), null);
    assertEquals(
        1,
        new TestKernel(body.replace("RELAY", "st.relaxed.gpu.u32")).launching(3, 1).races().size());
  }

  @Test
  void aReductionDoesNotAcquire() {
    String body =
        """
        setp.eq.u32 %p0, %bid, 0; @%p0 st.global.u32 [out], 1; @%p0 st.release.gpu.u32 [flag], 1; @%p0 exit;
        READ [flag], 0; fence.acq_rel.gpu; ld.global.u32 %r0, [out];
        """;
    assertEquals(
        List.of(),
        new TestKernel(body.replace("READ", "atom.add.u32 %r0,")).launching(2, 1).races());
    assertEquals(
        1, new TestKernel(body.replace("READ", "red.add.u32")).launching(2, 1).races().size());
  }

  @Test
  void sequentiallyConsistentFencesOrderOnlyWhereTheRunProvesTheirOrder() {
    String body =
        """
        setp.eq.u32 %p0, %bid, 0; @%p0 st.global.u32 [out], 1; @%p0 fence.sc.gpu; @%p0 PROOF; @%p0 exit;
        st.relaxed.gpu.u32 [flag], 1; fence.sc.gpu; ld.global.u32 %r0, [out];
        """;
    String stale = "ld.relaxed.gpu.u32 %r0, [flag]";
    assertEquals(List.of(), new TestKernel(body.replace("PROOF", stale)).launching(2, 1).races());
    assertEquals(
        1, new TestKernel(body.replace("PROOF", "mov.u32 %r0, 0")).launching(2, 1).races().size());
  }

  @Test
  void theLastBlockMayResetTheCounterWhoseUpdatesItObserved() {
    String body =
        "atom.global.add.u32 %r0, [flag], 1; setp.eq.u32 %p0, %r0, LAST; @%p0 st.global.u32 [flag], 0;";
    expect(new TestKernel(body.replace("LAST", "7")).launching(8, 1), null);
    expect(new TestKernel(body.replace("LAST", "3")).launching(8, 1), "one access is not atomic");
  }

  @Test
  void aFlagMayBeReadPlainlyOnceItsWriteWasObserved() {
    String body =
        """
        setp.eq.u32 %p0, %bid, 0; @%p0 st.volatile.u32 [flag], 1; @%p0 exit;
        spin: ld.volatile.u32 %r0, [flag]; setp.eq.u32 %p0, %r0, 0; @%p0 bra spin; ld.u32 %r0, [flag];
        """;
    expect(new TestKernel(body).launching(2, 1), null);
  }

  @Test
  void eachBarrierOrdersTheThreadsThatItGathers() {
    expect(neighbours("bar.warp.sync -1;", 1).launching(1, 32), null);
    expect(neighbours("bar.warp.sync -1;", 32).launching(1, 64), "no barrier");
    expect(
        neighbours("shfl.sync.idx.b32 %r1, %r1, 0, 31, -1;", 1).launching(1, 32),
        "no warp or block barrier");
    expect(neighbours("bar.sync 0;", 32).launching(1, 64), null);
    expect(neighbours("bar.arrive 0, 64;", 32).launching(1, 64), "no barrier");
    Launch cluster = Launch.of(2, 32).withCluster(Dim3.of(2));
    String relaxed = "barrier.cluster.arrive.relaxed; barrier.cluster.wait;";
    expect(
        neighbours("barrier.cluster.arrive; barrier.cluster.wait;", 32).launching(cluster), null);
    expect(neighbours(relaxed, 32).launching(cluster), "no cluster barrier");
    expect(neighbours("fence.acq_rel.cluster;" + relaxed, 32).launching(cluster), null);
  }

  @Test
  void anMbarrierOrdersWhatCameBeforeTheArrival() {
    String start =
        "setp.eq.u32 %p0, %tid0, 0; @%p0 mbarrier.init.shared.b64 [tile], 64; bar.sync 0;";
    String write = "st.global.u32 [%mine], 1;";
    String arrive = "mbarrier.arrive.shared.b64 %d0, [tile];";
    String read =
        "spin: mbarrier.test_wait.shared.b64 %p0, [tile], %d0; @!%p0 bra spin; ld.global.u32 %r0, [%mine+128];";
    expect(new TestKernel(start + write + arrive + read).launching(1, 64), null);
    expect(new TestKernel(start + arrive + write + read).launching(1, 64), "no barrier");
  }

  @Test
  void anAsynchronousCopyLastsUntilItsWait() {
    String copy = "setp.eq.u32 %p0, %tid0, 0; @%p0 cp.async.ca.shared.global [tile], [flag], 4;";
    String read = "ld.shared.u32 %r0, [tile];";
    expect(new TestKernel(copy + "cp.async.wait_all; bar.sync 0;" + read).launching(1, 64), null);
    expect(new TestKernel(copy + "bar.sync 0;" + read).launching(1, 64), "has not been waited for");
    expect(new TestKernel(copy + "st.global.u32 [flag], 1;"), "has not been waited for");
    assertEquals(
        1,
        new TestKernel(copy + "bar.sync 0; cp.async.wait_all;" + read)
            .launching(1, 64)
            .races()
            .size());
  }

  @ParameterizedTest
  @CsvSource({"st.u8 [flag+1], ", "st.u8 [flag], not atomic", "st.u32 [flag], not atomic"})
  void aMaskedLoopRacesOnlyOnTheBytesThatItChanges(String store, String missing) {
    String loop =
        """
        ld.u32 %r0, [flag];
        retry: xor.b32 %r1, %r0, 1; atom.cas.b32 %r2, [flag], %r0, %r1;
        setp.ne.u32 %p0, %r2, %r0; mov.u32 %r0, %r2; @%p0 bra retry;
        """;
    expect(
        new TestKernel("setp.eq.u32 %p0, %bid, 0; @%p0 " + store + ", 7; @%p0 exit;" + loop)
            .launching(3, 1),
        missing);
  }

  @Test
  void aWriteRacesWithOneOfManyReaders() {
    String body =
        """
        ld.global.u32 %r0, [out]; setp.eq.u32 %p0, %bid, SILENT; @%p0 red.add.u32 [flag], 1; @%p0 exit;
        atom.acq_rel.add.u32 %r0, [flag], 1; setp.eq.u32 %p0, %r0, 499; @%p0 st.global.u32 [out], 1;
        """;
    assertEquals(List.of(), new TestKernel(body.replace("SILENT", "-1")).launching(500, 1).races());
    List<Race> races = new TestKernel(body.replace("SILENT", "77")).launching(500, 1).races();
    assertEquals(77, races.getFirst().first().place().block().x());
  }

  @Test
  void anUnusedElementOfAVectorRacesWithNothing() {
    String body =
        """
        setp.eq.u32 %p0, %bid, 0; @%p0 st.global.u8 [out+1], 1; @%p0 exit;
        ld.global.v4.u8 {%h0, %h1, %h2, %h3}, [out]; add.u16 %h0, %h2, %h3;
        """;
    assertEquals(List.of(), new TestKernel(body).launching(2, 1).races());
    assertEquals(1, new TestKernel(body + "not.b16 %h0, %h1;").launching(2, 1).races().size());
  }

  @ParameterizedTest
  @CsvSource({"0xd, 0", "13, 0", "0x7, 1"})
  void bytesThatAPragmaCallsUnusedRaceWithNothing(String mask, int races) {
    String load =
        "setp.eq.u32 %p0, %bid, 0; @%p0 st.global.u8 [out+1], 1; @%p0 exit;\n"
            + (".pragma \"used_bytes_mask " + mask + "\"; ld.global.u32 %r0, [out];\n");
    assertEquals(races, new TestKernel(load).launching(2, 1).races().size());
    assertEquals(
        1, new TestKernel(load + "ld.global.u32 %r1, [out];").launching(2, 1).races().size());
  }

  @Test
  void aStoreLeavesOutItsSinks() {
    String body =
        """
        setp.eq.u32 %p0, %bid, 0; @%p0 st.global.v4.u64 [out], {1, _, 1, _};
        @!%p0 st.global.v4.u64 [out], {_, 2, _, 2};
        """;
    TestKernel kernel = new TestKernel(body).launching(2, 1);
    assertEquals(List.of(), kernel.races());
    assertEquals(List.of(1, 2, 1, 2), Stream.of(0, 2, 4, 6).map(kernel.run()::word).toList());
  }

  /** Every thread fences, but one signals for its block and one waits for the other block. */
  @ParameterizedTest
  @CsvSource({
    "membar.gl, membar.gl, 0",
    "fence.acq_rel.gpu, membar.gl, 1",
    "membar.gl, fence.acq_rel.gpu, 1",
    "membar.cta, membar.gl, 1",
    "membar.gl, membar.cta, 1"
  })
  void theOrderOfFencesCrossesBarriers(String writers, String readers, int races) {
    String body =
        """
        setp.eq.u32 %p1, %tid0, 0; setp.ne.u32 %p0, %bid, 0; @%p0 bra spin;
        st.global.u32 [%mine], 1; WRITERS; bar.sync 0;
        @%p1 st.volatile.global.u32 [flag], 1; exit;
        spin: @%p1 ld.volatile.global.u32 %r0, [flag]; setp.eq.and.u32 %p0, %r0, 0, %p1; @%p0 bra spin;
        bar.sync 0; READERS;
        ld.global.u32 %r1, [%mine-256];
        """;
    String filled = body.replace("WRITERS", writers).replace("READERS", readers);
    assertEquals(races, new TestKernel(filled).launching(2, 64).races().size());
  }

  @Test
  void aCrowdedWordStillGivesEachPairOfPlaces() {
    String body =
        """
        ld.global.u32 %r0, [flag];
        red.global.add.u32 [flag], 1;
        setp.eq.u32 %p0, %bid, 99; @%p0 st.volatile.global.u32 [flag], 0;
        """;
    assertEquals(2, new TestKernel(body).launching(100, 32).races().size());
  }
}
