package dev.heddle.tests.random;

/** Reads of a large table at indices of the form that address arithmetic takes apart. */
final class Rows {
  /** No index reaches this. */
  static final int TABLE_WORDS = 4096;

  private final Words words;
  private final IrWriter ir;

  Rows(Words words) {
    this.words = words;
    this.ir = words.ir;
  }

  void any() {
    if (words.oneIn(3)) {
      read(words.counters.isEmpty() ? words.small(15) : rowOf(words.pick(words.counters)));
    } else {
      walk();
    }
  }

  /** Reads in a loop of its own, whose counter steps by a constant or by a run-time amount. */
  private void walk() {
    String label = ir.newLabel();
    String counter = ir.variable("i32");
    String step = words.pick("1", "2", ir.value("or i32 %s, 1", words.small(3)));
    String end = words.small(7);
    ir.set(counter, words.small(3));
    ir.jump(label);
    ir.loopLabel(label);
    String row = ir.get(counter);
    read(row);
    if (words.oneIn(3)) {
      readPastOverflow(row);
    }
    String next = ir.value("add %si32 %s, %s", flag(), row, step);
    ir.set(counter, next);
    ir.branch(ir.value("icmp slt i32 %s, %s", next, end), label, label + ".end");
    ir.label(label + ".end");
  }

  /** The first index overflows, and so must not be the base of those that follow. */
  private void readPastOverflow(String row) {
    String top = words.hidden("i32", String.valueOf(Integer.MAX_VALUE));
    String bottom = words.hidden("i32", String.valueOf(-Integer.MAX_VALUE));
    for (int i = 1; i >= -3; i--) {
      String high = ir.value("add nsw i32 %s, %d", top, i);
      String sum = ir.value("add nsw i32 %s, %s", high, ir.value("add nsw i32 %s, 3", bottom));
      String fits = words.hidden("i1", String.valueOf(i <= 0));
      ir.ifElse(fits, () -> load(widen(ir.value("add nsw i32 %s, %s", sum, row))), () -> {});
    }
  }

  private String flag() {
    return words.pick("", "nsw ", "nsw ", "nuw ", "nuw nsw ");
  }

  private void load(String index) {
    String address = ir.value("getelementptr inbounds i32, ptr %%table, i64 %s", index);
    words.observe(ir.value("load i32, ptr %s", address));
  }

  /** Reads neighbours in several rows, with a stride that only the launch knows. */
  private void read(String row) {
    String flag = flag();
    int guarded = words.pick(1, 4, 4);
    String stride = words.pick("%stride", "%stride", "1", "4");
    String column = words.pick("%tid", words.small(63), ir.value("shl %si32 %%tid, 2", flag));
    int step = words.pick(0, 1, 1, 2);
    for (int i = words.random.nextInt(4); i >= 0; i--) {
      String next = ir.value("add %si32 %s, %d", flag, row, i * step);
      String start = ir.value("mul %si32 %s, %s", flag, next, stride);
      String index = ir.value("add %si32 %s, %s", flag, start, column);
      int offset = step == 0 ? i : words.pick(0, 0, 5);
      String wide = widen(flag.isEmpty() ? wrapping(index, offset) : plus(flag, index, offset));
      Runnable load = () -> load(wide);
      if (words.oneIn(guarded)) {
        ir.ifElse(words.condition(), load, () -> {});
      } else {
        load.run();
      }
    }
  }

  /** Counters of 32 bits lie between -3 and 18, and those that wrap are bytes. */
  private String rowOf(String counter) {
    return ir.value("add nsw i32 %s, 128", counter);
  }

  private String plus(String flag, String index, int offset) {
    return ir.value("add %si32 %s, %d", flag, index, offset);
  }

  /** The same sum, by way of an overflow that a wider sum would not have. */
  private String wrapping(String index, int offset) {
    return words.oneIn(2)
        ? plus("", index, offset)
        : plus("", ir.value("add i32 %s, %%bias", index), offset - RandomProgram.BIAS);
  }

  private String widen(String index) {
    return ir.value("%s i32 %s to i64", words.pick("sext", "sext", "zext", "zext nneg"), index);
  }
}
