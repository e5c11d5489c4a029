package dev.heddle.tests.random;

import java.util.function.Consumer;

/**
 * Flags, metadata and {@code undef} that are harmless only under a condition. A pass that believes
 * one elsewhere changes the result.
 */
final class Promises {
  static final String DECLARATIONS =
      """
      declare void @llvm.nvvm.exit()
      define void @exit_if(i1 %leaves) noinline {
        br i1 %leaves, label %leave, label %stay
      leave:
        call void @llvm.nvvm.exit()
        unreachable
      stay:
        ret void
      }
      !3 = !{}
      !4 = !{i32 0, i32 1000}
      """
          + AliasPromises.DECLARATIONS;

  private final Words words;
  private final IrWriter ir;
  private final Buffers buffers;

  Promises(Words words, Buffers buffers) {
    this.words = words;
    this.ir = words.ir;
    this.buffers = buffers;
  }

  void any(Runnable between) {
    switch (words.random.nextInt(19)) {
      case 0 -> overflow();
      case 1 -> lateAssignment(between);
      case 2 -> nonNull();
      case 3 -> range();
      case 4 -> farStep();
      case 5 -> assumption();
      case 6 -> assumedAlignment();
      case 7 -> gap();
      case 8 -> doubling();
      case 17 -> eitherWord();
      case 14, 15 -> limits();
      case 16 -> looseSum();
      case 13 -> bitwise();
      case 9, 10, 11, 12 -> new AliasPromises(words, buffers).any();
      default -> alignment(false);
    }
  }

  /** Stores to a pointer, and then claims more alignment for it where a test has shown that. */
  void alignment(boolean mayExit) {
    String start = buffers.element(words.pick("%given", buffers.any()), words.small(1));
    for (int i = 4; i < 6; i++) {
      ir.line("store i32 %s, ptr %s", words.variable(), buffers.element(start, "" + i));
    }
    String low = ir.value("and i64 %s, 15", ir.value("ptrtoint ptr %s to i64", start));
    String unaligned = ir.value("icmp ne i64 %s, 0", low);
    Runnable claim = () -> ir.line("store i32 %s, ptr %s, align 16", words.variable(), start);
    if (mayExit) {
      ir.line("call void @exit_if(i1 %s)", unaligned);
      claim.run();
    } else {
      ir.ifElse(unaligned, () -> {}, claim);
    }
  }

  /** A result that is poison where it is not chosen. Bits cleared afterwards are still zero. */
  private void overflow() {
    String chosen = words.expression(1);
    String count =
        ir.value("and i32 %s, 2147483647", words.oneIn(2) ? words.hidden("i32", "-1") : chosen);
    String fits = ir.value("icmp ne i32 %s, 2147483647", count);
    String next = ir.value("add nsw i32 %s, 1", count);
    String word = ir.value("select i1 %s, i32 %s, i32 %s", fits, next, words.pick("undef", chosen));
    String cleared = words.hidden("i32", ir.value("and i32 %s, 2147483647", word));
    words.observe(ir.value("lshr i32 %s, 31", cleared));
    String wrapped = ir.value("add i32 %s, 1", count);
    words.observe(ir.value("zext i1 %s to i32", ir.value("icmp slt i32 %s, 0", wrapped)));
  }

  /** A variable that is undefined on the paths that do not read it. */
  private void lateAssignment(Runnable between) {
    String variable = ir.variable("i32");
    String assigned = words.condition();
    ir.ifElse(assigned, () -> ir.set(variable, words.expression(1)), () -> {});
    between.run();
    ir.ifElse(assigned, () -> words.observe(ir.get(variable)), () -> {});
  }

  private void nonNull() {
    String slot = ir.slot("ptr");
    ir.line("store ptr %s, ptr %s", buffers.any(), slot);
    ir.ifElse(
        words.condition(),
        () -> ir.line("store ptr %s, ptr %s", words.hidden("ptr", "null"), slot),
        () -> {});
    String promised = ir.value("load ptr, ptr %s, !nonnull !3", slot);
    ir.ifElse(
        ir.value("icmp eq ptr %s, null", ir.value("load ptr, ptr %s", slot)),
        () -> words.observe("1"),
        () -> ir.line("store i32 7, ptr %s", promised));
  }

  private void range() {
    String address = buffers.element(buffers.any(), words.small(7));
    String promised = ir.value("load i32, ptr %s, !range !4", address);
    String plain = ir.value("load i32, ptr %s", address);
    ir.ifElse(
        ir.value("icmp ult i32 %s, 1000", plain),
        () -> words.observe(ir.value("sdiv i32 %s, 7", promised)),
        () -> words.observe(ir.value("sdiv i32 %s, 4", plain)));
    words.observe(ir.value("lshr i32 %s, 10", plain));
  }

  /** Only one arm knows that a pointer is aligned. */
  private void assumedAlignment() {
    String start = words.hidden("ptr", buffers.element(buffers.any(), words.small(3)));
    String low = ir.value("and i64 %s, 15", ir.value("ptrtoint ptr %s to i64", start));
    ir.ifElse(
        ir.value("icmp eq i64 %s, 0", low),
        () -> {
          ir.line("call void @llvm.assume(i1 true) [\"align\"(ptr %s, i64 16)]", start);
          readWords(start, "", 0, 1, 2, 3);
        },
        () -> {});
    ir.line("store i32 %s, ptr %s", words.variable(), start);
    readWords(start, ", !nontemporal !{i32 1}", 1, 2, 3, 4);
  }

