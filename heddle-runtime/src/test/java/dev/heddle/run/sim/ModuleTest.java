package dev.heddle.run.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.Launch;
import dev.heddle.run.PtxModule;
import dev.heddle.run.SimulatorOptions;
import dev.heddle.run.Statistics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Modules as text, their variables, calls, printing and counts. */
final class ModuleTest {
  @Test
  void aResultRegisterIsReadThoughItsFunctionNamesItOnce() {
    new TestKernel("call (%r0), ticket; st.global.u32 [%mine], %r0;")
        .declaring(".func (.reg .b32 number) ticket() { atom.global.add.u32 number, [flag], 1; }")
        .launching(1, 4)
        .expectWords(thread -> thread);
  }

  @Test
  void launchesShareCodeButNothingElse() {
    String ptx =
        new TestKernel(
                """
                mov.u32 %r0, %dynamic_smem_size; mov.u32 %r1, dynamic; add.u32 %r1, %r1, %r0;
                st.shared.u32 [%r1+-4], %r0; ld.shared.u32 %r2, [%r1+-4]; st.global.u32 [out], %r2;
                """)
            .declaring(".extern .shared .align 4 .b8 dynamic[];")
            .ptx();
    try (Device device = Device.simulator(SimulatorOptions.defaults().withStatistics(true))) {
      PtxModule module = device.load(ptx);
      for (int threads : new int[] {32, 1, 64, 32}) {
        Launch launch = Launch.of(1, threads).withSharedBytes(16 * threads);
        Statistics statistics = module.kernel("test").launch(launch).statistics().orElseThrow();
        assertEquals(16 * threads, module.variable("out").toIntArray()[0]);
        assertEquals(2L * threads, statistics.instructions().get("st"));
      }
    }
  }

  private static final String KEEP = "st.global.u32 [%mine], %r0;";

  @Test
  void initialisersHoldRowsAddressesAndMaskedAddresses() {
    String bytes =
        String.join(
            ", ",
            IntStream.range(0, 8)
                .mapToObj(i -> "0xFF" + "00".repeat(i) + "(generic(rows)+12)")
                .toList());
    String declarations =
        ".const .u32 rows[][3] = {{1}, {2, 3}}; .global .u64 whole = rows+16;"
            + (".global .align 8 .u8 parts[] = {" + bytes + "};");
    String body =
        """
        ld.global.u64 %d0, [whole]; ld.const.u32 %r0, [%d0];
        ld.global.u64 %d0, [parts]; ld.u32 %r1, [%d0]; mad.lo.u32 %r0, %r0, 10, %r1;
        """;
    new TestKernel(body + KEEP).declaring(declarations).expectWords(thread -> 32);
  }

  @Test
  void aParameterWhoseAddressIsTakenIsTheCalleesOwnCopy() {
    String function =
        """
        .func (.param .b32 sum) f(.param .align 4 .b8 pair[8]) {
          .reg .b64 at; .reg .b32 a, b;
          mov.b64 at, pair; cvta.local.u64 at, at; st.u32 [at], 30;
          ld.param.u32 a, [pair]; ld.param.u32 b, [pair+4]; add.u32 a, a, b; st.param.b32 [sum], a;
        }
        """;
    String body =
        """
        .param .align 4 .b8 pair[8]; .param .b32 sum; st.param.b32 [pair+4], %tid0;
        call (sum), f, (pair); ld.param.b32 %r0, [sum];
        """;
    new TestKernel(body + KEEP)
        .declaring(function)
        .launching(1, 40)
        .expectWords(thread -> 30 + thread);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [%5d]      | u32 -42      | [  -42]
          [%-+5hhd]  | u32 257      | [+1   ]
          %#010x     | u32 255      | 0x000000ff
          %.3llu%%   | u64 7        | 007%
          %llX       | u64 -1       | FFFFFFFFFFFFFFFF
          %c         | u32 65       | A
          %.2s       | u64 text     | %.
          %.2f       | f64 2.675    | 2.67
          %.0f       | f64 2.5      | 2
          %08.1e     | f64 -99.9    | -1.0e+02
          %g         | f64 0.00001  | 1e-05
          %g         | f64 100000.0 | 100000
          %a         | f64 0.75     | 0x1.8p-1
          %F         | u64 -1       | -NAN
          """)
  void printfFollowsC(String format, String argument, String printed) {
    String text = format.chars().mapToObj(c -> c + ", ").reduce("", String::concat);
    String declarations =
        ".extern .func vprintf(.param .b64 f, .param .b64 a); .global .b8 text[] = {"
            + text
            + "0};"
            + (".global ." + argument.replace(" ", " value = ") + ";");
    String body = "mov.u64 %d0, text; mov.u64 %d1, value; call vprintf, (%d0, %d1);";
    assertEquals(printed, new TestKernel(body).declaring(declarations).run().printed());
  }

  @Test
  void statisticsCountEachThreadAndTheSpaceThatItReached() {
    Statistics statistics =
        new TestKernel(
                "cvta.shared.u64 %d0, tile; ld.v2.u32 {%r0, %r1}, [%d0]; setp.lt.u32 %p0, %tid0, 3; @%p0"
                    + " "
                    + KEEP)
            .launching(1, 40)
            .counting()
            .run()
            .result()
            .statistics()
            .orElseThrow();
    assertEquals(3, statistics.instructions().get("st"));
    assertEquals(
        List.of(
            new Statistics.Accesses("global", "store", 4, 3),
            new Statistics.Accesses("shared", "load", 8, 40)),
        statistics.accesses());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          frobnicate %r0;          | no such instruction
          add.fast.u32 %r0, 1, 2;  | no .fast
          add.u32 %r0, 1;          | operand 3 is missing
          add.u32 %r0, 1, 2, 3;    | there are 4 operands
          add.u32 %r0, %d0, 1;     | does not fit
          add.u32 %r0, %r16, 1;    | %r16 is not declared
          bra nowhere;             | label nowhere is not defined
          ld.shared.u32 %r0, [out];| out is in .global memory
          mov.u32 %r0, 0xg;        | expected a number
          .local .b8 x[1<<50];     | x is larger than
          """)
  void badPtxIsAnErrorAtItsLine(String body, String words) {
    String message =
        assertThrows(DeviceException.class, new TestKernel(body)::attempt).getMessage();
    assertTrue(message.startsWith("test.ptx:14: error: ") && message.contains(words), message);
  }

