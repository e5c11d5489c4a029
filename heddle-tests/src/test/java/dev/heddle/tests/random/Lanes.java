package dev.heddle.tests.random;

/**
 * A vector variable, of a few lanes or of very many. In a slot its lanes are reached through
 * memory, so the two forms share none of their lowering.
 */
final class Lanes {
  private final Words words;
  private final IrWriter ir;
  private final int count;
  private final String type;
  private final String variable;

  Lanes(Words words) {
    this.words = words;
    this.ir = words.ir;
    count = words.pick(3, 8, 33, 257, 300);
    type = "<" + count + " x i32>";
    variable = ir.variable(type);
    if (ir.inSlots()) {
      ir.line("call void @llvm.memset.p0.i64(ptr %s, i8 0, i64 %d, i1 false)", variable, 4 * count);
    } else {
      ir.set(variable, "zeroinitializer");
    }
  }

  void insert() {
    String lane = count < 100 && words.oneIn(3) ? someLane() : String.valueOf(words.pick(0, 2));
    String value = words.expression(1);
    if (ir.inSlots()) {
      ir.line("store i32 %s, ptr %s", value, address(lane));
    } else {
      ir.set(
          variable,
          ir.value("insertelement %s %s, i32 %s, i32 %s", type, ir.get(variable), value, lane));
    }
  }

  void extract() {
    String lane = words.oneIn(2) ? someLane() : String.valueOf(words.pick(0, 2, count - 1));
    words.observe(
        ir.inSlots()
            ? ir.value("load i32, ptr %s", address(lane))
            : ir.value("extractelement %s %s, i32 %s", type, ir.get(variable), lane));
  }

  private String someLane() {
    return ir.value("urem i32 %s, 3", words.variable());
  }

  private String address(String lane) {
    return ir.value("getelementptr inbounds i32, ptr %s, i32 %s", variable, lane);
  }
}
