package dev.heddle.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A random module in the style of a front end: variables in slots, loops that test at the top,
 * small functions, and buffers that are copied and read as other types. It has no undefined
 * behaviour, and its kernel prints a checksum.
 */
public final class RawProgram {
  private static final int FUNCTIONS = 4;
  private static final int VARIABLES = 4;
  private static final int BUFFER = 32;

  private record Scalar(String type, int bytes) {}

  private static final List<Scalar> TYPES =
      List.of(
          new Scalar("i8", 1),
          new Scalar("i16", 2),
          new Scalar("i32", 4),
          new Scalar("i32", 4),
          new Scalar("float", 4),
          new Scalar("i64", 8),
          new Scalar("double", 8),
          new Scalar("i128", 16),
          new Scalar("<4 x i8>", 4),
          new Scalar("<2 x i32>", 8),
          new Scalar("<8 x i16>", 16),
          new Scalar("<4 x float>", 16));

  private static final String PRELUDE =
      """
      target triple = "nvptx64-nvidia-cuda"
      @format = private constant [4 x i8] c"%x\\0A\\00"
      @input = addrspace(1) global i32 2654435761
      @global = addrspace(1) global [32 x i8] zeroinitializer, align 16
      @shared = internal addrspace(3) global [32 x i8] undef, align 16
      @constant = internal constant [32 x i8] c"a constant of thirty-two bytes..", align 16
      declare i32 @vprintf(ptr, ptr)
      !0 = distinct !{!0, !{!"llvm.loop.unroll.enable"}}
      !1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 3}}
      !2 = distinct !{!2, !{!"llvm.loop.unroll.disable"}}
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

  private final Random random;
  private final StringBuilder text = new StringBuilder(PRELUDE);
  private final List<String> counters = new ArrayList<>();
  private final List<String> jumpTargets = new ArrayList<>();
  private int names;
  private int function;

  /** Where the current function's entry block starts in the text. */
  private int entry;

  public RawProgram(long seed) {
    random = new Random(seed);
    for (function = 0; function < FUNCTIONS; function++) {
      function();
    }
  }

  public String text() {
    return text.toString();
  }

  private void function() {
    String attribute = random.nextInt(6) == 0 ? "noinline" : "";
    line(
        "define internal i32 @f%d(i32 %%x, ptr %%given, ptr byval([32 x i8]) align 16 %%copy) %s {"
            .formatted(function, attribute));
    entry = text.length();
    for (int i = 0; i < VARIABLES; i++) {
      line("%%v%d = alloca i32\n%%c%d = alloca i8\n%%w%d = alloca i32".formatted(i, i, i));
      line("store i32 %s, ptr %%v%d".formatted(pick("%x", "%x", "0", "5"), i));
    }
    line("%b0 = alloca [32 x i8], align 16\n%b1 = alloca [32 x i8], align 16");
    line("call void @llvm.memset.p0.i64(ptr align 16 %b0, i8 3, i64 32, i1 false)");
    transfer("memcpy", "%b1", pick("@constant", "%copy", "%given"), BUFFER);
    statements(3);
    line("br label %done\ndone:");
    String sum = "0";
    for (int i = 0; i < VARIABLES; i++) {
      sum = mix(mix(sum, value("load i32, ptr %v" + i)), loadBits());
    }
    line("ret i32 " + sum + "\n}");
  }

  private void statements(int depth) {
    for (int i = random.nextInt(depth + 2); i >= 0; i--) {
      switch (random.nextInt(depth == 0 ? 6 : 13)) {
        case 0, 1, 2 -> assign(expression(2));
        case 3 -> assign(mix(variable(), loadBits()));
        case 4 -> storeBits();
        case 5 -> transferSome();
        case 6, 7 -> choice(depth);
        case 8, 9 -> loop(depth);
        case 10 -> multiway(depth);
        case 11 -> leave();
        default -> call();
      }
    }
  }

  private void assign(String value) {
    line("store i32 " + value + ", ptr %v" + random.nextInt(VARIABLES));
  }

  private String variable() {
    if (!counters.isEmpty() && random.nextBoolean()) {
      return counters.get(random.nextInt(counters.size()));
    }
    return value("load i32, ptr %v" + random.nextInt(VARIABLES));
  }

  private String expression(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 8)) {
      case 0 -> pick("0", "1", "2", "3", "-1", "77");
      case 1, 2 -> variable();
      case 3 -> value("select i1 %s, i32 %s, i32 %s", condition(), expression(0), expression(0));
      case 4 -> value("%s i32 %s, 3", pick("sdiv", "srem", "ashr", "lshr"), expression(depth - 1));
      default ->
          value(
              "%s i32 %s, %s",
              pick("add", "sub", "mul", "xor", "and"),
              expression(depth - 1),
              expression(depth - 1));
    };
  }

  private String condition() {
    String relation = pick("eq", "ne", "slt", "sgt", "sle", "ult", "ugt", "uge");
    return value("icmp %s i32 %s, %s", relation, variable(), expression(0));
  }

  private String mix(String sum, String value) {
    return value("add i32 %s, %s", value("mul i32 %s, 31", sum), value);
  }

  // Memory

  private String buffer() {
    return switch (random.nextInt(12)) {
      case 0 -> value("select i1 %s, ptr %s, ptr %s", condition(), buffer(), buffer());
      case 1 -> pick("%given", "%copy");
      case 2 -> "addrspacecast (ptr addrspace(1) @global to ptr)";
      case 3 -> "addrspacecast (ptr addrspace(3) @shared to ptr)";
      case 4 -> bufferByBranch();
      default -> pick("%b0", "%b1");
    };
  }

  private String bufferByBranch() {
    String label = label();
    line("br i1 %s, label %%%2$s.a, label %%%2$s.b".formatted(condition(), label));
    line("%1$s.a: br label %%%1$s\n%1$s.b: br label %%%1$s\n%1$s:".formatted(label));
    return value("phi ptr [%%b0, %%%1$s.a], [%2$s, %%%1$s.b]", label, pick("%b1", "%given"));
  }

  private String address(int bytes) {
    String offset = String.valueOf(random.nextInt(BUFFER / bytes) * bytes);
    if (!counters.isEmpty() && random.nextInt(4) == 0) {
      offset = value("and i32 %s, %d", value("mul i32 %s, %d", counters.getLast(), bytes), 31);
    }
    return value("getelementptr inbounds i8, ptr %s, i32 %s", buffer(), offset);
  }

  private String loadBits() {
    Scalar scalar = TYPES.get(random.nextInt(TYPES.size()));
    String loaded = value("load %s, ptr %s", scalar.type, address(scalar.bytes));
    int bits = scalar.bytes * 8;
    String whole = value("bitcast %s %s to i%d", scalar.type, loaded, bits);
    String wide = value("zext i%d %s to i192", bits, whole);
    String part = value("lshr i192 %s, %d", wide, 8 * random.nextInt(scalar.bytes));
    return value("trunc i192 %s to i32", part);
  }

  private void storeBits() {
    Scalar scalar = TYPES.get(random.nextInt(TYPES.size()));
    String wide =
        value("mul i192 %s, 18446744078004518913", value("sext i32 %s to i192", variable()));
    int bits = scalar.bytes * 8;
    String whole = value("trunc i192 %s to i%d", wide, bits);
    String stored = value("bitcast i%d %s to %s", bits, whole, scalar.type);
    line("store %s %s, ptr %s".formatted(scalar.type, stored, address(scalar.bytes)));
  }

  private void transferSome() {
    if (random.nextInt(3) > 0) {
      copyOrFill();
      return;
    }
    // A copy that is indexed at run time, while it or its source may change.
    String copy = "%t" + names++;
    text.insert(entry, copy + " = alloca [32 x i8], align 16\n");
    String source = pick("%b0", "%b1");
    transfer("memcpy", copy, source, BUFFER);
    String index = value("and i32 %s, 31", variable());
    if (random.nextBoolean()) {
      line(
          "store i8 5, ptr "
              + value("getelementptr i8, ptr %s, i32 %s", pick(copy, source), index));
    }
    String element = value("getelementptr i8, ptr %s, i32 %s", copy, index);
    assign(mix(variable(), value("zext i8 %s to i32", value("load i8, ptr %s", element))));
  }

  private void copyOrFill() {
    int span = 1 << random.nextInt(6);
    int length = random.nextBoolean() ? span : 1 + random.nextInt(span);
    if (random.nextInt(3) == 0) {
      String fill = value("trunc i32 %s to i8", expression(0));
      line(
          "call void @llvm.memset.p0.i64(ptr %s, i8 %s, i64 %d, i1 false)"
              .formatted(address(span), fill, length));
    } else {
      transfer("memmove", address(span), address(span), length);
    }
  }

  private void transfer(String kind, String to, String from, int length) {
    line(
        "call void @llvm.%s.p0.p0.i64(ptr %s, ptr %s, i64 %d, i1 false)"
            .formatted(kind, to, from, length));
  }

  // Control flow

  private void call() {
    if (function + 1 < FUNCTIONS && counters.size() < 2) {
      int callee = random.nextInt(function + 1, FUNCTIONS);
      assign(
          value(
              "call i32 @f%d(i32 %s, ptr %s, ptr byval([32 x i8]) align 16 %s)",
              callee, expression(0), buffer(), buffer()));
    }
  }

  private void choice(int depth) {
    String label = label();
    if (random.nextInt(3) == 0) {
      String failed = label + pick(".else", "");
      line(
          "br i1 %s, label %%%2$s.and, label %%%3$s\n%2$s.and:"
              .formatted(condition(), label, failed));
    }
    line("br i1 %s, label %%%2$s.then, label %%%2$s.else".formatted(condition(), label));
    arm(label + ".then", label, depth);
    arm(label + ".else", label, depth);
    line(label + ":");
  }

  private void multiway(int depth) {
    String label = label();
    int lowest = random.nextInt(-1, 2);
    line("switch i32 %s, label %%%s.3 [".formatted(value("srem i32 %s, 5", variable()), label));
    for (int i = 0; i < 3; i++) {
      line("i32 %d, label %%%s.%d".formatted(lowest + i, label, i));
    }
    line("]");
    boolean table = random.nextBoolean();
    int slope = random.nextInt(-2, 3);
    for (int i = 0; i < 4; i++) {
      if (table) {
        int entry = 5 + slope * i + random.nextInt(6) / 5;
        line("%1$s.%2$d: store i32 %3$d, ptr %%v0\nbr label %%%1$s".formatted(label, i, entry));
      } else {
        arm(label + "." + i, i < 3 && random.nextInt(4) == 0 ? label + ".3" : label, depth);
      }
    }
    line(label + ":");
  }

  private void arm(String label, String next, int depth) {
    line(label + ":");
    if (random.nextInt(5) > 0) {
      statements(random.nextInt(depth));
    }
    line("br label %" + next);
  }

  /** A break, continue or return. */
  private void leave() {
    String target = jumpTargets.isEmpty() ? "done" : pick(jumpTargets.toArray(String[]::new));
    line("br i1 %s, label %%%s, label %%%3$s\n%3$s:".formatted(condition(), target, label()));
  }

  /** An i8 counter with an odd step takes every value, so its loop may wrap and still ends. */
  private void loop(int depth) {
    boolean wraps = counters.isEmpty() && function == 0 && random.nextInt(3) == 0;
    boolean up = random.nextBoolean();
    String type = wraps ? "i8" : "i32";
    String slot = (wraps ? "%c" : "%w") + counters.size();
    String start = wraps ? anyByte() : up ? smallNumber(3) : smallNumber(15);
    String bound = wraps ? anyByte() : up ? smallNumber(15) : smallNumber(3);
    int step = (wraps ? 1 + 2 * random.nextInt(2) : 1 + random.nextInt(3)) * (up ? 1 : -1);
    String relation =
        wraps
            ? pick("ne", "slt", "ult", "sgt", "ugt")
            : up ? pick("slt", "sle", "ult", "ule") : pick("sgt", "sge");
    String label = label();
    line("store %s %s, ptr %s\nbr label %%%4$s\n%4$s:".formatted(type, start, slot, label));
    String counter = value("load %s, ptr %s", type, slot);
    String goesOn = value("icmp %s %s %s, %s", relation, type, counter, bound);
    line("br i1 %s, label %%%2$s.body, label %%%2$s.end\n%2$s.body:".formatted(goesOn, label));
    counters.add(wraps ? value("sext i8 %s to i32", counter) : counter);
    jumpTargets.addAll(List.of(label + ".next", label + ".end"));
    statements(wraps ? 0 : random.nextInt(depth));
    jumpTargets.subList(jumpTargets.size() - 2, jumpTargets.size()).clear();
    counters.removeLast();
    line("br label %%%1$s.next\n%1$s.next:".formatted(label));
    line("store %s %s, ptr %s".formatted(type, value("add %s %s, %d", type, counter, step), slot));
    String pragma = random.nextBoolean() ? "" : ", !llvm.loop !" + random.nextInt(3);
    line("br label %%%1$s%2$s\n%1$s.end:".formatted(label, pragma));
    if (!wraps && random.nextBoolean()) {
      assign(value("load i32, ptr %s", slot));
    }
  }

  private String anyByte() {
    return random.nextBoolean()
        ? value("trunc i32 %s to i8", variable())
        : pick("0", "1", "-1", "126", "127", "-128", "-127", "20");
  }

  private String smallNumber(int mask) {
    return random.nextBoolean()
        ? value("and i32 %s, %d", variable(), mask)
        : String.valueOf(random.nextInt(mask + 1));
  }

  // Text

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String label() {
    return "l" + names++;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private String value(String format, Object... arguments) {
    String name = "%t" + names++;
    line(name + " = " + (arguments.length == 0 ? format : format.formatted(arguments)));
    return name;
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
