package dev.heddle.run.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.TestKernel.Outcome;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A long launch runs blocks on several host threads, which nothing in its outcome may show. */
final class HostThreadsTest {
  /** With this delay in each of 96 blocks, more than half of them run ahead of their turn. */
  private static final String DELAY =
      """
      mov.u32 %r14, 8000; DELAY: sub.u32 %r14, %r14, 1; setp.ne.u32 %p7, %r14, 0; @%p7 bra DELAY;
      setp.eq.u32 %p0, %bid, 70; setp.eq.u32 %p1, %bid, 71;
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Garbage in registers, shared and local memory.
        ".local .b32 v; ld.shared.u32 %r0, [tile]; ld.local.u32 %r1, [v]; add.u32 %r2, %r2, %r0;"
            + " add.u32 %r2, %r2, %r1; st.global.u32 [%mine], %r2;",
        // A block reads what the one before it wrote; or only one does.
        "ld.global.u32 %r0, [%mine]; add.u32 %r0, %r0, %bid; st.global.u32 [%mine+8], %r0;",
        "st.global.u32 [%mine+8], %bid; mov.u32 %r0, 1; @%p1 ld.global.u32 %r0, [%mine];"
            + " st.global.u32 [%mine+2048], %r0;",
        // It reads what it wrote itself, after other stores.
        "st.global.u8 [%mine], 7; ld.global.u32 %r0, [%mine+1024]; @%p1 ld.global.u32 %r0, [%mine];"
            + " add.u32 %r0, %r0, 1; st.global.u32 [%mine+1024], %r0;",
        // A variable that the launch first writes late.
        "ld.global.u32 %r0, [flag]; @%p0 st.global.u32 [flag], 5; st.global.u32 [%mine], %r0;",
        "st.global.u32 [out], %bid;",
        // Sums whose rounding depends on their order, and a block that reads one.
        "cvt.rn.f32.u32 %r0, %bid; rcp.rn.f32 %r0, %r0; @%p0 ld.global.u32 %r0, [out];"
            + " min.f32 %r0, %r0, 100.0; atom.global.add.f32 %r1, [out], %r0;"
            + " red.global.inc.u32 [out+4], 50;",
        "atom.global.add.u32 %r0, [flag], %bid; st.global.u32 [%mine], %r0;",
        "mov.u32 %r0, 0; @%p1 mov.u32 %r0, %clock; st.global.u32 [%mine], %r0;",
        // A block waits for a later one.
        "@%p1 st.volatile.global.u32 [flag], 1; WAIT: ld.volatile.global.u32 %r0, [flag];"
            + " setp.eq.and.u32 %p2, %r0, 0, %p0; @%p2 bra WAIT; st.global.u32 [%mine], %r0;",
      })
  void resultsAreTheSame(String body) {
    assertTrue(assertSame(() -> kernel(body)).result().succeeded());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "st.global.u32 [%mine], 1; setp.ge.u32 %p2, %bid, 70; @%p2 trap;",
        "@%p0 ld.global.nc.u32 %r0, [flag]; @%p1 st.global.u32 [flag], 1;",
        "@%p0 st.global.u32 [flag], 1; @%p1 ld.global.nc.u32 %r0, [flag];",
        "st.global.u32 [%mine], 1; setp.eq.u32 %p2, %bid, 95; @%p2 ld.global.nc.u32 %r0, [out+560];",
        "SPIN: @%p0 bra SPIN;",
      })
  void faultsAreTheSame(String body) {
    assertTrue(assertSame(() -> kernel(body)).result().fault().isPresent());
  }

  @Test
  void anInstructionLimitStopsAtTheSamePlace() {
    Outcome outcome =
        assertSame(() ->
            kernel("st.global.u32 [%mine], 1;")
                .with(options -> options.withInstructionLimit(2_000_000)));
    assertEquals(Fault.Kind.LIMIT, outcome.fault().kind());
  }

  private static TestKernel kernel(String body) {
    return new TestKernel(DELAY + body).launching(96, 2);
  }

  private static Outcome assertSame(Supplier<TestKernel> kernel) {
    Outcome alone = kernel.get().with(options -> options.withHostThreads(1)).attempt();
    Outcome together = kernel.get().with(options -> options.withHostThreads(3)).attempt();
    assertEquals(alone.result().fault(), together.result().fault());
    assertEquals(alone.out(), together.out());
    return together;
  }
}
