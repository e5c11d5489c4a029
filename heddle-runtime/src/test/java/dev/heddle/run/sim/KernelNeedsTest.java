package dev.heddle.run.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.run.Device;
import dev.heddle.run.KernelNeeds;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class KernelNeedsTest {
  /** ptxas gives the kernel the same shared memory. */
  @Test
  void anIndirectCallReachesOnlyFunctionsWhoseAddressIsTaken() {
    String ptx =
        """
        .version 8.0
        .target sm_80
        .address_size 64
        .extern .func free(.param .b64 p);
        .extern .func (.param .b32 n) vprintf(.param .b64 text, .param .b64 values);
        .shared .b8 small[100], middle[2000], large[30000];
        .func inTable() { st.shared.u8 [small], 1; }
        .func called() {
          .param .b32 n; .param .b64 a;
          st.shared.u8 [middle], 1; call (n), vprintf, (a, a);
        }
        .func moved() { .param .b64 a; st.shared.u8 [large], 1; call free, (a); }
        .global .u64 table[1] = {inTable};
        .entry other() { .reg .b64 %d; call called; mov.u64 %d, moved; st.u64 [table], %d; }
        .entry k() { .reg .b64 %d; ld.u64 %d, [table]; p: .callprototype _ (); call %d, (), p; }
        """;
    try (Device device = Device.simulator()) {
      KernelNeeds needs = device.load(ptx).kernel("k").needs();
      assertEquals(30100, needs.sharedBytes());
      assertEquals(Set.of("free"), needs.systemCalls());
    }
  }
}
