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

  /** Reads neighbours in several rows, with a stride that only the launch knows. */
  void read() {
    String flag = words.pick("", "nsw ", "nuw nsw ");
    String stride = words.pick("%stride", "%stride", "1", "4");
    String row = words.counters.isEmpty() ? words.small(15) : rowOf(words.pick(words.counters));
    String column = words.pick("%tid", words.small(63), ir.value("shl %si32 %%tid, 2", flag));
    int step = words.pick(0, 1, 1, 2);
    for (int i = words.random.nextInt(4); i >= 0; i--) {
      String next = ir.value("add %si32 %s, %d", flag, row, i * step);
      String start = ir.value("mul %si32 %s, %s", flag, next, stride);
      String index = ir.value("add %si32 %s, %s", flag, start, column);
      int offset = step == 0 ? i : words.pick(0, 0, 5);
      String wide = widen(flag.isEmpty() ? wrapping(index, offset) : plus(flag, index, offset));
      String address = ir.value("getelementptr inbounds i32, ptr %%table, i64 %s", wide);
      Runnable load = () -> words.observe(ir.value("load i32, ptr %s", address));
      if (words.oneIn(4)) {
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
    return ir.value("%s i32 %s to i64", words.pick("sext", "sext", "zext"), index);
  }
}
