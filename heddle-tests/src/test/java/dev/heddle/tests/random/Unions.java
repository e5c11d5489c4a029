package dev.heddle.tests.random;

/** Slots that hold one of two types, and are read as the one that they hold. */
final class Unions {
  private final Words words;
  private final IrWriter ir;

  Unions(Words words) {
    this.words = words;
    this.ir = words.ir;
  }

  /** Writes a union, runs {@code between}, and reads the union. */
  void around(Runnable between) {
    Bits odd = words.pick(Bits.ODD);
    Bits other = words.oneIn(2) ? Bits.integer(words.pick(8, 32)) : words.pick(Bits.WHOLE);
    String size = "[" + Math.max(odd.bytes(), other.bytes()) + " x i8]";
    String slot = ir.slot(size);
    String isOdd = words.condition();
    if (words.oneIn(2)) {
      ir.ifElse(isOdd, () -> store(odd, slot), () -> store(other, slot));
    } else {
      store(other, slot);
      store(odd, ir.value("select i1 %s, ptr %s, ptr %s", isOdd, slot, ir.slot(size)));
    }
    between.run();
    ir.ifElse(isOdd, words.oneIn(2) ? () -> load(odd, slot) : () -> {}, () -> load(other, slot));
  }

  private void store(Bits type, String slot) {
    ir.line("store %s %s, ptr %s", type.name(), words.any(type), slot);
  }

  private void load(Bits type, String slot) {
    words.observe(words.wordOf(type, ir.value("load %s, ptr %s", type.name(), slot)));
  }
}
