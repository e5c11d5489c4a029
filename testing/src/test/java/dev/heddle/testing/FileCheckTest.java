package dev.heddle.testing;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of check must be able to fail, or the file tests prove nothing. */
class FileCheckTest {
  private static final String TEXT =
      """
      .func first
        ld.b32 \t%r1, [%rd1];
        add.s32 %r2, %r1, %r1;
      .func second
        mul.lo.s32 %r3, %r2, 3;
        ret;
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CHECK: ld.b32 %r1 | CHECK-SAME: [%rd1] | CHECK-NEXT: add",
        "CHECK: {{%r\\d{1}}}, [[[ADDRESS_1:%rd\\d]]];",
        "CHECK: ld.b32 [[X:%r\\d]] | CHECK: add.s32 {{.*}}, [[X]], [[X]]",
        "CHECK: [[X:%r\\d]], [[X]];",
        "CHECK-DAG: mul | CHECK-DAG: add | CHECK-NEXT: ret",
        "CHECK-COUNT-2: .func | CHECK-NOT: .func",
        "CHECK-LABEL: first | CHECK-NOT: mul | CHECK-LABEL: second | CHECK: mul",
        "CHECK: ret | OTHER: absent"
      })
  void holds(String checks) {
    assertDoesNotThrow(() -> verify(checks));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CHECK: add | CHECK: ld",
        "CHECK: ld.b3.",
        "CHECK: ld | CHECK-NEXT: mul",
        "CHECK: ld | CHECK-SAME: add",
        "CHECK: ld | CHECK-NOT: add | CHECK: ret",
        "CHECK: second | CHECK-NOT: ret",
        "CHECK-NOT: ld | CHECK-DAG: mul | CHECK-DAG: add",
        "CHECK-DAG: add | CHECK-DAG: add",
        "CHECK-COUNT-3: .func",
        "CHECK: ld.b32 [[X:%r\\d]] | CHECK: add.s32 [[X]]",
        "CHECK-LABEL: first | CHECK: mul | CHECK-LABEL: second"
      })
  void fails(String checks) {
    assertThrows(AssertionError.class, () -> verify(checks));
  }

  @ParameterizedTest
  @ValueSource(strings = {"CHECK-NXT: ld", "CHECK:", "CHECK: [[UNDEFINED]]"})
  void isRefused(String checks) {
    assertThrows(IllegalArgumentException.class, () -> verify(checks));
  }

  private static void verify(String checks) {
    List<String> lines = Stream.of(checks.split("\\|", -1)).map(check -> "; " + check).toList();
    FileCheck.verify(Check.parse(lines, List.of("CHECK")), TEXT);
  }
}
