package dev.heddle.tests.random;

/** Float expressions with zeros, infinities and NaNs, whose results IEEE 754 fixes. */
final class Reals {
  private final Words words;
  private final IrWriter ir;
  private final Bits type;

  Reals(Words words) {
    this.words = words;
    this.ir = words.ir;
    this.type = words.pick(new Bits("half", 16), new Bits("float", 32), new Bits("double", 64));
  }

  /** The bits of a NaN are not fixed, so all count as one. */
  void observe() {
    String result = expression(3);
    String isNan = ir.value("fcmp uno %s %s, 0.0", type.name(), result);
    words.observe(ir.value("select i1 %s, i32 1, i32 %s", isNan, words.wordOf(type, result)));
  }

  private String expression(int depth) {
    String name = type.name();
    return switch (words.random.nextInt(depth == 0 ? 3 : 9)) {
      case 0 -> words.pick("0.0", "-0.0", "1.0", "-1.0", "2.0", "3.0", "0x7FF0000000000000");
      case 1 -> ir.value("%s i32 %s to %s", words.pick("sitofp", "uitofp"), words.variable(), name);
      case 2 -> words.any(type);
      case 3 -> ir.value("fneg %s %s", name, expression(depth - 1));
      case 4 ->
          ir.value(
              "call %1$s @llvm.fabs.f%2$d(%1$s %3$s)", name, type.bits(), expression(depth - 1));
      case 5 -> choice(expression(depth - 1), expression(depth - 1));
      default ->
          ir.value(
              "%s %s %s, %s",
              words.pick("fadd", "fsub", "fmul", "fdiv"),
              name,
              expression(depth - 1),
              expression(depth - 1));
    };
  }

  private String choice(String a, String b) {
    String relation = words.pick("olt", "ogt", "ole", "oeq", "une", "ult", "uge");
    String holds = ir.value("fcmp %s %s %s, %s", relation, type.name(), a, b);
    return ir.value("select i1 %1$s, %2$s %3$s, %2$s %4$s", holds, type.name(), a, b);
  }
}
