package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.IntegerMath;
import dev.heddle.ir.Match;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;

/**
 * What the branches on the way to one point say about values there. A walk of the dominator tree
 * {@link #enter enters} each block in preorder, and the facts of the blocks that it has left go.
 */
public final class BranchFacts extends Match {
  public static final int UNKNOWN = -1;

  private static final int DEPTH = 3;

  /** How many of the latest facts about a value are consulted. */
  private static final int MOST_FACTS = 6;

  private static final int OUTCOMES = Condition.LESS | Condition.EQUAL | Condition.GREATER;

  // A fact says "subject condition other", and links to the one before about its subject.
  private static final int SUBJECT = 0;
  private static final int CONDITION = 1;
  private static final int OTHER = 2;
  private static final int EARLIER = 3;
  private static final int FIELDS = 4;

  private final boolean comparisons;

  /** The constant true. */
  private final int yes;

  private final Dominators dominators;
  private final IntList facts = new IntList();

  /** By value: where its latest fact ends in the list, or 0. */
  private final IntTable latest;

  /** By depth in the dominator tree: how long the list was before that block's facts. */
  private final IntList marks = new IntList();

  private final IntList tests = new IntList();

  /**
   * Without {@code comparisons} it learns only the {@link #outcome}s of tests, which is quicker.
   */
  public BranchFacts(Dominators dominators, boolean comparisons) {
    super(dominators.cfg().body());
    this.dominators = dominators;
    this.comparisons = comparisons;
    latest = new IntTable(body.valueCount());
    yes = body.bool(true);
  }

  /**
   * Lists the i1 values that an edge decides: its branch's condition, and the parts of that. One
   * that is false there is listed as its complement. The list lasts until the next call.
   */
  public IntList decidedOn(int from, int to) {
    tests.clear();
    int branch = body.last(from);
    if (body.is(branch, Op.BRANCH) && body.successor(from, 0) != body.successor(from, 1)) {
      list(left(branch), body.successor(from, 0) == to, DEPTH);
    }
    return tests;
  }

  private void list(int test, boolean holds, int depth) {
    tests.add(holds ? test : ~test);
    if (depth > 0 && inverted(test) != NONE) {
      list(left(test), !holds, depth - 1);
    } else if (depth > 0 && body.is(test, holds ? Op.AND : Op.OR)) {
      list(left(test), holds, depth - 1);
      list(right(test), holds, depth - 1);
    }
  }

  /** Moves to the start of the next block in the dominator tree's preorder. */
  public void enter(int block) {
    forgetFrom(dominators.depth(block));
    marks.add(facts.size());
    if (dominators.cfg().predecessorCount(block) == 1) {
      assumeEdge(dominators.cfg().predecessor(block, 0), block);
    }
  }

  /** Moves onto an edge out of the block that was entered last, as a phi's entry does. */
  public void follow(int from, int to) {
    forgetFrom(dominators.depth(from) + 1);
    marks.add(facts.size());
    assumeEdge(from, to);
  }

  private void forgetFrom(int depth) {
    if (depth < marks.size()) {
      int mark = marks.get(depth);
      for (int at = facts.size() - FIELDS; at >= mark; at -= FIELDS) {
        latest.set(facts.get(at + SUBJECT), facts.get(at + EARLIER));
      }
      facts.truncate(mark);
      marks.truncate(depth);
    }
  }

  /** Learns from an {@link Op#ASSUME} in the block that was entered last. */
  public void assume(int test) {
    tests.clear();
    list(test, true, DEPTH);
    addTests();
  }

  private void assumeEdge(int from, int to) {
    decidedOn(from, to);
    addTests();
  }

  private void addTests() {
    for (int i = 0; i < tests.size(); i++) {
      boolean holds = tests.get(i) >= 0;
      int test = holds ? tests.get(i) : ~tests.get(i);
      add(test, holds ? Condition.EQ : Condition.NE, yes);
      if (comparisons && body.is(test, Op.ICMP) && body.type(left(test)).bits() <= Long.SIZE) {
        Condition condition = holds ? body.condition(test) : body.condition(test).inverse();
        add(left(test), condition, right(test));
        add(right(test), condition.swapped(), left(test));
      }
    }
  }

  private void add(int subject, Condition condition, int other) {
    if (!body.isConstant(subject)) {
      facts.add(subject);
      facts.add(condition.code());
      facts.add(other);
      facts.add(latest.get(subject));
      latest.set(subject, facts.size());
    }
  }

