package dev.heddle.toolkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.testing.Tools;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PtxasTest {
  @ParameterizedTest
  @CsvSource({"8.0, sm_90a, wgmma.fence.sync.aligned", "3.2, sm_30, ret", "8.6, sm_101a, ret"})
  void acceptsAModuleForItsOwnTarget(String version, String gpu, String instruction)
      throws IOException {
    assertEquals(Optional.empty(), objection(version, gpu, instruction));
  }

  @Test
  void anErrorComesWithItsLine() throws IOException {
    String message = objection("7.0", "sm_80", "nosuch.b32").orElseThrow();
    assertTrue(message.contains("PTX line 5: nosuch.b32;"), message);
  }

  @Test
  void aCarriageReturnDoesNotShiftTheLine() throws IOException {
    String message = objection("7.0", "sm_80", "ret;\rret;\nnosuch.b32").orElseThrow();
    assertTrue(message.contains("PTX line 6: nosuch.b32;"), message);
  }

  @Test
  void aKernelMustFitItsLimits() throws IOException {
    String large = ".shared .b8 s[400000]; st.volatile.shared.b8 [s], 1";
    String message = objection("7.0", "sm_80", large).orElseThrow();
    assertTrue(message.contains("too much shared data"), message);
  }

  @Test
  void aKernelMayCallWhatAnotherModuleDefines() throws IOException {
    String ptx =
        ".version 7.0\n.target sm_80\n.address_size 64\n.extern .func f();\n.entry k() { call f; }\n";
    assertEquals(
        Optional.empty(),
        new Ptxas(Tools.program("ptxas"), System.getenv(), List.of()).objection(ptx, "sm_80"));
  }

  @ParameterizedTest
  @CsvSource({"99.9, sm_80", "8.0, sm_990"})
  void saysWhenPtxasIsTooOld(String version, String gpu) throws IOException {
    String message = objection(version, gpu, "ret").orElseThrow();
    assertTrue(message.contains("too old"), message);
  }

  @ParameterizedTest
  @CsvSource({"sm_60, sm_75", "sm_101f, sm_110f", "sm_103,"})
  void onlyADroppedGpuHasASuccessor(String gpu, String successor) {
    assertEquals(
        Optional.ofNullable(successor),
        Ptxas.successor(gpu, "'sm_110','sm_110f','sm_75','sm_90a'"));
  }

  private static Optional<String> objection(String version, String gpu, String instruction)
      throws IOException {
    String ptx =
        ".version %s\n.target %s\n.address_size 64\n.entry k() {\n%s;\n}\n"
            .formatted(version, gpu, instruction);
    return new Ptxas(Tools.program("ptxas"), System.getenv(), List.of()).objection(ptx, gpu);
  }
}
