package dev.heddle.tests.random;

import java.util.function.Consumer;

/**
 * Promises that accesses do not overlap, which hold within one call or one iteration, or while
 * memory has one type, and would be false across them.
 */
final class AliasPromises {
  static final String DECLARATIONS =
      """
      define internal i32 @triple(ptr noalias %from, ptr noalias %to) {
        %a = load i32, ptr %from, align 8
        %a3 = mul i32 %a, 3
        store i32 %a3, ptr %to, align 8
        %from1 = getelementptr inbounds i32, ptr %from, i32 1
        %to1 = getelementptr inbounds i32, ptr %to, i32 1
        %b = load i32, ptr %from1
        %b3 = add i32 %b, %a3
        store i32 %b3, ptr %to1
        ret i32 %b
      }
      define internal i32 @read_if(i1 %reads, ptr noalias %from, ptr noalias %to, i32 %x) {
      entry:
        br i1 %reads, label %read, label %write
      read:
        %a = load i32, ptr %from
        br label %write
      write:
        %result = phi i32 [%a, %read], [0, %entry]
        store i32 %x, ptr %to
        ret i32 %result
      }
      !10 = !{!"types"}
      !11 = !{!"char", !10, i64 0}
      !12 = !{!"int", !11, i64 0}
      !13 = !{!"long", !11, i64 0}
      !20 = !{!11, !11, i64 0}
      !21 = !{!12, !12, i64 0}
      !22 = !{!13, !13, i64 0}
      """;

  private final Words words;
  private final IrWriter ir;
  private final String first;
  private final String second;

  /** Chooses the two halves of a buffer, where the compiler cannot see that they are. */
  AliasPromises(Words words, Buffers buffers) {
    this.words = words;
    this.ir = words.ir;
    String buffer = buffers.any();
    first = words.hidden("ptr", buffer);
    second = words.hidden("ptr", buffers.element(buffer, "4"));
  }

  void any() {
    switch (words.random.nextInt(5)) {
      case 0 -> backAndForth();
      case 1 -> swappedInLoop();
      case 2 -> overlapInAnotherIteration();
      case 3 -> types();
      default -> mergedArms();
    }
  }

  private void backAndForth() {
    triple(first, second);
    triple(second, first);
    triple(first, second);
  }

  private void triple(String from, String to) {
    words.observe(ir.value("call i32 @triple(ptr %s, ptr %s)", from, to));
  }

  private void swappedInLoop() {
    boolean calls = words.oneIn(2);
    loop(trip -> {
      String odd = ir.value("trunc i32 %s to i1", trip);
      String from = select(odd, first, second);
      String to = select(odd, second, first);
      if (calls) {
        triple(from, to);
      } else {
        String scope = startScope();
        String sum = ir.value("load i32, ptr %s, !alias.scope %s", from, scope);
        ir.line("store i32 %s, ptr %s, !noalias %s", words.mix(sum, trip), to, scope);
        words.observe(ir.value("load i32, ptr %s", first));
      }
    });
  }

  /**
   * The first trip writes what later ones read. The raw form, which LLVM sees, promises nothing.
   */
  private void overlapInAnotherIteration() {
    boolean calls = words.oneIn(2);
    String stored = words.variable();
    words.observe(ir.value("load i32, ptr %s", first));
    loop(trip -> {
      String reads = ir.value("icmp ne i32 %s, 0", trip);
      String to = select(reads, second, first);
      if (calls && !ir.inSlots()) {
        String arguments = "i1 %s, ptr %s, ptr %s, i32 %s".formatted(reads, first, to, stored);
        words.observe(ir.value("call i32 @read_if(%s)", arguments));
        return;
      }
      String scope = ir.inSlots() ? "!{}" : startScope();
      String read = ir.variable("i32");
      ir.set(read, "0");
      ir.ifElse(
          reads,
          () -> ir.set(read, ir.value("load i32, ptr %s, !alias.scope %s", first, scope)),
          () -> {});
      ir.line("store i32 %s, ptr %s, !noalias %s", stored, to, scope);
      words.observe(ir.get(read));
    });
  }

  /** Only {@code char} may be used on memory of another type. */
  private void types() {
    String same = words.hidden("ptr", first);
    ir.line("store i32 %s, ptr %s, !tbaa !21", words.variable(), first);
    ir.line("store i32 %s, ptr %s, !tbaa !22", words.variable(), second);
    ir.line(
        "store i32 %s, ptr %s%s",
        words.variable(), same, words.pick(", !tbaa !20", ", !tbaa !21", ""));
    words.observe(ir.value("load i32, ptr %s, !tbaa !21", first));
  }

  /** Two arms end in a store to one place, and only one of them promises that it is elsewhere. */
  private void mergedArms() {
    String overlaps = words.condition();
    String to = select(overlaps, first, second);
    String scope = startScope();
    String within = "load i32, ptr %s, !alias.scope %s".formatted(first, scope);
    words.observe(ir.value(within));
    Runnable plain = () -> ir.line("store i32 77, ptr %s", to);
    Runnable apart = () -> ir.line("store i32 78, ptr %s, !noalias %s", to, scope);
    if (words.oneIn(2)) {
      ir.ifElse(overlaps, plain, apart);
    } else {
      ir.ifElse(ir.value("xor i1 %s, true", overlaps), apart, plain);
    }
    words.observe(ir.value(within));
  }

  private String select(String condition, String yes, String no) {
    return ir.value("select i1 %s, ptr %s, ptr %s", condition, yes, no);
  }

  private String startScope() {
    String name = ir.newLabel();
    String list = "!{!{!\"%s\", !{!\"%s.domain\"}}}".formatted(name, name);
    ir.line("call void @llvm.experimental.noalias.scope.decl(metadata %s)", list);
    return list;
  }

  /** Three trips, whose number the compiler may or may not know. */
  private void loop(Consumer<String> body) {
    String trips = words.oneIn(2) ? "3" : words.hidden("i32", "3");
    String pragma = words.pick("", ", !llvm.loop !1", ", !llvm.loop !2");
    String counter = ir.variable("i32");
    String label = ir.newLabel();
    ir.set(counter, "0");
    ir.jump(label);
    ir.loopLabel(label);
    String trip = ir.get(counter);
    body.accept(trip);
    String next = ir.value("add i32 %s, 1", trip);
    ir.set(counter, next);
    String more = ir.value("icmp ult i32 %s, %s", next, trips);
    ir.terminate(
        "br i1 %s, label %%%s, label %%%s.end%s".formatted(more, label, label, pragma),
        label,
        label + ".end");
    ir.label(label + ".end");
  }
}
