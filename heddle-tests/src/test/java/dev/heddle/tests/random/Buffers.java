package dev.heddle.tests.random;

/** Accesses to a thread's own buffers, in every space, through selects and phis of pointers. */
final class Buffers {
  static final int BYTES = 32;

  private final Words words;
  private final IrWriter ir;
  private final boolean manyThreads;

  Buffers(Words words, boolean manyThreads) {
    this.words = words;
    this.ir = words.ir;
    this.manyThreads = manyThreads;
  }

  /** Makes and fills a function's buffers. */
  void declare() {
    ir.line("%b0 = alloca [32 x i8], align 16\n%b1 = alloca [32 x i8], align 16");
    ir.line("call void @llvm.memset.p0.i64(ptr align 16 %b0, i8 3, i64 32, i1 false)");
    transfer("memcpy", "%b1", words.pick("@constant", "%copy", "%given"), BYTES);
    if (manyThreads) {
      ir.declare("%chosen", "ptr");
      ir.set("%chosen", words.pick("%b0", "%given"));
    }
  }

  String any() {
    return switch (words.random.nextInt(manyThreads ? 14 : 12)) {
      case 0 -> select();
      case 1 -> words.pick("%given", "%copy");
      case 2 -> own("addrspacecast (ptr addrspace(1) @global to ptr)");
      case 3 -> own("addrspacecast (ptr addrspace(3) @shared to ptr)");
      case 4 -> byBranch();
      case 12, 13 -> ir.get("%chosen");
      default -> words.pick("%b0", "%b1");
    };
  }

  /** This thread's part of a variable. */
  String own(String all) {
    return manyThreads ? ir.value("getelementptr inbounds [32 x i8], ptr %s, i32 %%tid", all) : all;
  }

  void choose() {
    ir.set("%chosen", any());
  }

  String loadWord() {
    Bits type = words.pick(Bits.WHOLE);
    return words.wordOf(type, ir.value("load %s, ptr %s", type.name(), address(type.bytes())));
  }

  void store() {
    Bits type = words.pick(Bits.WHOLE);
    ir.line("store %s %s, ptr %s", type.name(), words.any(type), address(type.bytes()));
  }

  /** Reads a word back after a store that may or may not have hit it. */
  void storeBetween() {
    String buffer = words.pick("%b0", "%b1", ir.slot("[32 x i8]"));
    String first = element(buffer, String.valueOf(words.random.nextInt(2)));
    String other = words.pick("%given", "%b0");
    String row = ir.value("select i1 %s, ptr %s, ptr %s", words.condition(), first, other);
    String second = element(row, words.small(1));
    ir.line("store i32 %s, ptr %s", words.expression(0), first);
    ir.line("store i32 %s, ptr %s", words.expression(1), second);
    words.observe(ir.value("load i32, ptr %s", first));
  }

  String element(String buffer, String index) {
    return ir.value("getelementptr inbounds i32, ptr %s, i32 %s", buffer, index);
  }

  void transferSome() {
    if (!words.oneIn(3)) {
      copyOrFill();
      return;
    }
    // A copy that is indexed at run time, while it or its source may change.
    String copy = ir.slot("[32 x i8]");
    String source = words.pick("%b0", "%b1");
    transfer("memcpy", copy, source, BYTES);
    String index = ir.value("and i32 %s, 31", words.variable());
    if (words.random.nextBoolean()) {
      String changed = words.pick(copy, source);
      ir.line("store i8 5, ptr " + ir.value("getelementptr i8, ptr %s, i32 %s", changed, index));
    }
    String element = ir.value("getelementptr i8, ptr %s, i32 %s", copy, index);
    words.observe(ir.value("zext i8 %s to i32", ir.value("load i8, ptr %s", element)));
  }

  private String select() {
    return ir.value("select i1 %s, ptr %s, ptr %s", words.condition(), any(), any());
  }

  private String byBranch() {
    String join = ir.newLabel();
    ir.branch(words.condition(), join + ".a", join + ".b");
    for (String arm : new String[] {".a", ".b"}) {
      ir.label(join + arm);
      ir.jump(join);
    }
    ir.label(join);
    String other = words.pick("%b1", "%given");
    return ir.value("phi ptr [%%b0, %%%1$s.a], [%2$s, %%%1$s.b]", join, other);
  }

  private String address(int bytes) {
    String offset = String.valueOf(words.random.nextInt(BYTES / bytes) * bytes);
    if (!words.counters.isEmpty() && words.oneIn(4)) {
      String scaled = ir.value("mul i32 %s, %d", words.counters.getLast(), bytes);
      offset = ir.value("and i32 %s, %d", scaled, BYTES - 1);
    }
    return ir.value("getelementptr inbounds i8, ptr %s, i32 %s", any(), offset);
  }

  private void copyOrFill() {
    int span = 1 << words.random.nextInt(6);
    int length = words.random.nextBoolean() ? span : 1 + words.random.nextInt(span);
    if (words.oneIn(3)) {
      String fill = ir.value("trunc i32 %s to i8", words.expression(0));
      ir.line(
          "call void @llvm.memset.p0.i64(ptr %s, i8 %s, i64 %d, i1 false)",
          address(span), fill, length);
    } else {
      transfer("memmove", address(span), address(span), length);
    }
  }

  private void transfer(String kind, String to, String from, int length) {
    ir.line(
        "call void @llvm.%s.p0.p0.i64(ptr %s, ptr %s, i64 %d, i1 false)", kind, to, from, length);
  }
}
