package dev.heddle.tests.random;

/** Statements that every thread of the block must reach together. */
final class Collectives {
  private final Words words;
  private final IrWriter ir;

  Collectives(Words words) {
    this.words = words;
    this.ir = words.ir;
  }

  void any() {
    switch (words.random.nextInt(4)) {
      case 0 -> shuffle();
      case 1 ->
          words.observe(
              ir.value("call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %s)", words.condition()));
      default -> exchange();
    }
  }

  /** A condition on which all threads agree. */
  String condition() {
    String bit = ir.value("and i32 %%stride, %d", 1 << words.random.nextInt(3));
    return ir.value("icmp %s i32 %s, 0", words.pick("eq", "ne"), bit);
  }

  private void shuffle() {
    words.observe(
        ir.value(
            "call i32 @llvm.nvvm.shfl.sync.%s.i32(i32 -1, i32 %s, i32 %s, i32 31)",
            words.pick("bfly", "down", "idx"), words.variable(), words.small(31)));
  }

  /** Reads another thread's buffer, which that thread writes before and after. */
  private void exchange() {
    String all =
        words.pick(
            "addrspacecast (ptr addrspace(1) @global to ptr)",
            "addrspacecast (ptr addrspace(3) @shared to ptr)");
    String other = ir.value("xor i32 %%tid, %d", words.pick(1, 32, 37));
    String word = "getelementptr inbounds [32 x i8], ptr %s, i32 %s";
    ir.line("store i32 %s, ptr %s", words.variable(), ir.value(word, all, "%tid"));
    barrier();
    words.observe(ir.value("load i32, ptr %s", ir.value(word, all, other)));
    barrier();
  }

  private void barrier() {
    ir.line("call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)");
  }
}
