package dev.heddle.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.cli.Outcome;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our callers work with llc's callees, and llc's callers with ours. */
class BinaryInterfaceTest {
  private static final String GPU = "sm_80";

  /** A type that is passed and returned, directly and through a pointer. */
  private record Passed(String type, String extension) {
    Passed(String type) {
      this(type, "");
    }

    /** Shows %x. An extended integer is widened first, so that the other side's bits count. */
    String show(String x) {
      if (extension.isEmpty()) {
        return "  store %s %s, ptr @seen\n  call void @show()\n".formatted(type, x);
      }
      String widen = extension.equals("signext") ? "sext" : "zext";
      return "  %s.wide = %s %s %s to i32\n".formatted(x, widen, type, x)
          + new Passed("i32").show(x + ".wide");
    }
  }

  private static final List<Passed> TYPES =
      List.of(
          new Passed("i1", "signext"),
          new Passed("i1", "zeroext"),
          new Passed("i8", "signext"),
          new Passed("i8", "zeroext"),
          new Passed("i16", "signext"),
          new Passed("i16", "zeroext"),
          new Passed("i8"),
          new Passed("i24"),
          new Passed("i48"),
          new Passed("i128"),
          new Passed("half"),
          new Passed("bfloat"),
          new Passed("double"),
          new Passed("<2 x i8>"),
          new Passed("<3 x i8>"),
          new Passed("<3 x half>"),
          new Passed("<3 x float>"),
          new Passed("<3 x i64>"),
          new Passed("<8 x i16>"),
          new Passed("[3 x i16]"),
          new Passed("{ i8, double, i16 }"),
          new Passed("<{ i8, i32, i16 }>"),
          new Passed("{ i8, <4 x float> }"));

  private static final String TYPE_NAMES =
      """
      target triple = "nvptx64-nvidia-cuda"
      %packed = type <{ i8, i64, i16 }>
      %pair = type { i32, i32 }
      """;

  private static final String CALLEES =
      """
      @seen = global [4 x i64] zeroinitializer, align 32
      @pattern = global [96 x i8] c"PATTERN", align 32
      @format = private constant [21 x i8] c"%llx %llx %llx %llx\\0A\\00"
      declare i32 @vprintf(ptr, ptr)

      define void @show() noinline {
        %copy = alloca [4 x i64]
        %words = load volatile [4 x i64], ptr @seen
        store [4 x i64] %words, ptr %copy
        call i32 @vprintf(ptr @format, ptr %copy)
        store volatile [4 x i64] zeroinitializer, ptr @seen
        ret void
      }

      define void @show_at(ptr %p) noinline {
        %word = load i64, ptr %p, align 1
        store i64 %word, ptr @seen
        call void @show()
        ret void
      }

      define i8 @writes_copy(ptr byval(%packed) align 1 %copy) {
        store i8 77, ptr %copy
        %byte = load volatile i8, ptr %copy
        ret i8 %byte
      }

      define void @leaks_copy(i8 %before, ptr byval(%pair) align 32 %copy) {
        call void @show_at(ptr %copy)
        ret void
      }

      define i32 @over_aligned(i8 %before, %pair alignstack(16) %pair) {
        %second = extractvalue %pair %pair, 1
        ret i32 %second
      }

      define void @variadic(i32 %first, ...) {
        %list = alloca ptr
        call void @llvm.va_start(ptr %list)
        ; As clang reads them: llc's va_arg uses a generic address as a local one.
        %buffer = load ptr, ptr %list
        %rest = load { i32, double, i32, ptr }, ptr %buffer
        %a = extractvalue { i32, double, i32, ptr } %rest, 0
        %b = extractvalue { i32, double, i32, ptr } %rest, 1
        %c = extractvalue { i32, double, i32, ptr } %rest, 2
        %d = extractvalue { i32, double, i32, ptr } %rest, 3
        %ab = insertvalue { i32, i32, double } poison, i32 %a, 0
        %abc = insertvalue { i32, i32, double } %ab, i32 %c, 1
        %all = insertvalue { i32, i32, double } %abc, double %b, 2
        store { i32, i32, double } %all, ptr @seen
        call void @show()
        call void @show_at(ptr %d)
        ret void
      }
      """;

