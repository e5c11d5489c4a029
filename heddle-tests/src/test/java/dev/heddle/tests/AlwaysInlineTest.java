package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.CompileException;
import dev.heddle.Options;
import org.junit.jupiter.api.Test;

/** {@code alwaysinline} is obeyed at any depth, until the code really explodes. */
class AlwaysInlineTest {
  /** Level n calls level n - 1 so many times, after some work. */
  private static String compile(int levels, int calls, String work) {
    var text = new StringBuilder("define internal void @f0(ptr %p) alwaysinline {\n");
    text.append("store volatile i32 0, ptr %p\nret void\n}\n");
    for (int level = 1; level <= levels; level++) {
      text.append("define internal void @f" + level + "(ptr %p) alwaysinline {\n" + work + "\n");
      text.append(("call void @f" + (level - 1) + "(ptr %p)\n").repeat(calls));
      text.append("ret void\n}\n");
    }
    text.append("define ptx_kernel void @k(ptr %p) {\ncall void @f" + levels + "(ptr %p)\n");
    return Kernels.compile(text + "ret void\n}\n", Options.defaults());
  }

  @Test
  void longChainLeavesNoCall() {
    String ptx = compile(500, 1, "store volatile i32 1, ptr %p");
    assertFalse(ptx.contains("call"));
    assertEquals(501, ptx.lines().filter(line -> line.contains("st.volatile")).count());
  }

  @Test
  void codeThatFoldsAwayCostsItsCallersNothing() {
    var text = new StringBuilder("define internal i32 @mix(i32 %v0) alwaysinline {\n");
    for (int i = 0; i < 100; i++) {
      text.append("%v" + (i + 1) + " = mul i32 %v" + i + ", %v" + i + "\n");
    }
    text.append("ret i32 %v100\n}\ndefine internal void @lambda(ptr %p) {\n");
    for (int i = 0; i < 100; i++) {
      text.append("%r" + i + " = call i32 @mix(i32 1)\n");
    }
    text.append("store i32 %r99, ptr %p\nret void\n}\n");
    text.append("define ptx_kernel void @k(ptr %p) {\ncall void @lambda(ptr %p)\nret void\n}\n");
    assertFalse(Kernels.compile(text.toString(), Options.defaults()).contains("call"));
  }

  @Test
  void doublingIsRefused() {
    String message = assertThrows(CompileException.class, () -> compile(40, 2, "")).getMessage();
    assertTrue(message.contains("copied for alwaysinline"), message);
  }
}
