package dev.heddle.run.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Fault;
import dev.heddle.run.StaleRead;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Weak memory shows what the model allows, and nothing that it forbids. */
final class WeakMemoryTest {
  private static final int SEEDS = 40;

  private static TestKernel weak(String body, int blocks, int threads) {
    return new TestKernel(body)
        .launching(blocks, threads)
        .with(options -> options.withWeakMemory(true));
  }

  private static TestKernel pair(String first, String second) {
    return weak(
        "setp.ne.u32 %p0, %bid, 0; @%p0 bra other;" + first + "exit;\nother:" + second, 2, 1);
  }

  private static boolean everTraps(TestKernel kernel) {
    List<Fault> faults =
        IntStream.range(0, SEEDS)
            .mapToObj(seed -> kernel.seeded(seed).attempt().result().fault())
            .flatMap(fault -> fault.stream())
            .toList();
    faults.forEach(fault -> assertEquals(Fault.Kind.TRAP, fault.kind(), fault.toString()));
    return !faults.isEmpty();
  }

  private static TestKernel message(String signal, String poll, String after) {
    return pair(
        "st.global.u32 [out+8], 1;" + signal + ".u32 [flag], 1;",
        poll
            + ".u32 %r0, [flag]; setp.eq.u32 %p0, %r0, 0; @%p0 bra other;"
            + after
            + "\nld.global.u32 %r1, [out+8]; setp.eq.u32 %p0, %r1, 0; @%p0 trap;");
  }

  @ParameterizedTest
  @CsvSource({
    "st.release.gpu, ld.acquire.gpu, '', false",
    "membar.gl; st.volatile, ld.volatile, membar.gl;, false",
    "st.relaxed.gpu, ld.acquire.gpu, '', true",
    "st.release.gpu, ld.relaxed.gpu, '', true",
    "st.release.cta, ld.acquire.cta, '', true",
    "membar.gl; st.volatile, ld.volatile, membar.cta;, true"
  })
  void aMessageIsStaleUnlessItIsOrdered(String signal, String poll, String after, boolean stale) {
    assertEquals(stale, everTraps(message(signal, poll, after)));
  }

  @ParameterizedTest
  @CsvSource({"gpu, false", "cta, true"})
  void atomicsLoseUpdatesOnlyWhereTheirScopesDoNotMeet(String scope, boolean loses) {
    TestKernel kernel = weak("red." + scope + ".global.add.u32 [out], 1;", 16, 4);
    assertEquals(loses, kernel.run().word(0) != 64);
  }

  @ParameterizedTest
  @CsvSource({"'', true", "bar.sync 0;, false", "'bar.arrive 1, 64;', true"})
  void onlyWaitingAtABarrierSettlesSharedMemory(String barrier, boolean stale) {
    String body =
        """
        setp.eq.u32 %%p0, %%tid0, 0;
        @%%p0 st.shared.u32 [tile], 0; bar.sync 0;
        @%%p0 st.shared.u32 [tile], 1; @%%p0 st.volatile.u32 [flag], 1;
        %s
        spin: ld.volatile.u32 %%r0, [flag]; setp.eq.u32 %%p0, %%r0, 0; @%%p0 bra spin;
        ld.shared.u32 %%r1, [tile]; setp.eq.u32 %%p0, %%r1, 0; @%%p0 trap;
        """
            .formatted(barrier);
    assertEquals(stale, everTraps(weak(body, 1, 64)));
  }

  @Test
  void aCompiledLoopGetsStaleValuesOnceThereAreAny() {
    String body =
        """
        mov.u32 %r0, 0; mov.u64 %d0, flag; setp.eq.u32 %p1, %tid0, 0;
        again: ld.global.u32 %r1, [%d0]; add.u32 %r0, %r0, 1;
        setp.eq.and.u32 %p0, %r0, 9999, %p1; @%p0 st.global.u32 [%d0], 1;
        setp.lt.u32 %p0, %r0, 10000; @%p0 bra again;
        setp.eq.u32 %p0, %r1, 0; @%p0 trap;
        """;
    assertEquals(Fault.Kind.TRAP, weak(body, 1, 32).attempt().result().fault().get().kind());
  }

  @Test
  void aWideValueIsNeverTorn() {
    assertEquals(
        false,
        everTraps(
            pair(
                "st.relaxed.gpu.u64 [flag], 0x100000001; st.relaxed.gpu.u64 [flag], 0x200000002;",
                "ld.relaxed.gpu.u64 %d0, [flag]; mov.b64 {%r0, %r1}, %d0; setp.ne.u32 %p0, %r0, %r1; @%p0 trap;")));
  }

  @Test
  void neighbouringBytesAreKept() {
    String body =
        """
        cvt.u64.u32 %d0, %bid; mov.u64 %d1, out; add.u64 %d0, %d0, %d1;
        st.global.u8 [%d0], 1; ld.global.u8 %r0, [%d0]; setp.ne.u32 %p0, %r0, 1; @%p0 trap;
        """;
    assertEquals(false, everTraps(weak(body, 4, 1)));
    assertEquals(0x01010101, weak(body, 4, 1).run().word(0));
  }

  @ParameterizedTest
  @CsvSource({"bar.sync 0;, false", "'', true"})
  void aBarrierShowsEveryWrite(String barrier, boolean stale) {
    String check = "ld.global.u32 %r0, [out]; setp.eq.u32 %p0, %r0, 0; @%p0 trap;";
    assertEquals(stale, everTraps(weak("st.global.u32 [%mine], 1;" + barrier + check, 1, 32)));
  }

  @Test
  void aSeedRepeatsItsRun() {
    TestKernel kernel =
        weak(
            "st.global.u32 [%mine], 1; ld.global.u32 %r0, [out]; st.global.u32 [%mine+256], %r0;",
            1, 32);
    assertEquals(kernel.seeded(1).run().out(), kernel.seeded(1).run().out());
    assertNotEquals(kernel.seeded(1).run().out(), kernel.seeded(2).run().out());
  }

  @Test
  void aRealDeadlockIsStillFound() {
    weak(
            "st.volatile.u32 [flag], 1; spin: ld.volatile.u32 %r0, [flag]; setp.ne.u32 %p0, %r0, 2; @%p0 bra spin;",
            2, 1)
        .expectFault(Fault.Kind.DEADLOCK, "loop");
  }

  @Test
  void aFaultListsItsThreadsStaleReadFirst() {
    TestKernel kernel = message("st.relaxed.gpu", "ld.relaxed.gpu", "");
    Fault fault =
        IntStream.range(0, SEEDS)
            .mapToObj(seed -> kernel.seeded(seed).attempt().result().fault())
            .flatMap(found -> found.stream())
            .findFirst()
            .orElseThrow();
    StaleRead read = fault.staleReads().getFirst();
    assertEquals(
        List.of("out", 8L, 16, 14),
        List.of(read.variable(), read.offset(), read.read().ptxLine(), read.missed().ptxLine()));
    assertTrue(fault.toString().contains("stale read of out at offset 8"), fault.toString());
  }

  @Test
  void theRaceCheckerWorksBesideIt() {
    assertEquals(List.of(), message("st.release.gpu", "ld.acquire.gpu", "").races());
    assertEquals(
        1,
        pair("st.global.u32 [out], 1; membar.gl;", "membar.gl; ld.global.u32 %r0, [out];")
            .races()
            .size());
  }
}
