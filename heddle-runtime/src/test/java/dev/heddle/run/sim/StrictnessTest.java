package dev.heddle.run.sim;

import static dev.heddle.run.Fault.Kind.ASSERTION;
import static dev.heddle.run.Fault.Kind.MISALIGNED;
import static dev.heddle.run.Fault.Kind.OTHER;
import static dev.heddle.run.Fault.Kind.OUT_OF_BOUNDS;
import static dev.heddle.run.Fault.Kind.READ_ONLY;
import static dev.heddle.run.Fault.Kind.TRAP;
import static dev.heddle.run.Fault.Kind.UNSUPPORTED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Dim3;
import dev.heddle.run.Fault;
import dev.heddle.run.Limit;
import dev.heddle.run.Place;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory is as unforgiving as a GPU's, or more so. */
final class StrictnessTest {
  @Test
  void anAccessThatReliesOnLuckyAlignmentNamesTheLayoutThatGivesIt() {
    TestKernel kernel =
        new TestKernel(
            """
            .shared .align 4 .b8 first[32]; st.shared.u32 [first], 0;
            .shared .align 4 .b8 second[32]; st.shared.v4.u32 [second], {1, 2, 3, 4};
            """);
    kernel.expectFault(Fault.Kind.MISALIGNED, "more alignment than the variable declares");
    kernel.expectFault(Fault.Kind.MISALIGNED, "--shared-layout ptxas");
    kernel.with(options -> options.withPtxasSharedLayout(true)).run();
  }

  /** The addresses are those in ptxas's code for the same declarations. */
  @ParameterizedTest
  @CsvSource({"sm_80, 0", "sm_90, 1024"})
  void ptxasLaysOutWhatAKernelReachesInTheOrderOfTheText(String gpu, int start) {
    TestKernel.Outcome outcome =
        new TestKernel(
                """
                .shared .align 8 .b8 own[5];
                mov.u32 %r0, dynamic; mov.u32 %r1, own; mov.u32 %r2, wide; mov.u32 %r3, odd;
                st.global.v4.u32 [out], {%r0, %r1, %r2, %r3}; call callee;
                """)
            .declaring(
                """
                .shared .align 4 .b8 odd[20];
                .shared .align 4 .b8 unused[100];
                .extern .shared .align 4 .b8 dynamic[];
                .shared .align 16 .b8 wide[48];
                .func callee() { .shared .align 4 .b8 inner[36]; st.shared.u8 [inner], 0; }
                """)
            .on(gpu)
            .with(options -> options.withPtxasSharedLayout(true))
            .run();
    int[] addresses = {128, 120, 32, 0};
    for (int i = 0; i < addresses.length; i++) {
      assertEquals(start + addresses[i], outcome.word(i));
    }
  }

  @Test
  void aLaunchThatPassesItsLimitSaysWhereItsThreadsAre() {
    TestKernel kernel =
        new TestKernel(
                """
                setp.ge.u32 %p0, %tid0, 3; @%p0 bra DONE;
                COUNT: add.u32 %r0, %r0, 1; bra COUNT;
                DONE: bar.sync 0;
                """)
            .launching(2, 64);
    String message =
        kernel
            .with(options -> options.withInstructionLimit(10_000))
            .expectFault(
                Fault.Kind.LIMIT, "limit of 10000 instructions, with 0 of 2 blocks finished")
            .message();
    assertTrue(
        message.contains("3 threads running, from thread (0,0,0) of block (0,0,0)"), message);
    assertTrue(message.contains("waiting at barrier 0"), message);
    new TestKernel("COUNT: add.u64 %d0, %d0, 1; bra COUNT;")
        .with(options -> options.withTimeLimit(Duration.ofMillis(1)))
        .expectFault(Fault.Kind.LIMIT, "limit of 0.001 s");
  }

  private static final String HEAP =
      """
      .extern .func (.param .b64 block) malloc(.param .b64 size);
      .extern .func free(.param .b64 block);
      """;
  private static final String MALLOC =
      """
      .param .b64 size, block;
      st.param.b64 [size], 8; call (block), malloc, (size); ld.param.b64 %d0, [block];
      """;

  @Test
  void aFaultNamesThreadLineSourceAndVariable() {
    TestKernel kernel =
        new TestKernel(".loc 1 42 3\nst.global.u32 [%mine+3968], 1;")
            .declaring(".file 1 \"a.cu\"")
            .launching(2, 30);
    Fault fault = kernel.expectFault(OUT_OF_BOUNDS, "offset 4096 of out");
    assertEquals(Optional.of("out"), fault.variable());
    assertEquals(
        Optional.of(new Place(new Dim3(1, 0, 0), new Dim3(2, 0, 0), 15, Optional.of("a.cu:42"))),
        fault.place());
  }

