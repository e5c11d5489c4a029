package dev.heddle.tests.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.cli.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A fault on the simulator names the source line that the compiler put in the PTX. */
class SourceLinesTest {
  private static final String MODULE =
      """
      define ptx_kernel void @k() !dbg !4 {
        call void @poke(ptr addrspace(1) inttoptr (i64 8 to ptr addrspace(1))), !dbg !6
        ret void, !dbg !6
      }

      define internal void @poke(ptr addrspace(1) %p) alwaysinline !dbg !5 {
        store i32 1, ptr addrspace(1) %p, !dbg !7
        ret void, !dbg !7
      }

      !llvm.dbg.cu = !{!0}
      !llvm.module.flags = !{!2}
      !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: KIND)
      !1 = !DIFile(filename: "caf\\C3\\A9 \\22a\\22.c", directory: "/src")
      !2 = !{i32 2, !"Debug Info Version", i32 3}
      !4 = distinct !DISubprogram(name: "k", file: !1, line: 10, unit: !0)
      !5 = distinct !DISubprogram(name: "poke", file: !1, line: 20, unit: !0)
      !6 = !DILocation(line: 11, scope: !4)
      !7 = !DILocation(line: 21, scope: !5)
      """;

  @ParameterizedTest
  @ValueSource(strings = {"LineTablesOnly", "FullDebug"})
  void aFaultInAnInlinedFunctionNamesItsLine(String kind, @TempDir Path folder) throws IOException {
    Path module = Files.writeString(folder.resolve("k.ll"), MODULE.replace("KIND", kind));
    Outcome outcome = Outcome.of("run", module, "--kernel", "k", "--grid", 1, "--block", 1);
    assertEquals(1, outcome.status());
    assertTrue(outcome.err().contains("/src/café \"a\".c:21"), outcome.err());
  }
}
