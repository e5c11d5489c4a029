package dev.heddle.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.analysis.Cfg;
import dev.heddle.diag.Sources;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.read.ModuleReader;
import dev.heddle.target.Gpu;
import dev.heddle.target.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays a faulty pass, and expects {@code --verify-each} to name it. */
class CheckingLogTest {
  private static final String TRIANGLE =
      """
      entry:
        %slot = alloca i32
        %c = icmp eq i32 %x, 0
        br i1 %c, label %arm, label %join
      arm:
        %y = add i32 %x, 1
        br label %join
      join:
        store i32 %x, ptr %p
      """;

  private final Sources sources = new Sources();
  private final PassLog log = new CheckingLog(PassLog.SILENT, Target.of(Gpu.DEFAULT), sources);

  @Test
  void findsAUseThatItsDefinitionDoesNotDominate() {
    Body body = checked(TRIANGLE);
    body.setOperand(find(body, Op.STORE), 1, find(body, Op.ADD));
    assertFault(body, "%y is used where its definition may not have run");
  }

  @Test
  void findsAUseOfARemovedValue() {
    Body body = checked(TRIANGLE);
    body.remove(find(body, Op.ICMP));
    assertFault(body, "not defined");
  }

  @Test
  void findsAnUnreachableBlock() {
    Body body = checked(TRIANGLE);
    body.setSuccessor(Body.ENTRY, 0, body.successor(Body.ENTRY, 1));
    assertFault(body, "every block must be reachable");
  }

  @Test
  void findsAStackSlotOutsideTheEntry() {
    Body body = checked(TRIANGLE);
    int add = find(body, Op.ADD);
    body.place(find(body, Op.ALLOCA), body.block(add), add);
    assertFault(body, "must be in the entry block");
  }

  @Test
  void findsAStaleFlowAnalysis() {
    Body body = checked(TRIANGLE);
    Cfg old = Cfg.of(body);
    body.setSuccessor(Body.ENTRY, 1, body.successor(Body.ENTRY, 0));
    body.keepFlowAnalysis(old);
    var fault = assertThrows(IllegalStateException.class, () -> Cfg.of(body));
    assertTrue(fault.getMessage().contains("stale"), fault.getMessage());
  }

  @Test
  void accessorsAssertTheirIndices() {
    Body body = checked(TRIANGLE);
    assertThrows(AssertionError.class, () -> body.operand(find(body, Op.ADD), 2));
    assertThrows(AssertionError.class, () -> body.operand(find(body, Op.ADD), -1));
    assertThrows(AssertionError.class, () -> body.successor(Body.ENTRY, 2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r = frem float 1.0, 3.0                              | is not in PTX
          %r = add i8 1, 2                                      | is not in PTX
          %r = trunc i32 %x to i24                              | fits no register
          %r = select i1 true, i8 1, i8 2                       | comes from select
          %r = load i32, ptr %p, align 2                        | aligned to its size
          %r = load atomic i32, ptr %p seq_cst, align 4         | ordering that PTX lacks
          %r = insertelement <2 x half> undef, half 1.0, i32 %x | is not in PTX
          %r = zext i16 %small to i32                           | read its operand in pieces
          call void @g(i16 1)                                   | pass a i16 in pieces
          """)
  void findsABreachOfLoweringsContract(String instruction, String reason) {
    Body body = checked(instruction);
    body.markLowered();
    assertFault(body, reason);
  }

  private Body checked(String code) {
    String text =
        "define void @f(i32 %x, ptr %p, i16 %small) {\n"
            + code
            + "\nret void\n}\ndeclare void @g(i16)";
    var module = ModuleReader.read("input", text.getBytes(UTF_8), sources, false);
    log.ran(Pass.LINK, module);
    return module.definitions().getFirst().body();
  }

  private void assertFault(Body body, String reason) {
    String message =
        assertThrows(IllegalStateException.class, () -> log.ran(Pass.SIMPLIFY, body.function()))
            .getMessage();
    assertTrue(message.startsWith("the pass simplify left invalid IR in @f"), message);
    assertTrue(message.contains(reason), message);
  }

  private static int find(Body body, Op op) {
    int value = 1;
    while (!body.is(value, op)) {
      value++;
    }
    return value;
  }
}
