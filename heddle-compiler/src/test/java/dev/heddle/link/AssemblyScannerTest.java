package dev.heddle.link;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** Which words of PTX may stand for a symbol of the module. */
class AssemblyScannerTest {
  @Test
  void findsOperandsOnly() {
    assertUses(
        "f table", "@!p call.uni (%r1), f, ($0); ld.shared::cta.v2.b32 {$1, ${2}}, [table+0x10];");
    assertUses("", "mov.u32 $0, %tid.x; @$1 exit; mov.f32 $2, 0f3F800000;");
  }

  @Test
  void skipsCommentsAndStrings() {
    assertUses("f", "// call a;\n/* call b; */ .pragma \"c;\"; ${:comment} call d;\n call f;");
    assertUses("f", ".loc 1 2 3\n call f; /* call g;");
  }

  @Test
  void aNameIsLocalWithinTheBlockThatDeclaresIt() {
    assertUses("", "{ .reg .pred p, q; setp.eq.u32 p|q, $0, 0; @p bra done; done: }");
    assertUses("v", "{ .reg .b64 v; mov.u64 v, 0; } mov.u64 $0, v;");
    assertUses("v", "mov.u64 $0, v; { .reg .b64 v; mov.u64 v, 0; }");
    assertUses("f", "} call f;");
  }

  @Test
  void twoDollarSignsAreOneInInlineAssembly() {
    assertUses("$a b$c", "call $$a; call b$$c;");
    assertEquals("$a b$$c", uses("call $a; call b$$c;", false));
  }

  @Test
  void directivesDeclareAndUse() {
    assertEquals("a b", uses(".global .u64 t[3] = {a, b, t};", false));
    assertEquals("a b", uses("list: .calltargets a, b;", false));
    assertEquals(
        "", uses(".extern .func (.reg .b32 r) e(); .func f(); .func f() { call e; }", false));
    assertEquals(
        "g x",
        uses(".func g(); .func f(.reg .b32 x) { neg.s32 x, x; } .global .u64 p = x;", false));
  }

  private static void assertUses(String names, String inline) {
    assertEquals(names, uses(inline, true));
  }

  private static String uses(String text, boolean inline) {
    return String.join(" ", new AssemblyScanner(text, inline).used());
  }
}