  private void gap() {
    String start = buffers.any();
    words.observe(ir.value("load i32, ptr %s, align 16", start));
    ir.line("store i32 %s, ptr %s", words.variable(), buffers.element(start, words.small(3)));
    readWords(start, "", words.pick(1, 3), 2);
    int missing = 1 + words.random.nextInt(7);
    for (int i = 0; i < 8; i++) {
      String half = ir.value("getelementptr inbounds i16, ptr %%table, i32 %d", i);
      if (i != missing) {
        String loaded = ir.value("load i16, ptr %s, align %d", half, i == 0 ? 16 : 2);
        words.observe(ir.value("sext i16 %s to i32", loaded));
      }
    }
  }

  private void readWords(String start, String hint, int... indices) {
    for (int index : indices) {
      words.observe(ir.value("load i32, ptr %s%s", buffers.element(start, "" + index), hint));
    }
  }

  private void bitwise() {
    String[] inputs = {
      words.variable(), words.hidden("i32", words.variable()), words.expression(1)
    };
    words.observe(bitwise(inputs, 3));
  }

  private String bitwise(String[] inputs, int depth) {
    if (depth == 0 || (depth == 1 && words.oneIn(2))) {
      return words.oneIn(8) ? "-1" : words.pick(inputs);
    }
    String operation = words.pick("and", "or", "xor");
    return ir.value(
        "%s i32 %s, %s", operation, bitwise(inputs, depth - 1), bitwise(inputs, depth - 1));
  }

  /** Something like a clamp, and a test of a sum that cannot wrap. */
  private void limits() {
    String x = ir.value("ashr i32 %s, 29", words.hidden("i32", words.mix(words.variable(), "%x")));
    String sign = words.pick("s", "u");
    String relation = sign + words.pick("lt", "le", "gt", "ge");
    int limit = words.random.nextInt(-3, 3);
    String extremum = sign + words.pick("min", "max");
    String inner =
        ir.value("call i32 @llvm.%s.i32(i32 %s, i32 %d)", extremum, x, words.random.nextInt(-3, 3));
    String test = ir.value("icmp %s i32 %s, %d", relation, x, limit + words.random.nextInt(-1, 2));
    String arms = words.pick("i32 %2$d, i32 %3$s", "i32 %3$s, i32 %2$d");
    words.observe(ir.value("select i1 %1$s, " + arms, test, limit, inner));
    String sum = ir.value("add nsw i32 %s, %d", x, words.random.nextInt(-3, 3));
    words.observe(
        ir.value("zext i1 %s to i32", ir.value("icmp %s i32 %s, %d", relation, sum, limit)));
  }

  /** Small whole numbers, whose sum is the same in any order. */
  private void looseSum() {
    String[] terms = new String[4];
    for (int i = 0; i < terms.length; i++) {
      terms[i] = ir.value("uitofp i32 %s to float", words.hidden("i32", words.small(15)));
    }
    String sum = ir.value("fmul fast float %s, %s", terms[0], terms[1]);
    for (int i = 1; i < 3; i++) {
      String product = ir.value("fmul fast float %s, %s", terms[i], terms[i + 1]);
      sum = eitherWayRound(sum, product);
    }
    words.observe(ir.value("fptosi float %s to i32", eitherWayRound(terms[0], sum)));
  }

  private String eitherWayRound(String a, String b) {
    String order = words.pick("%1$s fast float %2$s, %3$s", "%1$s fast float %3$s, %2$s");
    return ir.value(order, words.pick("fadd", "fsub"), a, b);
  }

  /** Each arm's index is in bounds only in that arm. */
  private void eitherWord() {
    String index = ir.value("and i32 %s, 15", words.hidden("i32", words.variable()));
    String word = ir.variable("i32");
    ir.set(word, "0");
    Consumer<String> read =
        at -> ir.set(word, ir.value("load i32, ptr %s", buffers.element("%table", at)));
    ir.ifElse(
        ir.value("icmp ult i32 %s, 8", index),
        () -> read.accept(ir.value("sub nuw i32 7, %s", index)),
        () -> read.accept(ir.value("add nsw i32 %s, -8", index)));
    words.observe(ir.get(word));
  }

  /** Divides by a power of two that only run time tells, which may be the sign bit. */
  private void doubling() {
    String power = ir.value("shl i32 2, %s", words.pick("30", words.small(15)));
    String dividend = ir.value("and i32 %s, %s", words.variable(), words.pick("2147483647", "-1"));
    String divisor = ir.value("select i1 %s, i32 %s, i32 4", words.condition(), power);
    words.observe(
        ir.value("%s i32 %s, %s", words.pick("sdiv", "srem", "udiv", "urem"), dividend, divisor));
  }

  private void assumption() {
    String value = words.oneIn(2) ? words.variable() : words.hidden("i32", words.variable());
    String holds = ir.value("icmp %s i32 %s, 3", words.pick("sgt", "ult", "eq"), value);
    ir.ifElse(holds, () -> ir.line("call void @llvm.assume(i1 %s)", holds), () -> {});
    words.observe(ir.value("srem i32 %s, 4", value));
    words.observe(ir.value("zext i1 %s to i32", holds));
  }

  /** A step that is not {@code inbounds} may leave its object, by any distance. */
  private void farStep() {
    String start = buffers.any();
    String distance = ir.value("shl i64 %s, 30", ir.value("sext i32 %s to i64", words.variable()));
    String far = ir.value("getelementptr i8, ptr %s, i64 %s", start, distance);
    String end = words.hidden("i64", ir.value("ptrtoint ptr %s to i64", far));
    String gone = ir.value("sub i64 %s, %s", end, ir.value("ptrtoint ptr %s to i64", start));
    words.observe(ir.value("trunc i64 %s to i32", ir.value("lshr i64 %s, 32", gone)));
  }
}
