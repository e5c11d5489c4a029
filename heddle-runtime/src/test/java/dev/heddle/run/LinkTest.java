package dev.heddle.run;

import static dev.heddle.run.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkTest {
  private static final String CALLER =
      """
      .version 7.0
      .target sm_75
      .address_size 64
      .extern .func (.param .b32 r) other(.param .b64 p);
      .extern .global .align 8 .u64 table;
      .weak .global .align 4 .u32 level = 1;
      .global .align 4 .u32 own = 100;
      .visible .entry k(.param .u64 out) {
        .reg .b32 %r<4>; .reg .b64 %d<3>;
        .param .b64 p; .param .b32 r;
        .loc 1 5 1
        ld.param.u64 %d0, [out];
        st.param.b64 [p], %d0;
        call (r), other, (p);
        ld.param.b32 %r0, [r];
        ld.global.u32 %r1, [own];
        ld.global.u32 %r2, [level];
        ld.global.u64 %d1, [table];
        ld.global.u32 %r3, [%d1];
        st.global.v4.u32 [%d0], {%r0, %r1, %r2, %r3};
        ret;
      }
      .file 1 "caller.cu"
      """;

  private static final String CALLEE =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .global .align 4 .u32 own = 7;
      .visible .global .align 8 .u64 table = own;
      .visible .global .align 4 .u32 level = 2;
      .visible .func (.param .b32 r) other(.param .b64 p) {
        .reg .b32 %r<2>; .reg .b64 %d;
        ld.param.b64 %d, [p];
        .loc 1 9 3, function_name $L__info_string0, inlined_at 1 2 3
        ld.global.u32 %r0, [%d];
        ld.global.u32 %r1, [own];
        add.u32 %r0, %r0, %r1;
        st.param.b32 [r], %r0;
        ret;
      }
      .file 1 "callee.cu"
      .section .debug_str { $L__info_string0: .b8 0 }
      """;

  private final String linked = Device.link("whole", List.of(CALLER, CALLEE));

  @Test
  void privateNamesStayApartAndStrongDefinitionsWin() {
    try (Device device = Device.simulator()) {
      Buffer out = device.upload(new int[] {30, 0, 0, 0});
      device.load(linked).kernel("k").launch(Launch.of(1, 1), out);
      assertArrayEquals(new int[] {37, 100, 2, 7}, out.toIntArray());
    }
  }

  @Test
  void aFaultNamesItsOwnModulesFile() {
    try (Device device = Device.simulator()) {
      Kernel kernel = device.load(linked).kernel("k");
      KernelException thrown =
          assertRefused(KernelException.class, "load", () -> kernel.launch(Launch.of(1, 1), 0L));
      Optional<String> source =
          thrown.result().fault().flatMap(Fault::place).flatMap(Place::source);
      assertEquals(Optional.of("callee.cu:9"), source);
    }
  }

  @Test
  void ptxasTakesTheResult(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("whole.ptx"), linked);
    assertEquals(
        "", Tools.run(Tools.program("ptxas"), "-arch=sm_80", file, "-o", folder.resolve("cubin")));
  }

  @Test
  void twoDefinitionsAreRefused() {
    assertRefused(
        DeviceException.class,
        "two modules define table",
        () -> Device.link("whole", List.of(CALLEE, CALLEE)));
  }
}
