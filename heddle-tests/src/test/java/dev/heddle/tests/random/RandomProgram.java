package dev.heddle.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/**
 * A random module without undefined behaviour, whose kernel is called {@code main}. It has small
 * functions, loops that test at the top, and buffers that are copied and read as other types.
 */
public final class RandomProgram {
  static final int THREADS = 64;

  /** The kernel's second argument. Adding it to an index overflows. */
  static final int BIAS = Integer.MAX_VALUE - 40;

  private static final int FUNCTIONS = 4;
  private static final String BLOCK_PARAMETERS = ", ptr %table, i32 %stride, i32 %bias, i32 %tid";

  private static final String DECLARATIONS =
      """
      target triple = "nvptx64-nvidia-cuda"
      @global = addrspace(1) global [2048 x i8] zeroinitializer, align 16
      @shared = internal addrspace(3) global [2048 x i8] undef, align 16
      @constant = internal constant [32 x i8] c"a constant of thirty-two bytes..", align 16
      !0 = distinct !{!0, !{!"llvm.loop.unroll.enable"}}
      !1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 3}}
      !2 = distinct !{!2, !{!"llvm.loop.unroll.disable"}}
      """;

  private static final String ONE_THREAD =
      """
      @format = private constant [4 x i8] c"%x\\0A\\00"
      @input = addrspace(1) global i32 2654435761
      declare i32 @vprintf(ptr, ptr)
      define ptx_kernel void @main() {
        %buffer = alloca [32 x i8], align 16
        %sum = alloca i32
        call void @llvm.memset.p0.i64(ptr %buffer, i8 7, i64 32, i1 false)
        call void @llvm.memset.p3.i64(ptr addrspace(3) @shared, i8 9, i64 32, i1 false)
        %x = load volatile i32, ptr addrspace(1) @input
        %a = call i32 @f0(i32 %x, ptr %buffer, ptr byval([32 x i8]) align 16 @constant)
        %b = call i32 @f0(i32 %a, ptr %buffer, ptr byval([32 x i8]) align 16 %buffer)
        %c = xor i32 %a, %b
        store i32 %c, ptr %sum
        call i32 @vprintf(ptr @format, ptr %sum)
        ret void
      }
      """;

  private final IrWriter ir;
  private final Random random;
  private final Words words;
  private final Buffers buffers;
  private final Promises promises;
  private final boolean manyThreads;
  private final List<String> jumpTargets = new ArrayList<>();
  private final List<Lanes> vectors = new ArrayList<>();
  private int function;

  /** Whether every barrier and shuffle has been passed, so that a thread may exit. */
  private boolean mayExit;

  private RandomProgram(long seed, boolean raw, boolean manyThreads) {
    this.manyThreads = manyThreads;
    ir = new IrWriter(raw);
    random = new Random(seed);
    words = new Words(ir, random);
    buffers = new Buffers(words, manyThreads);
    promises = new Promises(words, buffers);
    ir.line(DECLARATIONS + (manyThreads ? Promises.DECLARATIONS : ONE_THREAD).strip());
    for (function = manyThreads ? 1 : 0; function < FUNCTIONS; function++) {
      function();
    }
    if (manyThreads) {
      function = 0;
      kernel();
    }
  }

  /** A front end's output for one thread. The kernel has no parameter, and prints a checksum. */
  public static String forOneThread(long seed) {
    return new RandomProgram(seed, true, false).ir.text();
  }

  /**
   * A module for a block of {@link #THREADS}. The kernel takes a stride below 8, {@link #BIAS}, a
   * table to read, and a buffer for each thread. Both forms of one seed compute the same.
   *
   * @param raw whether variables are in slots, or else in phis
   */
  static String forBlock(long seed, boolean raw) {
    return new RandomProgram(seed, raw, true).ir.text();
  }

  private void kernel() {
    ir.function(
        "define ptx_kernel void @main(i32 %stride, i32 %bias, ptr noalias readonly %table, ptr %out)");
    ir.line("%%tid = %scall i32 @llvm.nvvm.read.ptx.sreg.tid.x()", ir.inSlots() ? "" : "tail ");
    ir.line("%x = load i32, ptr " + buffers.element("%table", "%tid"));
    ir.line("%given = getelementptr inbounds [32 x i8], ptr %out, i32 %tid");
    ir.line("%copy = alloca [32 x i8], align 16");
    for (String buffer :
        List.of("%copy", buffers.own("addrspacecast (ptr addrspace(3) @shared to ptr)"))) {
      ir.line("call void @llvm.memset.p0.i64(ptr %s, i8 9, i64 32, i1 false)", buffer);
    }
    declare();
    together(2);
    mayExit = true;
    statements(2);
    ir.line("store i32 %s, ptr %%given\nret void\n}", checksum());
  }