  @Test
  void aSourceLineHasAll32Bits() {
    TestKernel kernel =
        new TestKernel(".loc 1 4000000000 3\nst.global.u32 [%mine+8192], 1;")
            .declaring(".file 1 \"a.cu\"");
    Fault fault = kernel.expectFault(OUT_OF_BOUNDS, "offset 8192");
    assertEquals(Optional.of("a.cu:4000000000"), fault.place().flatMap(Place::source));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ld.global.u8 %r0, [out+-1];",
        "ld.shared.u32 %r0, [tile+1024];",
        ".local .b32 x, y; st.local.b32 [y], 0; ld.local.u32 %r0, [x+4];",
        ".param .b32 x; st.param.b64 [x], 0;",
        "alloca.u64 %d0, 8; ld.local.u8 %r0, [%d0+8];",
        "stacksave.u64 %d1; alloca.u64 %d0, 8; stackrestore.u64 %d1; ld.local.u8 %r0, [%d0];"
      })
  void eachVariableHasItsOwnBounds(String body) {
    new TestKernel(body).expectFault(OUT_OF_BOUNDS, "out-of-bounds");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mov.u64 %d0, tile; ld.u32 %r0, [%d0];",
        "cvta.shared.u64 %d0, tile; cvta.shared.u64 %d0, %d0; ld.u32 %r0, [%d0];",
        "cvta.shared.u64 %d0, tile; ld.shared.u32 %r0, [%d0];",
        "cvta.shared.u64 %d0, tile; cvt.u32.u64 %r0, %d0; ld.shared.u32 %r0, [%r0];",
        "cvta.shared.u64 %d0, tile; ld.global.u32 %r0, [%d0];",
        ".local .b32 x; mov.u64 %d0, x; ld.u32 %r0, [%d0];",
        ".local .b32 x; mov.u64 %d0, x; ld.shared.u32 %r0, [%d0];",
        "mov.u64 %d0, table; ld.u32 %r0, [%d0];"
      })
  void aMissingOrDoubledCvtaFaults(String body) {
    new TestKernel(body).declaring(".const .b32 table;").expectFault(OUT_OF_BOUNDS, "address 0x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"global", "const", "shared", "local"})
  void aVariableGetsNoMoreThanItsAlignment(String space) {
    String body =
        "mov.u64 %d0, tile; ." + space + " .align 4 .b8 x[16]; ld." + space + ".u64 %d0, [x];";
    new TestKernel(body).expectFault(MISALIGNED, "misaligned load of 8 bytes at offset 0 of x");
  }

  @Test
  void sharedAddressZeroIsValid() {
    new TestKernel("st.shared.u32 [tile], 7; ld.shared.u32 %r0, [0]; st.global.u32 [%mine], %r0;")
        .expectWords(thread -> 7);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ld.shared.u32 %r0, [tile];",
        ".local .b32 x; ld.local.u32 %r0, [x];",
        MALLOC + "ld.u32 %r0, [%d0];"
      })
  void whatNothingHasWrittenIsSeededGarbage(String read) {
    TestKernel kernel = new TestKernel(read + "st.global.u32 [%mine], %r0;").declaring(HEAP);
    int first = kernel.run().word(0);
    assertNotEquals(0, first);
    assertEquals(first, kernel.run().word(0));
    assertNotEquals(first, kernel.seeded(1).run().word(0));
  }

  @Test
  void freedMemoryIsGone() {
    String freed = MALLOC + "call free, (block);";
    new TestKernel(freed + "ld.u32 %r0, [%d0];")
        .declaring(HEAP)
        .expectFault(OUT_OF_BOUNDS, "after free");
    new TestKernel(freed + "call free, (block);")
        .declaring(HEAP)
        .expectFault(OTHER, "no live block");
  }

  @Test
  void constantMemoryCannotBeWritten() {
    new TestKernel("cvta.const.u64 %d0, table; st.u32 [%d0], 1;")
        .declaring(".const .b32 table;")
        .expectFault(READ_ONLY, "write to constant memory");
  }

  @Test
  void nonCoherentLoadsAndWritesOfTheSameBytesFaultInEitherOrder() {
    String load = "ld.global.nc.u16 %h0, [out];";
    new TestKernel(load + "st.global.u8 [out+1], 0;").expectFault(READ_ONLY, "ld.global.nc");
    new TestKernel("red.global.add.u32 [out], 1;" + load).expectFault(READ_ONLY, "ld.global.nc");
    new TestKernel(load + "st.global.u8 [out+2], 0;").run();
  }

  @Test
  void aSubWordAtomicMayTouchTheWordAroundItsVariable() {
    String word = "mov.u64 %d0, byte; and.b64 %d0, %d0, -4; ld.volatile.global.u32 %r0, [%d0];";
    String declaration = ".global .b8 byte;";
    new TestKernel(word + "xor.b32 %r1, %r0, 0x100; atom.global.cas.b32 %r2, [%d0], %r0, %r1;")
        .declaring(declaration)
        .run();
    new TestKernel(word + "not.b32 %r1, %r0; atom.global.cas.b32 %r2, [%d0], %r0, %r1;")
        .declaring(declaration)
        .expectFault(OUT_OF_BOUNDS, "atomic");
    new TestKernel(word).declaring(declaration).expectFault(OUT_OF_BOUNDS, "load");
  }

  @Test
  void aVectorLoadMayEndInAnElementThatIsIgnored() {
    String load = "ld.global.v4.b32 {%r0, %r1, %r2, %r3}, [three]; lop3.b32 %r4, %r0, %r1, %r2, 1;";
    String declaration = ".global .align 16 .b32 three[3];";
    new TestKernel(load).declaring(declaration).run();
    new TestKernel(load + "not.b32 %r4, %r3;")
        .declaring(declaration)
        .expectFault(OUT_OF_BOUNDS, "three");
  }

  @Test
  void trapsAndAssertionsStopTheLaunch() {
    new TestKernel("trap;").expectFault(TRAP, "trap");
    new TestKernel("mov.u64 %d0, text; call __assertfail, (%d0, %d0, 7, %d0, 1);")
        .declaring(".global .b8 text[] = {120, 0}; .extern .func __assertfail();")
        .expectFault(ASSERTION, "x:7: x: assertion `x` failed");
  }

  @Test
  void onlyWhatTheDriverCannotForeseeCountsAgainstTheStackLimit() {
    new TestKernel(".local .b8 big[9000]; st.local.u8 [big], 1; alloca.u64 %d0, 1024;").run();
    TestKernel twice = new TestKernel("alloca.u64 %d0, 1000; alloca.u64 %d0, 1000;");
    twice.expectFault(OTHER, "passes the stack limit of 1024 bytes");
    twice.allowing(Limit.STACK, 2000).run();
  }

  @Test
  void recursionNeedsStackWhichItGivesBack() {
    TestKernel kernel =
        new TestKernel("call down, (20); call down, (20);")
            .declaring(
                """
                .func down(.reg .b32 n) {
                  .local .b8 frame[56]; .reg .pred p;
                  st.local.u8 [frame], 1; setp.ne.u32 p, n, 0; sub.u32 n, n, 1;
                  @p call down, (n);
                }
                """);
    kernel.expectFault(OTHER, "the recursion passes the stack limit");
    kernel.allowing(Limit.STACK, 20 * 64).run();
  }

  @Test
  void theHeapHasCudasSizeUntilItIsRaised() {
    TestKernel kernel =
        new TestKernel(
                MALLOC.replace(", 8;", ", 9000000;")
                    + "setp.ne.u64 %p0, %d0, 0; @%p0 st.global.u32 [%mine], 1;")
            .declaring(HEAP);
    kernel.expectWords(_ -> 0);
    kernel.allowing(Limit.HEAP, 16 << 20).expectWords(_ -> 1);
  }

  @Test
  void endlessRecursionOverflowsTheStack() {
    new TestKernel("call again;")
        .declaring(".func again() { call again; ret; }")
        .expectFault(OTHER, "stack overflow");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tcgen05.shift.cta_group::1.down [%r0];",
        "tex.1d.v4.s32.s32 {%r0, %r1, %r2, %r3}, [%d0, {%r4}];",
        "multimem.st.global.u32 [%d0], 1;"
      })
  void whatTheSimulatorLacksIsRefusedByName(String instruction) {
    new TestKernel(instruction)
        .expectFault(UNSUPPORTED, instruction.substring(0, instruction.indexOf(' ')));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vadd.u32.u32.u32 %r0.h1, 1, 2, 3;",
        "vadd.u32.u32.u32.sat %r0, 0xffffffff, 1;",
        "vadd.s32.s32.s32.sat %r0.b2, -1, 0, 0;",
        "vshr.u32.u32.u32.sat.clamp %r0.b0, 0x100, 0, 0;",
        "vsub.u32.u32.u32.max %r0, 1, 2, 3;",
        "vadd.u32.u32.u32.min %r0, 0x80000000, 0, 0xc0000000;",
        "vset.s32.s32.eq.max %r0, 1, 2, -1;",
        "vmad.u32.u32.u32.shr7 %r0, 0x80000000, 1, 0;"
      })
  void aVideoInstructionFaultsWhereAGpuWouldNotFollowTheIsa(String instruction) {
    new TestKernel(instruction).expectFault(UNSUPPORTED, "departs from the ISA");
  }
}
