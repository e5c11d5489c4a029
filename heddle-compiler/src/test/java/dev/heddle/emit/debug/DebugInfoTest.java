package dev.heddle.emit.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.CompileException;
import dev.heddle.Heddle;
import dev.heddle.Source;
import dev.heddle.testing.Tools;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What debug information must not depend on, change or be broken by. */
class DebugInfoTest {
  private static final String RAW = "-O2 -Xclang -disable-llvm-passes";
  private static final Pattern DEFINITION = Pattern.compile("(?m)^(![0-9]+) = ");
  private static final Pattern REFERENCE = Pattern.compile("(?<=[ {])![0-9]+");

  @ParameterizedTest
  @CsvSource({"flow.cu, -O0", "flow.cu, -O2", "flow.cu, " + RAW, "types.cu, " + RAW})
  void lineTablesChangeNoInstruction(String sample, String level) {
    String ir = Samples.ir(sample, level + " -gline-tables-only");
    String ptx = Samples.ptx(ir);
    String code = ptx.substring(0, ptx.indexOf(".file ")).replaceAll("\t\\.loc .*\n", "");
    assertEquals(Samples.ptx(Samples.through("opt", ir, "-S", "-strip-debug")), code);
  }

  @ParameterizedTest
  @CsvSource({
    "types.cu, -O0",
    "types.cu, -O2",
    "flow.cu, -O2",
    "types.cu, " + RAW,
    "descriptors.ll, ''"
  })
  void neitherBitcodeNorThreadsChangeAByte(String sample, String level) {
    String ir = Samples.ir(sample, level + " -g");
    Source bitcode = Source.of("sample", Tools.bitcode(ir));
    assertEquals(
        Samples.ptx(ir), new Heddle().compile(bitcode, Samples.OPTIONS.withThreads(4)).text());
  }

  /** Points references at random nodes, which makes cycles and nodes of the wrong kind. */
  @ParameterizedTest
  @ValueSource(strings = {"-g", "-gline-tables-only"})
  void damagedMetadataCompilesOrIsRefused(String flag) {
    String ir = Samples.ir("types.cu", "-O1 " + flag);
    List<String> nodes = DEFINITION.matcher(ir).results().map(node -> node.group(1)).toList();
    List<MatchResult> references = REFERENCE.matcher(ir).results().toList();
    Random random = new Random(1);
    int compiled = 0;
    for (int round = 0; round < Integer.getInteger("rounds", 100); round++) {
      StringBuilder damaged = new StringBuilder(ir);
      for (MatchResult reference : references.reversed()) {
        if (random.nextInt(40) == 0) {
          String node = nodes.get(random.nextInt(nodes.size()));
          damaged.replace(reference.start(), reference.end(), node);
        }
      }
      compiled += compiles(damaged.toString()) ? 1 : 0;
    }
    assertTrue(compiled > 50, "only " + compiled + " modules reached the end");
  }

  @Test
  void longChainsOfTypesAndScopesNeedNoStack() {
    int length = 50_000;
    StringBuilder ir = new StringBuilder(Samples.ir("variants.ll", ""));
    for (int i = 0; i < length; i++) {
      String type = i == 0 ? "!6" : "!" + (98 + i * 2);
      String scope = i == 0 ? "!3" : "!" + (99 + i * 2);
      ir.append("!%d = !DIDerivedType(tag: DW_TAG_typedef, name: \"t\", ".formatted(100 + i * 2));
      ir.append("scope: %s, baseType: %s)\n".formatted(scope, type));
      ir.append("!%d = !DINamespace(name: \"n\", scope: %s)\n".formatted(101 + i * 2, scope));
    }
    String ptx =
        Samples.ptx(ir.toString().replace("type: !7)", "type: !" + (98 + length * 2) + ")"));
    assertTrue(ptx.length() > length * 10);
  }

  private static boolean compiles(String ir) {
    try {
      return Samples.ptx(ir).contains(".entry");
    } catch (CompileException refusal) {
      return false;
    }
  }
}
