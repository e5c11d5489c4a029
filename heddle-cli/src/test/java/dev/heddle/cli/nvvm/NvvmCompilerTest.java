package dev.heddle.cli.nvvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Options;
import dev.heddle.cli.nvvm.NvvmRequest.Input;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NvvmCompilerTest {
  private static final String ARITHMETIC =
      """
      define float @f(float %a, float %b) {
        %root = call float @llvm.sqrt.f32(float %a)
        %ratio = fdiv float %root, %b
        %product = fmul float %ratio, %a
        %sum = fadd float %product, %b
        ret float %sum
      }
      """;

  private final NvvmCompiler compiler =
      new NvvmCompiler(Options.defaults().withLibdeviceSearch(false));

  private static Input module(String text, boolean lazy) {
    return new Input("given.ll", ByteBuffer.wrap(text.getBytes(UTF_8)), lazy);
  }

  private NvvmReply compile(String options, Input... inputs) {
    List<String> words = options.isEmpty() ? List.of() : List.of(options.split(" "));
    return compiler.answer(new NvvmRequest(List.of(inputs), words));
  }

  @ParameterizedTest
  @CsvSource({
    "'', .target sm_75",
    "'', fma.rn.f32",
    "'', div.rn.f32",
    "'', sqrt.rn.f32",
    "-arch=compute_100f, .target sm_100f",
    "-fma=0, mul.rn.f32",
    "-ftz=1, fma.rn.ftz.f32",
    "-prec-div=0, div.full.f32",
    "-prec-sqrt=0, sqrt.approx.f32",
    "-g -opt=0 -jump-table-density=50, .func"
  })
  void optionsShapeTheCode(String options, String expected) {
    NvvmReply reply = compile(options, module(ARITHMETIC, false));
    assertTrue(reply.ptx().contains(expected), reply.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-gen-lto", "-opt=4", "-ftz", "-arch=sm_80", "-arch=compute_1", "-g=1", "-g -g"})
  void aBadOptionIsNamed(String options) {
    NvvmReply reply = compile(options, module(ARITHMETIC, false));
    assertEquals(NvvmReply.INVALID_OPTION, reply.result());
    assertTrue(reply.log().contains(options.split(" ", -1)[0]), reply.log());
  }

  @Test
  void everyModuleIsWholeUnlessItIsLazy() {
    String text = "@vN = addrspace(1) global i32 1\ndefine void @fN() {\n ret void\n}\n";
    String ptx =
        compile(
                "",
                module(text.replace("N", "1"), true),
                module(text.replace("N", "2"), false),
                module(text.replace("N", "3") + "\0", false))
            .ptx();
    for (String kept : List.of(".visible .func f2", ".visible .func f3", " v2", " v3")) {
      assertTrue(ptx.contains(kept), ptx);
    }
    assertFalse(ptx.contains("f1") || ptx.contains("v1"), ptx);
  }

  @Test
  void aLazyModuleGivesOnlyWhatIsStillUndefined() {
    String callee = "define i32 @g() {\n ret i32 %d\n}\n";
    String caller = "define i32 @f() {\n %x = call i32 @g()\n ret i32 %x\n}\n";
    Input first = module(callee.formatted(7001), true);
    Input second = module(callee.formatted(7002), true);
    NvvmReply own = compile("", first, module(caller + callee.formatted(7003), false));
    assertTrue(own.ptx().contains("7003") && !own.ptx().contains("7001"), own.toString());
    NvvmReply taken = compile("", module(caller + "declare i32 @g()", false), first, second);
    assertTrue(taken.ptx().contains("7001") && !taken.ptx().contains("7002"), taken.toString());
  }

  @Test
  void libdeviceGivesOnlyWhatIsNeededHoweverItIsAdded() throws IOException {
    ByteBuffer libdevice = ByteBuffer.wrap(Files.readAllBytes(Tools.libdevice()));
    Input caller =
        module(
            ARITHMETIC.replace("llvm.sqrt.f32", "__nv_expf") + "declare float @__nv_expf(float)",
            false);
    String ptx = compile("", new Input("math", libdevice, false), caller).ptx();
    assertTrue(ptx.contains("ex2.approx") && !ptx.contains("__nv_"), ptx);
    assertEquals(ptx, compile("", caller, new Input("math", libdevice, true)).ptx());
  }

  @Test
  void failuresHaveNvidiasCodes() {
    Input broken = module(ARITHMETIC.replace("%root, %b", "%root, %c"), false);
    NvvmReply reply = compile("", broken);
    assertEquals(NvvmReply.COMPILATION, reply.result());
    assertTrue(reply.log().startsWith("given.ll:3:"), reply.log());
    assertEquals(NvvmReply.NO_MODULE_IN_PROGRAM, compile("", module(ARITHMETIC, true)).result());
    Input future = module("!nvvmir.version = !{!0}\n!0 = !{i32 3, i32 0}", false);
    assertEquals(NvvmReply.IR_VERSION_MISMATCH, compile("", future).result());
  }
}
