package dev.heddle.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.diag.CompileError;
import dev.heddle.diag.Sources;
import dev.heddle.testing.Tools;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Bad input gets an error with its place and cause, and nothing worse. */
class BadInputTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %b = add i32 %a, %nowhere               | 2:18: %nowhere is not defined
          %b = add i64 %a, 1                      | 2:14: %a has type i32, but i64 is expected
          %b = add i32 %c, 1 %c = add i32 %b, 1   | 2:1: %c is used where
          %b = add i32 %c, 1 %c = add i64 1, 1    | 2:1: %c has type i64, but i32 is expected
          %a = add i32 1, 1                       | 2:1: %a is defined twice
          %b = mull i32 %a, 1                     | 2:6: expected an instruction, but found 'mull'
          %b = store i32 1, ptr null              | 2:1: this instruction has no result
          %b = add i32 %a, 1.0                    | 2:18: expected a value of type i32
          br label %a                             | 2:10: %a is a value, not a block
          %b = add i32 1, 1 next:                 | 2:19: expected a terminator
          %b = add i32 1, 1 %c = phi i32 [0, %0]  | 2:19: a phi must stand at the start
          call void @missing()                    | 2:11: @missing is neither defined nor declared
          store ptr @llvm.trap, ptr null          | 2:11: @llvm.trap is an intrinsic
          %b = call i32 @llvm.ctpop.i32()         | 2:1: @llvm.ctpop.i32 takes 1 arguments, not 0
          call void (i32) @f()                    | 2:1: the arguments do not match
          %b = extractvalue { i8 } undef, 1       | 2:1: index 1 does not name an element
          %b = getelementptr { i8 }, ptr null, i32 0, i32 %a | 2:1: an index does not name an element
          %b = load i32, ptr null, align 3        | 2:1: an alignment must be a power of two
          fence syncscope("wavefront") acquire    | 2:1: NVPTX has no syncscope "wavefront"
          %b = load i8000000, ptr null            | 2:1: i8000000 is outside the limit
          %b = load <vscale x 4 x i8>, ptr null   | 2:12: a scalable vector is not supported
          br label %b, !llvm.loop !7 b:           | 2:25: the metadata !7 is not defined
          """)
  void namesThePlaceInABody(String body, String expected) {
    assertRefused("define void @f(i32 %a) {\n" + body + "\nret void\n}", expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          __global__ void k() {}                       | 1:1: expected a top-level entity
          @g = global i8 0 @g = global i8 0            | 1:18: @g is defined twice
          @g = global [2 x i8] [i8 1]                  | 1:22: a constant of 1 elements cannot
          @g = global [2000000000 x i8] [i8 1]         | 1:31: a constant of 1 elements cannot
          @g = global i8 0 i8                          | 1:18: expected an attribute or the end
          @g = global [1 x i8] c"a                     | 1:23: this string has no end
          %t = type { %t } @g = global %t undef        | 1:13: the type %t is recursive
          define void @f() { ret void                  | 1:18: the file ends before this '{' is closed
          declare void @f() "nvvm.maxntid"="many"      | 1:19: "nvvm.maxntid" takes one to three numbers
          @g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 2) | 1:1: a PTX initialiser holds only
          @g = global { [4000000000 x i8], i8 } { [4000000000 x i8] undef, i8 1 } | 1:1: an initialiser is larger
          """)
  void namesThePlaceInAModule(String text, String expected) {
    assertRefused(text, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @g = thread_local global i8 0                                          | @g is thread_local
          @g = global x86_fp80 zeroinitializer                                   | x86_fp80 is not supported
          define void @f() personality ptr @f { resume i8 0 }                    | needs exceptions
          define void @f(ptr %p) { indirectbr ptr %p, [label %b] b: ret void }   | address of a block
          """)
  void refusesWhatPtxLacksInBothForms(String text, String expected) {
    assertRefused(text, expected);
    assertRefused(Tools.bitcode(text), expected);
  }

  @Test
  void anUnknownWordNamesTheProducer() {
    String ident = "\n!llvm.ident = !{!0}\n!0 = !{!\"clang version 99\"}";
    assertRefused(
        "declare void @f() #0\nattributes #0 = { futuristic }" + ident, "clang version 99");
  }

  @Test
  void namesANoBreakSpaceWhereItStands() {
    assertRefused("!0 = !{}\n!1\u00a0= !{}", "2:3: expected a top-level entity");
  }

  @Test
  void refusesDeepNesting() {
    int deep = 50_000;
    assertRefused("@g = global " + "[1 x ".repeat(deep) + "i8" + "]".repeat(deep), "nest deeper");
    assertRefused("@g = global i8 " + "add (i8 ".repeat(deep) + ")".repeat(deep), "nest deeper");
    assertRefused("!llvm.ident = " + "!{".repeat(deep) + "}".repeat(deep), "nests deeper");
  }

  @Test
  void refusesALocationThatIsInlinedIntoItself() {
    String cyclic = Modules.sample("debug").replace("line: 7, column: 1,", "inlinedAt: !9,");
    assertRefused(cyclic, "inlined into itself");
  }

  @ParameterizedTest
  @FieldSource("dev.heddle.read.Modules#SAMPLES")
  void survivesDamagedText(String name) {
    String code = Modules.sample(name).replaceAll("(?m)^;.*\n", "");
    assertSurvivesDamage(code.getBytes(ISO_8859_1));
  }

  @ParameterizedTest
  @FieldSource("dev.heddle.read.Modules#SAMPLES")
  void survivesDamagedBitcode(String name) {
    assertSurvivesDamage(Tools.bitcode(Modules.sample(name)));
  }

  private static void assertSurvivesDamage(byte[] input) {
    var random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 300; i++) {
      byte[] changed = input.clone();
      changed[random.nextInt(input.length)] = input[random.nextInt(input.length)];
      byte[] damaged = i % 10 == 0 ? Arrays.copyOf(input, random.nextInt(input.length)) : changed;
      refused += ReaderFuzzer.isRefused(damaged) ? 1 : 0;
    }
    assertTrue(refused > 30, "the damage went unnoticed");
  }

  private static void assertRefused(String text, String expected) {
    assertRefused(text.getBytes(ISO_8859_1), expected);
  }

  private static void assertRefused(byte[] input, String expected) {
    var sources = new Sources();
    CompileError error = assertThrows(CompileError.class, () -> Modules.read(input, sources));
    Sources.Place place = sources.place(error.position());
    String message = place.line() + ":" + place.column() + ": " + error.reason();
    assertTrue(message.contains(expected), message);
  }
}