  private void function() {
    ir.function(
        "define internal i32 @f%d(i32 %%x, ptr %%given, ptr byval([32 x i8]) align 16 %%copy%s) %s"
            .formatted(function, moreParameters(), words.oneIn(6) ? "noinline" : ""));
    declare();
    statements(manyThreads ? 2 : 3);
    ir.line("ret i32 %s\n}", checksum());
  }

  private String moreParameters() {
    return manyThreads ? BLOCK_PARAMETERS : "";
  }

  private void declare() {
    for (int i = 0; i < Words.VARIABLES; i++) {
      ir.declare("%v" + i, "i32");
      ir.declare("%c" + i, "i8");
      ir.declare("%w" + i, "i32");
      ir.set("%v" + i, words.pick("%x", "%x", "0", "5"));
    }
    buffers.declare();
  }

  private String checksum() {
    ir.jump("done");
    ir.label("done");
    String sum = "0";
    for (int i = 0; i < Words.VARIABLES; i++) {
      sum = words.mix(words.mix(sum, ir.get("%v" + i)), buffers.loadWord());
    }
    return sum;
  }

  /** Statements that all threads pass in step, with divergent ones between them. */
  private void together(int depth) {
    var collectives = new Collectives(words);
    for (int i = random.nextInt(3); i >= 0; i--) {
      switch (random.nextInt(depth == 0 ? 2 : 4)) {
        case 0 -> collectives.any();
        case 1 -> enclosed(2);
        case 2 -> ir.ifElse(collectives.condition(), () -> together(depth - 1), () -> together(0));
        default -> {
          String trips = words.pick("2", ir.value("and i32 %stride, 3"));
          loop("i32", "0", "slt", trips, 1, _ -> together(depth - 1));
        }
      }
    }
  }

  /** Statements that no jump leaves. */
  private void enclosed(int depth) {
    List<String> outer = List.copyOf(jumpTargets);
    String end = ir.newLabel();
    jumpTargets.clear();
    jumpTargets.add(end);
    statements(depth);
    jumpTargets.clear();
    jumpTargets.addAll(outer);
    ir.jump(end);
    ir.label(end);
  }

  private void statements(int depth) {
    for (int i = random.nextInt(depth + 2); i >= 0; i--) {
      if (manyThreads && words.oneIn(2)) {
        rareStatement(depth);
      } else {
        statement(depth);
      }
    }
  }

  private void statement(int depth) {
    switch (random.nextInt(depth == 0 ? 6 : 13)) {
      case 0, 1, 2 -> words.assign(words.expression(2));
      case 3 -> words.observe(buffers.loadWord());
      case 4 -> buffers.store();
      case 5 -> buffers.transferSome();
      case 6, 7 -> choice(depth);
      case 8, 9 -> loop(depth);
      case 10 -> multiway(depth);
      case 11 -> leave();
      default -> call();
    }
  }

  private void rareStatement(int depth) {
    Runnable between = depth == 0 ? () -> {} : () -> statements(depth - 1);
    switch (random.nextInt(vectors.isEmpty() ? 14 : 20)) {
      case 0 -> buffers.choose();
      case 1, 2 -> buffers.storeBetween();
      case 3, 4 -> new Unions(words).around(between);
      case 5, 6, 11 -> promises.any(between);
      case 7 -> new Rows(words).any();
      case 8 -> promises.alignment(mayExit);
      case 9 -> withVector(depth);
      case 10 ->
          words.<Runnable>pick(new Reals(words)::observe, new Quotients(words)::observe).run();
      case 12, 13 -> new Iterations(words, buffers).loop();
      case 14, 15 -> vectors.getLast().extract();
      default -> vectors.getLast().insert();
    }
  }

  private void withVector(int depth) {
    if (depth > 0 && vectors.isEmpty()) {
      vectors.add(new Lanes(words));
      loop(depth);
      vectors.removeLast().extract();
    }
  }

  private void call() {
    if (function + 1 < FUNCTIONS && words.counters.size() < 2) {
      words.assign(
          ir.value(
              "call i32 @f%d(i32 %s, ptr %s, ptr byval([32 x i8]) align 16 %s%s)",
              random.nextInt(function + 1, FUNCTIONS),
              words.expression(0),
              buffers.any(),
              buffers.any(),
              moreParameters()));
    }
  }

