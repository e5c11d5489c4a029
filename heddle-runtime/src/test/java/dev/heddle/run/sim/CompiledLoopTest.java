package dev.heddle.run.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.TestKernel.Outcome;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hot code is compiled, unless the launch is counted. Both must do exactly the same. */
final class CompiledLoopTest {
  /** Enough for a full warp to make its code hot. */
  private static final int TRIPS = 4400;

  /** In these, R, H and P stand for any register of their kind, and N for a small number. */
  private static final String[] SHAPES = {
    "add.u32 R, R, R;",
    "mad.lo.u32 R, R, 1664525, R;",
    "shr.s32 R, R, N;",
    "xor.b32 R, R, %trip;",
    "mov.b32 {H, H}, R;",
    "mov.b32 R, {H, H};",
    "mov.u32 R, %laneid;",
    "bfi.b32 R, R, R, N, N;",
    "fma.rn.f32 R, R, R, R;",
    "setp.lt.s32 P, R, R;",
    "setp.hs.or.u32 P|%p4, R, R, !P;",
    "xor.pred P, P, P;",
    "selp.b32 R, R, R, P;",
    "ld.shared.s8 R, [%r8+N];",
    "ld.shared.u16 H, [%r8+2*N];",
    "ld.shared.v2.u32 {R, %r7}, [%r8+8*N];",
    "ld.global.u32 R, [%mine+4*N];",
    "ld.shared.u64 %d0, [%r8+8*N]; cvt.u32.u64 R, %d0;",
    "and.b32 %r8, R, 0x1f8; add.u32 %r8, %r8, %r9;",
    "st.shared.u32 [%r8+4*N], R;",
    "shfl.sync.bfly.b32 R, R, 1, 31, -1;",
  };

  @ParameterizedTest
  @MethodSource("dev.heddle.run.sim.InstructionTest#rows")
  void everyInstructionMeansTheSame(String row) {
    assertAgree(() -> looping("", InstructionTest.bodyOf(row), ""));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void randomCodeMeansTheSame(int seed) {
    Random random = new Random(seed);
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < 60; i++) {
      String shape = SHAPES[random.nextInt(SHAPES.length)];
      boolean guarded =
          random.nextInt(4) == 0 && !shape.startsWith("shfl") && !shape.startsWith("and");
      for (char c :
          ((guarded ? (random.nextBoolean() ? "@P " : "@!P ") : "") + shape).toCharArray()) {
        body.append(
            switch (c) {
              case 'R' -> "%r" + random.nextInt(7);
              case 'H' -> "%h" + random.nextInt(4);
              case 'P' -> "%p" + random.nextInt(4);
              case 'N' -> String.valueOf(random.nextInt(16));
              default -> String.valueOf(c);
            });
      }
      body.append(" mad.lo.u32 %r10, %r10, 31, %r" + random.nextInt(7) + ";\n");
    }
    Outcome outcome =
        assertAgree(() ->
            looping("mov.u32 %r9, tile; mov.u32 %r8, tile;", body, "st.global.u32 [%mine], %r10;"));
    assertTrue(outcome.result().succeeded());
  }

  @Test
  void theFirstFaultIsThatOfTheFirstInstructionAndNotOfTheFirstLane() {
    String body =
        """
        setp.eq.u32 %p0, %trip, 1; setp.eq.and.u32 %p1, %tid0, 20, %p0;
        setp.eq.and.u32 %p2, %tid0, 3, %p0;
        selp.u64 %d0, 4096, 0, %p1; add.u64 %d0, %d0, %mine; ld.global.u32 %r0, [%d0];
        selp.u64 %d1, 2, 0, %p2; add.u64 %d1, %d1, %mine; ld.global.u32 %r1, [%d1];
        """;
    Fault fault = assertAgree(() -> looping("", body, "")).fault();
    assertEquals(20, fault.place().orElseThrow().thread().x());
  }

  @ParameterizedTest
  @ValueSource(strings = {"4", "-4", "1"})
  void loadsThatShareABaseAreEachChecked(String lastStep) {
    String body =
        """
        setp.eq.u32 %%p0, %%trip, 1; selp.u32 %%r0, %s, 0, %%p0; add.u32 %%r0, %%r0, %%r9;
        ld.shared.u32 %%r1, [%%r0+512]; ld.shared.u32 %%r2, [%%r0]; ld.shared.u32 %%r3, [%%r0+1020];
        """
            .formatted(lastStep);
    assertFalse(assertAgree(() -> looping("mov.u32 %r9, tile;", body, "")).result().succeeded());
  }

  @Test
  void aHotNonCoherentLoadStillForbidsAStore() {
    String body =
        """
        setp.eq.u32 %p0, %trip, 1; selp.u64 %d0, 256, 0, %p0; add.u64 %d0, %d0, %mine;
        ld.global.nc.u32 %r0, [%d0];
        """;
    Fault fault = assertAgree(() -> looping("", body, "st.global.u32 [out+260], 1;")).fault();
    assertEquals(Fault.Kind.READ_ONLY, fault.kind());
  }

  @Test
  void aRegisterSurvivesAJumpPastItsDefinition() {
    String before = "mov.u32 %r1, 0;";
    String body =
        """
        add.u32 %r0, %trip, %tid0; mov.u32 %r2, 2;
        AGAIN: add.u32 %r1, %r1, %r0; sub.u32 %r2, %r2, 1; setp.ne.u32 %p0, %r2, 0; @%p0 bra AGAIN;
        """;
    looping(before, body, "st.global.u32 [%mine], %r1;")
        .expectWords(thread -> TRIPS * (TRIPS + 1 + 2 * thread));
  }

  private static TestKernel looping(String before, CharSequence body, String after) {
    return new TestKernel(
            """
            .reg .u32 %%trip; .reg .pred %%more; mov.u32 %%trip, %d; %s
            TRIP: { %s }
            sub.u32 %%trip, %%trip, 1; setp.ne.u32 %%more, %%trip, 0; @%%more bra TRIP;
            %s
            """
                .formatted(TRIPS, before, body, after))
        .launching(1, 32);
  }

  private static Outcome assertAgree(Supplier<TestKernel> kernel) {
    Outcome interpreted = kernel.get().counting().attempt();
    Outcome compiled = kernel.get().attempt();
    assertEquals(interpreted.result().fault(), compiled.result().fault());
    assertEquals(interpreted.out(), compiled.out());
    return compiled;
  }
}
