package dev.heddle.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random choices, and random 32-bit expressions over what is in scope. */
final class Words {
  static final int VARIABLES = 4;

  final IrWriter ir;
  final Random random;

  /** The counters of the loops around this place, the innermost last. */
  final List<String> counters = new ArrayList<>();

  /** Conditions that a branch around this place has tested. */
  final List<String> tested = new ArrayList<>();

  Words(IrWriter ir, Random random) {
    this.ir = ir;
    this.random = random;
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  void assign(String value) {
    ir.set("%v" + random.nextInt(VARIABLES), value);
  }

  /** Makes the program's result depend on a value. */
  void observe(String value) {
    String variable = "%v" + random.nextInt(VARIABLES);
    ir.set(variable, mix(ir.get(variable), value));
  }

  /** The same value, through memory that no compiler may look into. */
  String hidden(String type, String value) {
    String slot = ir.slot(type);
    ir.line("store volatile %s %s, ptr %s", type, value, slot);
    return ir.value("load volatile %s, ptr %s", type, slot);
  }

  String variable() {
    return !counters.isEmpty() && random.nextBoolean()
        ? pick(counters)
        : ir.get("%v" + random.nextInt(VARIABLES));
  }

  String expression(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 8)) {
      case 0 -> pick("0", "1", "2", "3", "-1", "77");
      case 1, 2 -> variable();
      case 3 -> ir.value("select i1 %s, i32 %s, i32 %s", condition(), expression(0), expression(0));
      case 4 ->
          ir.value("%s i32 %s, 3", pick("sdiv", "srem", "ashr", "lshr"), expression(depth - 1));
      default ->
          ir.value(
              "%s i32 %s, %s",
              pick("add", "sub", "mul", "xor", "and"),
              expression(depth - 1),
              expression(depth - 1));
    };
  }

  String condition() {
    if (!tested.isEmpty() && oneIn(3)) {
      return pick(tested);
    }
    String relation = pick("eq", "ne", "slt", "sgt", "sle", "ult", "ugt", "uge");
    return ir.value("icmp %s i32 %s, %s", relation, variable(), expression(0));
  }

  /** A number from 0 to {@code mask}. */
  String small(int mask) {
    return random.nextBoolean()
        ? ir.value("and i32 %s, %d", variable(), mask)
        : String.valueOf(random.nextInt(mask + 1));
  }

  String mix(String sum, String value) {
    return ir.value("add i32 %s, %s", ir.value("mul i32 %s, 31", sum), value);
  }

  /** A value of a type of at most 128 bits, all of which depend on a variable. */
  String any(Bits type) {
    String wide = ir.value("sext i32 %s to i192", variable());
    String spread = ir.value("mul i192 %s, 18446744078004518913", wide);
    String whole = ir.value("trunc i192 %s to i%d", spread, type.bits());
    return ir.value("bitcast i%d %s to %s", type.bits(), whole, type.name());
  }

  /** Up to 32 of a value's bits. */
  String wordOf(Bits type, String value) {
    String whole = ir.value("bitcast %s %s to i%d", type.name(), value, type.bits());
    String wide = ir.value("zext i%d %s to i192", type.bits(), whole);
    String part = ir.value("lshr i192 %s, %d", wide, 8 * random.nextInt(type.bytes()));
    return ir.value("trunc i192 %s to i32", part);
  }
}
