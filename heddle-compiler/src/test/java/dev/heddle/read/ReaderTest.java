package dev.heddle.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.diag.Sources;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Unroll;
import dev.heddle.ir.Variable;
import dev.heddle.testing.Check;
import dev.heddle.testing.FileCheck;
import dev.heddle.testing.Tools;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** What the readers make of valid modules. */
class ReaderTest {
  private static final String SAMPLES = "dev.heddle.read.Modules#SAMPLES";

  @ParameterizedTest
  @FieldSource(SAMPLES)
  void readsWhatTheSampleChecks(String name) {
    String text = Modules.sample(name);
    FileCheck.verify(Check.parse(text.lines().toList(), List.of("CHECK")), describe(text));
  }

  @ParameterizedTest
  @FieldSource(SAMPLES)
  void bitcodeGivesTheSameAsItsText(String name) {
    byte[] bitcode = Tools.bitcode(Modules.sample(name));
    assertEquals(
        describe(Tools.run(bitcode, Tools.llvm("llvm-dis"), "-o", "-")), describe(bitcode));
  }

  @ParameterizedTest
  @FieldSource(SAMPLES)
  void lineEndsCommentsAndAByteOrderMarkChangeNothing(String name) {
    String text = Modules.sample(name);
    String saved =
        "\u00ef\u00bb\u00bf"
            + text.replace("{\n", "{ /* } \" */ ; } \u00f6\n").replace("\n", "\r\n");
    assertEquals(describe(text), describe(saved.stripTrailing()));
  }

  @Test
  void bitcodeOfLlvm7GivesTheSameAsItsText() {
    assertEquals(describe(Modules.sample("llvm7")), describe(Modules.resource("llvm7.bc")));
  }

  @Test
  void readsBitcodeInAWrapper() {
    byte[] bitcode = Tools.bitcode(Modules.sample("control"));
    ByteBuffer wrapped = ByteBuffer.allocate(bitcode.length + 32).order(ByteOrder.LITTLE_ENDIAN);
    wrapped.putInt(0x0B17C0DE).putInt(0).putInt(20).putInt(bitcode.length).putInt(0).put(bitcode);
    assertEquals(describe(bitcode), describe(wrapped.array()));
  }

  @Test
  void readsWhatAModuleSaysAboutItself() {
    IrModule module = Modules.read(Modules.sample("symbols"));
    assertTrue(module.hasShortPointers());
    assertEquals("symbols.cu", module.sourceName());
    assertEquals("sm_86", module.targetCpu());
    assertTrue(module.find("kept").isRetained());
    assertEquals(Variable.Role.MANAGED, ((Variable) module.find("managed")).role());
    assertTrue(
        ((Function) module.find("annotated")).signature().parameter(1).hasAny(Parameter.TEXTURE));
  }

  @Test
  void anUnrollRequestGoesToTheInnermostHeader() {
    Body body = ((Function) Modules.read(Modules.sample("control")).find("nested_loops")).body();
    int none = Unroll.UNSTATED;
    assertEquals(
        List.of(none, none, 4, none, none),
        IntStream.range(0, body.blockCount()).map(body::unroll).boxed().toList());
  }

  @Test
  void olderByvalTakesItsTypeFromThePointer() {
    IrModule module = Modules.read("%s = type { i64, %s* }\ndeclare void @f(%s* byval align 8)");
    assertEquals(16, ((Function) module.find("f")).signature().parameter(0).byValue().size());
  }

  @Test
  void readsTheDenormalModesOfLlvm23() {
    IrModule module =
        Modules.read(
            """
            declare void @all() denormal_fpenv(preservesign)
            declare void @floats() denormal_fpenv(ieee|ieee, float: preservesign|preservesign)
            declare void @results() denormal_fpenv(preservesign|ieee)
            declare void @others() denormal_fpenv(preservesign, float: ieee)
            """);
    assertTrue(((Function) module.find("all")).hasAny(Attribute.FLUSH_F32));
    assertTrue(((Function) module.find("floats")).hasAny(Attribute.FLUSH_F32));
    assertFalse(((Function) module.find("results")).hasAny(Attribute.FLUSH_F32));
    assertFalse(((Function) module.find("others")).hasAny(Attribute.FLUSH_F32));
  }

  @Test
  void debugCallsMeanWhatDebugRecordsDo() {
    String records = Modules.sample("debug");
    String calls =
        records.replaceAll(
            "#dbg_(\\w+)\\((.*), (!\\d+), (!DIExpression\\(.*\\)), (!\\d+)\\)",
            "call void @llvm.dbg.$1(metadata $2, metadata $3, metadata $4), !dbg $5");
    assertTrue(calls.contains("@llvm.dbg.declare"));
    assertEquals(describe(records), describe(calls));
  }

  @Test
  void debugInformationWithoutItsVersionFlagIsIgnored() {
    IrModule module = Modules.read(Modules.sample("debug").replace("Debug Info Version", "other"));
    Function function = module.definitions().getFirst();
    assertEquals(List.of(), module.compileUnits());
    assertNull(function.subprogram());
    assertFalse(function.body().hasLocations());
  }

  @Test
  void aLongChainOfMetadataNeedsNoDeepStack() {
    var text = new StringBuilder("!llvm.ident = !{!0}\n");
    for (int i = 0; i < 100_000; i++) {
      text.append("!" + i + " = !{!\"first\", !" + (i + 1) + "}\n");
    }
    assertEquals("first", Modules.read(text + "!100000 = !{}").producer());
  }

  private static String describe(String text) {
    return describe(text.getBytes(ISO_8859_1));
  }

  private static String describe(byte[] bytes) {
    return Modules.describe(Modules.read(bytes, new Sources()));
  }
}
