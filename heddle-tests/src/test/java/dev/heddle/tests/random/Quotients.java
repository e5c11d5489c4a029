package dev.heddle.tests.random;

/** Divisions by run-time values, whose operands may or may not fit a narrower division. */
final class Quotients {
  private final Words words;
  private final IrWriter ir;

  Quotients(Words words) {
    this.words = words;
    this.ir = words.ir;
  }

  void observe() {
    Bits type = Bits.integer(words.pick(16, 32, 64, 64));
    String sign = words.pick("s", "u");
    String dividend = operand(type);
    // Neither 0 nor -1.
    String even = ir.value("and %s %s, -2", type.name(), operand(type));
    String divisor = ir.value("or %s %s, 2", type.name(), even);
    for (String op : words.pick("div", "rem", "div rem", "rem div").split(" ", -1)) {
      String result = ir.value("%s%s %s %s, %s", sign, op, type.name(), dividend, divisor);
      words.observe(words.wordOf(type, result));
    }
  }

  private String operand(Bits type) {
    String shift = words.pick("lshr", "ashr");
    int places = words.random.nextInt(type.bits());
    return ir.value("%s %s %s, %d", shift, type.name(), words.any(type), places);
  }
}
