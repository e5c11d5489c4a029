package dev.heddle.emit.code;

import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.emit.ptx.Suffix;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.List;

/** Prints a switch as a search among its cases, with a table wherever they lie close together. */
final class SwitchPrinter {
  private static final int LONGEST_SCAN = 3;
  private static final int SMALLEST_TABLE = 4;
  private static final int ENTRIES_PER_CASE = 10;

  /** Consecutive values with one target. */
  private record Run(long first, long last, int label) {}

  private final Code code;
  private final BranchPrinter branches;
  private final Type type;
  private final int subject;
  private final int otherwise;
  private final List<Run> runs = new ArrayList<>();

  SwitchPrinter(Code code, BranchPrinter branches, int terminator) {
    this.code = code;
    this.branches = branches;
    Body body = code.body;
    int block = body.block(terminator);
    type = body.type(body.operand(terminator, 0));
    subject = code.registers.of(body.operand(terminator, 0));
    List<Run> cases = new ArrayList<>();
    for (int i = 1; i < body.operandCount(terminator); i++) {
      long number = body.signed(body.operand(terminator, i));
      cases.add(new Run(number, number, branches.labelOf(body.successor(block, i))));
    }
    cases.sort((a, b) -> Long.compare(a.first(), b.first()));
    // If no other value can come, the last case needs no test.
    boolean complete = body.is(body.first(body.successor(block, 0)), Op.UNREACHABLE);
    otherwise =
        complete && !cases.isEmpty()
            ? cases.getLast().label()
            : branches.labelOf(body.successor(block, 0));
    for (Run next : cases) {
      add(next);
    }
  }

  void print() {
    search(0, runs.size(), true);
  }

  private void add(Run next) {
    if (next.label() == otherwise) {
      return;
    }
    Run last = runs.isEmpty() ? null : runs.getLast();
    if (last != null && last.label() == next.label() && last.last() + 1 == next.first()) {
      runs.set(runs.size() - 1, new Run(last.first(), next.last(), last.label()));
    } else {
      runs.add(next);
    }
  }

  /** Halves the runs at each level, so it recurses no deeper than their logarithm. */
  private void search(int start, int end, boolean endsBlock) {
    if (isDense(start, end)) {
      table(start, end);
    } else if (end - start <= LONGEST_SCAN) {
      scan(runs.subList(start, end), endsBlock);
    } else {
      int middle = (start + end) >>> 1;
      int upper = branches.newLabel();
      branches.jumpIf(compare("setp.ge", true, subject, runs.get(middle).first()), true, upper);
      search(start, middle, false);
      branches.define(upper);
      search(middle, end, endsBlock);
    }
  }

  /**
   * A case that leads to the next block is tested last, and fallen into. That saves a jump, and
   * ptxas would make even two jumps on equality into a table with an indirect branch.
   */
  private void scan(List<Run> few, boolean endsBlock) {
    Run next = null;
    for (Run run : few) {
      if (next == null && endsBlock && branches.follows(run.label())) {
        next = run;
      } else {
        branches.jumpIf(test(run), true, run.label());
      }
    }
    if (next == null) {
      branches.jump(otherwise, endsBlock);
    } else {
      branches.jumpIf(test(next), false, otherwise);
    }
  }

  private boolean isDense(int start, int end) {
    if (end - start < SMALLEST_TABLE || !code.module.target().has(Feature.BRANCH_TABLE)) {
      return false;
    }
    long span = runs.get(end - 1).last() - runs.get(start).first();
    return span > 0 && span < (long) (end - start) * ENTRIES_PER_CASE;
  }

  private void table(int start, int end) {
    long first = runs.get(start).first();
    IntList targets = new IntList();
    for (Run run : runs.subList(start, end)) {
      while (targets.size() <= run.last() - first) {
        targets.add(targets.size() < run.first() - first ? otherwise : run.label());
      }
    }
    int index = distanceFrom(first);
    branches.jumpIf(compare("setp.ge", false, index, targets.size()), true, otherwise);
    if (type != Type.I32) {
      int word = code.registers.temporary(RegisterClass.B32);
      code.moves.move(word, index);
      index = word;
    }
    branches.jumpIndexed(index, targets);
  }

  private int test(Run run) {
    return run.first() == run.last()
        ? compare("setp.eq", true, subject, run.first())
        : compare("setp.le", false, distanceFrom(run.first()), run.last() - run.first());
  }

  private int distanceFrom(long first) {
    if (first == 0) {
      return subject;
    }
    int distance = code.registers.temporary(RegisterClass.of(type));
    code.op("sub").mod(Suffix.number(type, true)).register(distance).register(subject);
    code.number(first).end();
    return distance;
  }

  private int compare(String name, boolean signed, int register, long number) {
    int predicate = code.registers.temporary(RegisterClass.PREDICATE);
    code.op(name).mod(Suffix.number(type, signed)).register(predicate).register(register);
    code.number(number).end();
    return predicate;
  }
}