  private static final String CALLERS =
      """
      @seen = external global [4 x i64], align 32
      @pattern = external global [96 x i8], align 32
      declare void @show()
      declare void @show_at(ptr)
      declare i8 @writes_copy(ptr byval(%packed) align 1)
      declare void @leaks_copy(i8, ptr byval(%pair) align 32)
      declare i32 @over_aligned(i8, %pair alignstack(16))
      declare void @variadic(i32, ...)

      define ptx_kernel void @main() {
        %slot = alloca ptr
        %byte = call i8 @writes_copy(ptr byval(%packed) align 1 @pattern)
        store i8 %byte, ptr @seen
        call void @show()
        call void @show_at(ptr @pattern)
        call void @leaks_copy(i8 1, ptr byval(%pair) align 32 @pattern)
        %second = call i32 @over_aligned(i8 1, %pair alignstack(16) { i32 2, i32 3 })
        store i32 %second, ptr @seen
        call void @show()
        call void (i32, ...) @variadic(i32 1, i32 -2, double 3.5, i32 4, ptr @pattern)
      """;

  private static final int FIXED_LINES = 6;
  private static final int LINES_PER_TYPE = 4;

  @TempDir Path folder;

  @ParameterizedTest(name = "{0} calls {1}")
  @CsvSource({"-O2, llc", "-O0, llc", "llc, -O2", "llc, -O0"})
  void runsAndLinksLikeLlcAlone(String callerLevel, String calleeLevel) throws IOException {
    String expected = run(compile("llc", callers()), compile("llc", callees()));
    assertEquals(FIXED_LINES + TYPES.size() * LINES_PER_TYPE, expected.lines().count());

    String callers = compile(callerLevel, callers());
    String callees = compile(calleeLevel, callees());
    assertEquals(expected, run(callers, callees));
    Tools.run(
        Tools.program("nvlink"),
        "-arch=" + GPU,
        assemble("callers", callers),
        assemble("callees", callees),
        "-o",
        folder.resolve("linked.cubin"));
  }

  private static String callees() {
    String pattern =
        IntStream.range(0, 96)
            .mapToObj(i -> "\\%02X".formatted((0x81 + i * 2) & 0xBF))
            .collect(Collectors.joining());
    var module = new StringBuilder(TYPE_NAMES + CALLEES.replace("PATTERN", pattern));
    for (int i = 0; i < TYPES.size(); i++) {
      Passed passed = TYPES.get(i);
      module.append(
          """
          define %2$s %1$s @pass%3$d(i8 %%before, %1$s %2$s %%x) {
          %4$s  %%result = load %1$s, ptr getelementptr (i8, ptr @pattern, i64 64)
            ret %1$s %%result
          }
          """
              .formatted(passed.type(), passed.extension(), i, passed.show("%x")));
    }
    return module.toString();
  }

  private static String callers() {
    var module = new StringBuilder(TYPE_NAMES + CALLERS);
    var declarations = new StringBuilder();
    for (int i = 0; i < TYPES.size(); i++) {
      Passed passed = TYPES.get(i);
      String type = passed.type();
      declarations.append(
          "declare %2$s %1$s @pass%3$d(i8, %1$s %2$s)\n".formatted(type, passed.extension(), i));
      module.append(
          """
            %%x%3$d = load %1$s, ptr @pattern
            %%direct%3$d = call %2$s %1$s @pass%3$d(i8 1, %1$s %2$s %%x%3$d)
            store volatile ptr @pass%3$d, ptr %%slot
            %%f%3$d = load volatile ptr, ptr %%slot
            %%indirect%3$d = call %2$s %1$s %%f%3$d(i8 1, %1$s %2$s %%x%3$d)
          """
              .formatted(type, passed.extension(), i));
      module.append(passed.show("%direct" + i)).append(passed.show("%indirect" + i));
    }
    return module + "  ret void\n}\n" + declarations;
  }

  /** Compiles with llc, or else with Heddle at the given level. */
  private static String compile(String how, String module) {
    if (how.equals("llc")) {
      return new String(
          Tools.run(module.getBytes(UTF_8), Tools.llvm("llc"), "-mcpu=" + GPU), UTF_8);
    }
    Outcome outcome = Outcome.withInput(module, how, "-mcpu=" + GPU);
    assertEquals(0, outcome.status(), outcome.err());
    return outcome.out();
  }

  /** The simulator takes one module, so the callers follow the callees without their own header. */
  private String run(String callers, String callees) throws IOException {
    String rest = callers.replaceAll("\\.(version|target|address_size).*|\\.extern[^;]*;", "");
    Path module = Files.writeString(folder.resolve("both.ptx"), callees + rest);
    Outcome outcome =
        Outcome.of("run", module, "--kernel", "main", "--grid", 1, "--block", 1, "--device", "cpu");
    assertEquals(0, outcome.status(), outcome.err());
    return outcome.out();
  }

  private Path assemble(String name, String ptx) throws IOException {
    Path cubin = folder.resolve(name + ".cubin");
    Path source = Files.writeString(folder.resolve(name + ".ptx"), ptx);
    Tools.run(Tools.program("ptxas"), "-c", "-arch=" + GPU, source, "-o", cubin);
    return cubin;
  }
}