  @Test
  void damagedPtxRunsFaultsOrIsRefused() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<String> tokens =
        new ArrayList<>(
            List.of(
                "{", "}", "[", "(", "_", "!", "-", "|", "\"", "/*", ".pred", ".b128", ".v4",
                ".f16x2"));
    int refused = 0;
    for (String row : InstructionTest.rows()) {
      List<String> original = List.of(InstructionTest.kernelOf(row).ptx().split("\\b"));
      tokens.addAll(original.subList(original.size() - 30, original.size()));
      for (int i = 0; i < Integer.getInteger("heddle.damages", 10); i++) {
        List<String> damaged = new ArrayList<>(original);
        int at = damaged.size() - 1 - random.nextInt(i % 4 == 0 ? damaged.size() : 40);
        damaged.set(at, tokens.get(random.nextInt(tokens.size())));
        refused += isRefused(String.join("", damaged)) ? 1 : 0;
      }
    }
    assertTrue(refused > 0);
  }

  private static boolean isRefused(String ptx) {
    try {
      return PtxFuzzer.isRefused(ptx);
    } catch (RuntimeException e) {
      throw new AssertionError(ptx, e);
    }
  }

  @Test
  void initialisersMayBeExpressions() {
    String table = ".global .f32 table[WARP_SZ / 16] = {1.0 / 4.0, 2 > 1 ? -1.0 / 3.0 : 0.0};";
    new TestKernel("ld.global.u32 %r0, [table+4]; st.global.u32 [%mine], %r0;")
        .declaring(table)
        .expectWords(_ -> Float.floatToIntBits(-1f / 3));
  }

  @Test
  void aGridMayCountClusters() {
    new TestKernel("mov.u32 %r0, %nctaid.x; st.global.u32 [%mine], %r0;")
        .directed(".reqntid 1 .reqnctapercluster 4 .blocksareclusters")
        .launching(3, 1)
        .expectWords(_ -> 12);
  }

  @Test
  void dynamicSharedMemoryIsAlignedForVectors() {
    new TestKernel("st.shared.u8 [tile], 1; st.shared.v4.u32 [rest], {1, 2, 3, 4};")
        .declaring(".extern .shared .align 1 .b8 rest[];")
        .launching(Launch.of(1, 1).withSharedBytes(16))
        .run();
  }

  @Test
  void staticSharedMemoryEndsAt48KibibytesUnlessTheTargetIsOneGpu() {
    TestKernel kernel = new TestKernel("st.shared.u8 [big], 1;");
    kernel.declaring(".shared .b8 big[49152];").run();
    kernel.declaring(".shared .b8 big[49153];").on("sm_90a").run();
    String message = assertThrows(DeviceException.class, kernel.on("sm_90")::run).getMessage();
    assertTrue(message.contains("49153 bytes of static shared memory"), message);
  }

  @Test
  void aCallPassesAndReturnsPredicates() {
    new TestKernel(
            """
            setp.lt.u32 %p1, %tid0, 5; call (%p0, %r0), invert, (%p1);
            @%p0 st.global.u32 [%mine], %r0;
            """)
        .declaring(
            ".func (.reg .pred q, .reg .b32 v) invert(.reg .pred p) { not.pred q, p; mov.b32 v, 7; }")
        .launching(1, 32)
        .expectWords(thread -> thread < 5 ? 0 : 7);
  }
}
