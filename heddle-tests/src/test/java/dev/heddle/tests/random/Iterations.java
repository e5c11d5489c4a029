package dev.heddle.tests.random;

/**
 * Small loops that branch on whether an iteration is the first, and access global memory in the
 * arms and after them.
 */
final class Iterations {
  private final Words words;
  private final IrWriter ir;
  private final Buffers buffers;
  private final String end;

  Iterations(Words words, Buffers buffers) {
    this.words = words;
    this.ir = words.ir;
    this.buffers = buffers;
    end = ir.newLabel();
  }

  /** The counter may pass -1, and so wrap as an unsigned number. */
  void loop() {
    String label = ir.newLabel();
    String counter = ir.variable("i32");
    int lowest = words.pick(0, -3);
    String start = ir.value("add i32 %s, %d", words.small(3), lowest);
    String bound = ir.value("and i32 %s, 7", words.variable());
    ir.set(counter, start);
    ir.jump(label);
    ir.loopLabel(label);
    String now = ir.get(counter);
    iteration(now, start);
    String flag = words.pick("nsw", lowest == 0 ? words.pick("nuw", "nuw nsw") : "");
    String next = ir.value("add %s i32 %s, %d", flag, now, words.pick(1, 2));
    ir.set(counter, next);
    ir.branch(ir.value("icmp slt i32 %s, %s", next, bound), label, end);
    ir.label(end);
  }

  private void iteration(String counter, String start) {
    String relation = words.pick("eq", "ne", "sgt", "sle", "ugt", "ule");
    String tellsFirst = ir.value("icmp %s i32 %s, %s", relation, counter, start);
    step(counter);
    ir.ifElse(tellsFirst, () -> step(counter), () -> step(counter));
    ir.ifElse(words.condition(), () -> step(counter), () -> {});
    step(counter);
    step(counter);
  }

  private void step(String counter) {
    switch (words.random.nextInt(8)) {
      case 0, 1 -> ir.line("store i32 %s, ptr %s", words.variable(), ownWord(counter));
      case 2, 3 -> words.observe(ir.value("load i32, ptr %s", ownWord(counter)));
      case 4 -> leave();
      default -> {
        String row = ir.value("and i32 %s, 63", words.pick(counter, counter, words.variable()));
        words.observe(ir.value("load i32, ptr %s", buffers.element("%table", row)));
      }
    }
  }

  private String ownWord(String counter) {
    String index = ir.value("and i32 %s, 1", words.pick(counter, words.variable()));
    return buffers.element(buffers.own("addrspacecast (ptr addrspace(1) @global to ptr)"), index);
  }

  private void leave() {
    String next = ir.newLabel();
    ir.branch(words.condition(), end, next);
    ir.label(next);
  }
}
