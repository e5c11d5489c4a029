package dev.heddle.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Options;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import dev.heddle.run.PtxModule;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Heddle's callers with llc's callees, and the reverse, must leave in memory what llc's own pair
 * does, and nvlink must accept them.
 */
class CallInterfaceTest {
  private static final int BYTES = 512;
  private static final String TRIPLE = "target triple = \"nvptx64-nvidia-cuda\"\n";

  private static final List<String> TYPES =
      List.of(
          "i24",
          "i48",
          "i128",
          "half",
          "bfloat",
          "fp128",
          "<3 x i8>",
          "<3 x half>",
          "<3 x float>",
          "<2 x i8>",
          "<8 x i16>",
          "<4 x double>",
          "[3 x i16]",
          "{ i8, i64, half }",
          "<{ i8, i32, i16, double }>",
          "{ i8, <8 x float> }",
          "{ { i16, ptr }, [2 x <2 x half>] }");

  /** The callee stores its argument and returns other bytes. The caller calls it twice. */
  private static final Pair VALUE =
      new Pair(
          """
          declare TYPE @NAME_callee(i8, TYPE, ptr, ptr)
          define ptx_kernel void @NAME(ptr %in, ptr %out) {
            %x = load TYPE, ptr %in
            %a = call TYPE @NAME_callee(i8 1, TYPE %x, ptr %in, ptr %out)
            %second = getelementptr i8, ptr %out, i64 128
            %slot = getelementptr i8, ptr %out, i64 504
            store volatile ptr @NAME_callee, ptr %slot
            %indirect = load volatile ptr, ptr %slot
            store volatile ptr null, ptr %slot
            %b = call TYPE %indirect(i8 2, TYPE %a, ptr %in, ptr %second)
            %third = getelementptr i8, ptr %out, i64 256
            store TYPE %b, ptr %third
            ret void
          }
          """,
          """
          define TYPE @NAME_callee(i8 %step, TYPE %x, ptr %in, ptr %out) {
            store TYPE %x, ptr %out
            %at = getelementptr [128 x i8], ptr %in, i8 %step
            %other = load TYPE, ptr %at
            ret TYPE %other
          }
          """);

  /** Each side takes the small integer for an i32, as a C program without a prototype would. */
  private static final Pair EXTENDED =
      new Pair(
          """
          declare i32 @NAME_takes(TYPE EXTEND)
          declare i32 @NAME_gives(i32)
          define ptx_kernel void @NAME(ptr %in, ptr %out) {
            %word = load i32, ptr %in
            %ones = or i32 %word, 32897
            %x = trunc i32 %ones to TYPE
            %a = call i32 @NAME_takes(TYPE EXTEND %x)
            %b = call i32 @NAME_gives(i32 %ones)
            store i32 %a, ptr %out
            %second = getelementptr i32, ptr %out, i64 1
            store i32 %b, ptr %second
            ret void
          }
          """,
          """
          define i32 @NAME_takes(i32 %x) {
            ret i32 %x
          }
          define EXTEND TYPE @NAME_gives(i32 %x) {
            %narrow = trunc i32 %x to TYPE
            ret TYPE %narrow
          }
          """);

  /** The callee changes its copy and lets it escape; the caller's original must stay. */
  private static final Pair BY_VALUE =
      new Pair(
          """
          declare void @NAME_callee(ptr byval(TYPE) align EXTEND, i64, ptr)
          define ptx_kernel void @NAME(ptr %in, ptr %out) {
            %x = load TYPE, ptr %in
            %own = getelementptr i8, ptr %out, i64 256
            store TYPE %x, ptr %own
            call void @NAME_callee(ptr byval(TYPE) align EXTEND %own, i64 3, ptr %out)
            ret void
          }
          """,
          """
          define void @NAME_show(ptr %copy, ptr %out) noinline {
            %x = load TYPE, ptr %copy, align EXTEND
            store TYPE %x, ptr %out
            ret void
          }
          define void @NAME_callee(ptr byval(TYPE) align EXTEND %copy, i64 %index, ptr %out) {
            %at = getelementptr i8, ptr %copy, i64 %index
            store i8 99, ptr %at
            call void @NAME_show(ptr %copy, ptr %out)
            ret void
          }
          """);