  private void choice(int depth) {
    String label = ir.newLabel();
    String condition = words.condition();
    if (words.oneIn(3)) {
      ir.branch(words.condition(), label + ".and", label + words.pick(".else", ""));
      ir.label(label + ".and");
    }
    ir.branch(condition, label + ".then", label + ".else");
    words.tested.add(condition);
    arm(label + ".then", label, depth);
    arm(label + ".else", label, depth);
    words.tested.removeLast();
    ir.label(label);
  }

  private void multiway(int depth) {
    String label = ir.newLabel();
    int lowest = random.nextInt(-1, 2);
    var cases = new StringBuilder();
    for (int i = 0; i < 3; i++) {
      cases.append("i32 %d, label %%%s.%d\n".formatted(lowest + i, label, i));
    }
    String chooser = ir.value("srem i32 %s, 5", words.variable());
    ir.terminate(
        "switch i32 %s, label %%%s.3 [\n%s]".formatted(chooser, label, cases),
        label + ".0",
        label + ".1",
        label + ".2",
        label + ".3");
    boolean table = random.nextBoolean();
    int slope = random.nextInt(-2, 3);
    int leaving = random.nextInt(8);
    for (int i = 0; i < 4; i++) {
      if (table) {
        ir.label(label + "." + i);
        ir.set("%v0", String.valueOf(5 + slope * i + random.nextInt(6) / 5));
        ir.jump(i == leaving ? jumpTarget() : label);
      } else {
        arm(label + "." + i, i < 3 && words.oneIn(4) ? label + ".3" : label, depth);
      }
    }
    ir.label(label);
  }

  private void arm(String label, String next, int depth) {
    ir.label(label);
    if (!words.oneIn(5)) {
      statements(random.nextInt(depth));
    }
    ir.jump(next);
  }

  private void leave() {
    String next = ir.newLabel();
    ir.branch(words.condition(), jumpTarget(), next);
    ir.label(next);
  }

  /** Where a break, continue or return goes. */
  private String jumpTarget() {
    return jumpTargets.isEmpty() ? "done" : words.pick(jumpTargets);
  }

  /** An i8 counter with an odd step takes every value, so its loop may wrap and still ends. */
  private void loop(int depth) {
    boolean wraps = words.counters.isEmpty() && function == 0 && words.oneIn(manyThreads ? 8 : 3);
    boolean up = random.nextBoolean();
    int sign = up ? 1 : -1;
    if (wraps) {
      String relation = words.pick("ne", "slt", "ult", "sgt", "ugt");
      int step = sign * words.pick(1, 3);
      loop("i8", anyByte(), relation, anyByte(), step, label -> loopBody(label, 0));
    } else {
      loop(
          "i32",
          words.small(up ? 3 : 15),
          up ? words.pick("slt", "sle", "ult", "ule") : words.pick("sgt", "sge"),
          words.small(up ? 15 : 3),
          sign * words.pick(1, 2, 3),
          label -> loopBody(label, random.nextInt(depth)));
      if (random.nextBoolean()) {
        words.assign(ir.get("%w" + words.counters.size()));
      }
    }
  }

  private void loop(
      String type, String start, String relation, String bound, int step, Consumer<String> body) {
    String variable = (type.equals("i8") ? "%c" : "%w") + words.counters.size();
    String label = ir.newLabel();
    ir.set(variable, start);
    ir.jump(label);
    ir.loopLabel(label);
    String counter = ir.get(variable);
    String goesOn = ir.value("icmp %s %s %s, %s", relation, type, counter, bound);
    ir.branch(goesOn, label + ".body", label + ".end");
    ir.label(label + ".body");
    words.counters.add(type.equals("i8") ? ir.value("sext i8 %s to i32", counter) : counter);
    body.accept(label);
    words.counters.removeLast();
    ir.jump(label + ".next");
    ir.label(label + ".next");
    String flag = manyThreads && type.equals("i32") ? words.pick("", "nsw ") : "";
    ir.set(variable, ir.value("add %s%s %s, %d", flag, type, counter, step));
    String pragma = random.nextBoolean() ? "" : ", !llvm.loop !" + random.nextInt(3);
    ir.terminate("br label %" + label + pragma, label);
    ir.label(label + ".end");
  }

  private void loopBody(String label, int depth) {
    jumpTargets.addAll(List.of(label + ".next", label + ".end"));
    statements(depth);
    jumpTargets.subList(jumpTargets.size() - 2, jumpTargets.size()).clear();
  }

  private String anyByte() {
    return random.nextBoolean()
        ? ir.value("trunc i32 %s to i8", words.variable())
        : words.pick("0", "1", "-1", "126", "127", "-128", "-127", "20");
  }
}
