package dev.heddle.opt.flow;

import dev.heddle.analysis.KnownBits;
import dev.heddle.fold.IntegerMath;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;

/**
 * What the branches on the way to one point say about values there. Facts come and go in scopes.
 */
final class Facts {
  static final int UNKNOWN = -1;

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

  private final Body body;
  private final IntList facts = new IntList();

  /** By value: where its latest fact ends in the list, or 0. */
  private final IntTable latest;

  Facts(Body body) {
    this.body = body;
    latest = new IntTable(body.valueCount());
  }

  int mark() {
    return facts.size();
  }

  void forgetSince(int mark) {
    for (int at = facts.size() - FIELDS; at >= mark; at -= FIELDS) {
      latest.set(facts.get(at + SUBJECT), facts.get(at + EARLIER));
    }
    facts.truncate(mark);
  }

  /** Learns what holds on an edge. */
  void assumeEdge(int from, int to) {
    int branch = body.last(from);
    if (body.is(branch, Op.BRANCH) && body.successor(from, 0) != body.successor(from, 1)) {
      assume(body.operand(branch, 0), body.successor(from, 0) == to, DEPTH);
    }
  }

  private void assume(int test, boolean holds, int depth) {
    add(test, Condition.EQ, body.bool(holds));
    if (body.is(test, Op.ICMP) && body.type(body.operand(test, 0)).bits() <= Long.SIZE) {
      Condition condition = holds ? body.condition(test) : body.condition(test).inverse();
      add(body.operand(test, 0), condition, body.operand(test, 1));
      add(body.operand(test, 1), condition.swapped(), body.operand(test, 0));
    } else if (depth > 0 && isNot(test)) {
      assume(body.operand(test, 0), !holds, depth - 1);
    } else if (depth > 0 && body.is(test, holds ? Op.AND : Op.OR)) {
      assume(body.operand(test, 0), holds, depth - 1);
      assume(body.operand(test, 1), holds, depth - 1);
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

  private boolean isNot(int test) {
    return body.is(test, Op.XOR) && body.isConstant(body.operand(test, 1), 1);
  }

  /** The value of an i1: 1, 0 or {@link #UNKNOWN}. */
  int truth(int test) {
    int known = compare(Condition.EQ, test, body.bool(true));
    return known == UNKNOWN && body.is(test, Op.ICMP)
        ? compare(body.condition(test), body.operand(test, 0), body.operand(test, 1))
        : known;
  }

  boolean isNonNegative(int value) {
    if (body.is(value, Op.SUB)
        && body.hasAll(value, Flag.NSW)
        && body.type(value).isInteger()
        && compare(Condition.SGE, body.operand(value, 0), body.operand(value, 1)) == 1) {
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
    return body.type(pointer) == Type.PTR
        && isPromised(stepped ? body.operand(pointer, 0) : pointer);
  }

  private boolean isPromised(int pointer) {

    return body.is(pointer, Op.PARAM)
        ? body.declaration(pointer).hasAny(Parameter.NON_NULL)
        : body.hasAll(pointer, Flag.NONZERO);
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