  /** The callee walks the list as clang does, because llc miscompiles va_arg. */
  private static final Pair VARIADIC =
      new Pair(
          """
          declare void @NAME_callee(ptr, ...)
          define ptx_kernel void @NAME(ptr %in, ptr %out) {
            %x = load TYPE, ptr %in
            call void (ptr, ...) @NAME_callee(ptr %out, i32 7, TYPE %x, i32 9)
            ret void
          }
          """,
          """
          define void @NAME_callee(ptr %out, ...) {
            %list = alloca ptr
            call void @llvm.va_start.p0(ptr %list)
            %first = load ptr, ptr %list
            %before = load i32, ptr %first
            %middle = getelementptr i8, ptr %first, i64 8
            %x = load TYPE, ptr %middle
            %last = getelementptr i8, ptr %first, i64 16
            %after = load i32, ptr %last
            store TYPE %x, ptr %out
            %both = mul i32 %before, %after
            %second = getelementptr i8, ptr %out, i64 128
            store i32 %both, ptr %second
            ret void
          }
          """);

  private record Pair(String caller, String callee) {}

  private final StringBuilder callers = new StringBuilder(TRIPLE);
  private final StringBuilder callees = new StringBuilder(TRIPLE);
  private final List<String> cases = new ArrayList<>();

  CallInterfaceTest() {
    TYPES.forEach(type -> add(VALUE, type, ""));
    for (String type : List.of("i1", "i8", "i16")) {
      add(EXTENDED, type, "signext");
      add(EXTENDED, type, "zeroext");
    }
    add(BY_VALUE, "<{ i8, i32, i16 }>", "1");
    add(BY_VALUE, "[5 x i32]", "4");
    add(BY_VALUE, "[8 x i64]", "64");
    List.of("i64", "double", "ptr").forEach(type -> add(VARIADIC, type, ""));
  }

  private void add(Pair pair, String type, String detail) {
    String name = "case" + cases.size();
    cases.add(type + " " + detail);
    callers.append(
        pair.caller.replace("NAME", name).replace("TYPE", type).replace("EXTEND", detail));
    callees.append(
        pair.callee.replace("NAME", name).replace("TYPE", type).replace("EXTEND", detail));
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "true, 2", "false, 0", "false, 2"})
  void mixedPairsAgreeWithLlc(boolean weCall, int level, @TempDir Path folder) throws IOException {
    Options options = Options.defaults().withGpu("sm_80").withOptimization(level);
    String caller = weCall ? Kernels.compile(callers.toString(), options) : llc(callers);
    String callee = weCall ? llc(callees) : Kernels.compile(callees.toString(), options);
    try (Device device = Device.simulator()) {
      PtxModule reference = device.load(joined(llc(callers), llc(callees)));
      PtxModule mixed = device.load(joined(caller, callee));
      for (int i = 0; i < cases.size(); i++) {
        byte[] expected = run(device, reference, i);
        assertFalse(Arrays.equals(new byte[BYTES], expected), cases.get(i));
        assertArrayEquals(expected, run(device, mixed, i), cases.get(i));
      }
    }
    Path linked = folder.resolve("linked.cubin");
    Path first = assemble(caller, folder, "caller");
    Path second = assemble(callee, folder, "callee");
    Tools.run(Tools.program("nvlink"), "-arch=sm_80", first, second, "-o", linked);
    assertTrue(Files.size(linked) > 0);
  }

  private static String llc(CharSequence ir) {
    byte[] text = ir.toString().getBytes(UTF_8);
    return new String(Tools.run(text, Tools.llvm("llc"), "-mcpu=sm_80", "-o", "-"), UTF_8);
  }

  /** One module for the simulator: the callees, then the callers without header or declarations. */
  private static String joined(String caller, String callee) {
    return callee
        + caller.replaceAll("(?m)^\\.(version|target|address_size).*|\\.extern[^;]*;", "");
  }

  private static byte[] run(Device device, PtxModule module, int index) {
    byte[] input = new byte[BYTES];
    new Random(index).nextBytes(input);
    Buffer output = device.upload(new byte[BYTES]);
    module.kernel("case" + index).launch(Launch.of(1, 1), device.upload(input), output);
    return output.toByteArray();
  }

  private static Path assemble(String ptx, Path folder, String name) throws IOException {
    Path source = Files.writeString(folder.resolve(name + ".ptx"), ptx);
    Path object = folder.resolve(name + ".cubin");
    Tools.run(Tools.program("ptxas"), "-c", "-arch=sm_80", source, "-o", object);
    return object;
  }
}
