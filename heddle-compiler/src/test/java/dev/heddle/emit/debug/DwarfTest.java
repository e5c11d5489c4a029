package dev.heddle.emit.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Assembles our PTX and llc's, and compares what a debugger would find in the two cubins. */
class DwarfTest {
  @ParameterizedTest
  @CsvSource({
    "types.cu, -O0 -g",
    "types.cu, -O2 -g",
    "flow.cu, -O0 -g",
    "flow.cu, -O2 -g",
    "flow.cu, -O2 -gline-directives-only",
    "variants.ll, ''",
    "descriptors.ll, ''"
  })
  void findsAllThatItFindsWithLlc(String sample, String flags, @TempDir Path folder)
      throws IOException {
    String ir = Samples.ir(sample, flags);
    Cubin ours = new Cubin(Samples.ptx(ir), folder);
    Cubin llc = new Cubin(Samples.through("llc", ir, "-mcpu=sm_80", "-mattr=+ptx80"), folder);
    assertFalse(llc.lines().isEmpty());
    assertEquals(flags.contains("directives"), llc.declarations().isEmpty());
    assertEquals(Set.of(), missing(llc.declarations(), ours.declarations()));
    assertEquals(Set.of(), missing(llc.lines(), ours.lines()));
    if (flags.contains("-O0")) {
      assertEquals(Set.of(), missing(llc.located(), ours.located()));
    }
    assertTrue(ours.errors() <= llc.errors(), ours.errors() + " errors, not " + llc.errors());
  }

  /** ptxas does so only if it recognises the expression, and the entry of the function. */
  @Test
  void ptxasPlacesEveryStackSlotInTheFrame(@TempDir Path folder) throws IOException {
    String dump = new Cubin(Samples.ptx(Samples.ir("types.cu", "-O0 -g")), folder).dump();
    assertTrue(dump.contains("DW_OP_fbreg"));
    assertFalse(dump.contains("DW_OP_addr 0x0, DW_OP_plus_uconst"));
  }

  @Test
  void aRustEnumHasVariantsAndLiesInPieces(@TempDir Path folder) throws IOException {
    String dump = new Cubin(Samples.ptx(Samples.ir("variants.ll", "")), folder).dump();
    assertTrue(dump.contains("DW_AT_discr_value\t(1)"), dump);
    // %r1 and %r2.
    String pieces = "DW_OP_regx 0x257231, DW_OP_piece 0x4, DW_OP_regx 0x257232, DW_OP_piece 0x4";
    assertTrue(dump.contains(pieces), dump);
  }

  @ParameterizedTest
  @CsvSource({"folder/, 1", "long, 20000"})
  void anOddPathLeavesTheLineTableWhole(String part, int repeats, @TempDir Path folder)
      throws IOException {
    String ir = Samples.ir("variants.ll", "").replace("src/lib.rs", part.repeat(repeats));
    Cubin cubin = new Cubin(Samples.ptx(ir), folder);
    assertEquals(Set.of("1", "2", "3", "4"), cubin.lines());
    assertEquals(0, cubin.errors());
  }

  private static Set<String> missing(Set<String> wanted, Set<String> found) {
    Set<String> missing = new TreeSet<>(wanted);
    missing.removeAll(found);
    return missing;
  }
}