  /** The value of an i1 that a branch has tested: 1, 0 or {@link #UNKNOWN}. It is quick. */
  public int outcome(int test) {
    return latest.get(test) == 0 || body.type(test) != Type.I1
        ? UNKNOWN
        : compare(Condition.EQ, test, yes);
  }

  /** As {@link #outcome}, and also for a comparison that other ones imply. */
  public int truth(int test) {
    int known = outcome(test);
    return known == UNKNOWN && body.is(test, Op.ICMP) && body.type(test) == Type.I1
        ? compare(body.condition(test), left(test), right(test))
        : known;
  }

  public boolean isNonNegative(int value) {
    if (body.is(value, Op.SUB)
        && body.hasAll(value, Flag.NSW)
        && body.type(value).isInteger()
        && compare(Condition.SGE, left(value), right(value)) == 1) {
      return true;
    }
    return latest.get(value) != 0
        && body.type(value).isInteger()
        && compare(Condition.SGE, value, body.zero(body.type(value))) == 1;
  }

  private int compare(Condition asked, int a, int b) {
    if (asked.isEquality() && body.isConstant(b, 0) && isNeverNull(a)) {
      return asked == Condition.NE ? 1 : 0;
    }
    int answer = UNKNOWN;
    int end = latest.get(a);
    for (int i = 0; i < MOST_FACTS && end != 0 && answer == UNKNOWN; i++) {
      Condition known = Condition.of(facts.get(end - FIELDS + CONDITION));
      int other = body.resolve(facts.get(end - FIELDS + OTHER));
      answer = other == b ? bySameOperands(known, asked) : UNKNOWN;
      if (answer == UNKNOWN && body.isConstant(b) && known != Condition.NE) {
        answer = byRange(known, other, asked, b);
      }
      end = facts.get(end - FIELDS + EARLIER);
    }
    return answer;
  }

  /** Only a generic address is never 0, and no step within an object makes it that. */
  private boolean isNeverNull(int pointer) {
    boolean stepped = body.is(pointer, Op.PTR_ADD) && body.hasAll(pointer, Flag.INBOUNDS);
    int root = stepped ? left(pointer) : pointer;
    return body.type(pointer) == Type.PTR
        && (body.is(root, Op.PARAM)
            ? body.declaration(root).hasAny(Parameter.NON_NULL)
            : body.hasAll(root, Flag.NONZERO));
  }

  private static int bySameOperands(Condition known, Condition asked) {
    if (known.isSigned() != asked.isSigned() && !known.isEquality() && !asked.isEquality()) {
      return UNKNOWN;
    }
    int possible = known.code() & OUTCOMES;
    int wanted = possible & asked.code();
    return wanted == possible ? 1 : wanted == 0 ? 0 : UNKNOWN;
  }

  /** A fact allows a range of values. The answer is known if it is the same all over that range. */
  private int byRange(Condition known, int other, Condition asked, int constant) {
    Type type = body.type(constant);
    long smallest = known.isSigned() ? KnownBits.signBit(type) : 0;
    long largest = (smallest - 1) & type.mask();
    long strict = known.holdsFor(Condition.EQUAL) ? 0 : 1;
    long lowestOther = body.isConstant(other) ? body.immediate(other) : smallest;
    long highestOther = body.isConstant(other) ? body.immediate(other) : largest;
    if (!body.isConstant(other) && KnownBits.isNonNegative(body, other)) {
      lowestOther = 0;
      highestOther = KnownBits.possibleOnes(body, other);
    }
    long low = (known.holdsFor(Condition.LESS) ? smallest : lowestOther + strict) & type.mask();
    long high = (known.holdsFor(Condition.GREATER) ? largest : highestOther - strict) & type.mask();
    // Equality changes twice along a range, so it asks on which side of the constant the ends are.
    Condition order = asked.isEquality() ? Condition.ULT.withSign(known.isSigned()) : asked;
    if (order.isSigned() != known.isSigned() && ((low ^ high) & KnownBits.signBit(type)) != 0) {
      return UNKNOWN;
    }
    long bits = body.immediate(constant);
    if (IntegerMath.compare(order, type.bits(), low, bits)
            != IntegerMath.compare(order, type.bits(), high, bits)
        || (asked.isEquality() && low == bits && high != bits)) {
      return UNKNOWN;
    }
    return IntegerMath.compare(asked, type.bits(), low, bits) ? 1 : 0;
  }
}
