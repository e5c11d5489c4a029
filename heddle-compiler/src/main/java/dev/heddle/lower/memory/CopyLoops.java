package dev.heddle.lower.memory;

import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.ir.Unroll;
import dev.heddle.rewrite.Bits;
import dev.heddle.transform.ControlFlow;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * The loops of a copy that is long or whose length is known only at run time. They count the bytes
 * done so far, which lie at the end of the range when an overlapping copy has to run backwards.
 */
final class CopyLoops {
  private static final int WORD = 4;

  private final Builder b;
  private final Body body;
  private final Copy copy;
  private final int length;
  private final Type counter;
  private boolean backwards;

  CopyLoops(Builder b, Copy copy, int length) {
    this.b = b;
    this.copy = copy;
    body = b.body();
    // Counters are compared as signed. A negative length would exceed every object.
    boolean isShort =
        body.is(length, Op.SEXT)
            ? body.type(body.operand(length, 0)).bits() <= 32
            : body.type(length).bits() <= 64 && KnownBits.possibleOnes(body, length) >>> 31 == 0;
    counter = isShort ? Type.I32 : Type.I64;
    this.length = b.resize(length, counter, false);
  }

  void build() {
    int rest = ControlFlow.cut(b);
    if (copy.mayOverlap()) {
      int down = body.newBlock();
      int up = body.newBlock();
      b.branch(destinationIsAbove(), down, up);
      b.atEnd(down);
      backwards = true;
      moveAll(rest);
      b.atEnd(up);
      backwards = false;
    }
    moveAll(rest);
    ControlFlow.resume(b, rest);
  }

  private int destinationIsAbove() {
    int to = copy.destination();
    int from = copy.source();
    boolean sameSpace = body.type(to) == body.type(from);
    return b.compare(Condition.UGT, sameSpace ? to : generic(to), sameSpace ? from : generic(from));
  }

  private int generic(int pointer) {
    return body.type(pointer) == Type.PTR ? pointer : b.cast(Op.SPACE_CAST, pointer, Type.PTR);
  }

  private void moveAll(int rest) {
    if (copy.alignment() < WORD && copy.fills()) {
      fillUnaligned();
    } else if (copy.alignment() < WORD) {
      moveUnaligned();
    } else if (backwards) {
      int odd = b.binaryWith(Op.AND, length, copy.alignment() - 1);
      units(constant(0), odd, 1);
      units(odd, length, copy.alignment());
    } else if (body.isConstant(length)) {
      long size = body.immediate(length);
      int whole = constant(size & -Access.WIDEST);
      loop(
          constant(0),
          whole,
          stepping(Access.WIDEST, done -> copy.moveAtOnce(done, Access.WIDEST)));
      copy.moveAtOnce(whole, size % Access.WIDEST);
    } else {
      int whole = b.binaryWith(Op.AND, length, -copy.alignment());
      units(constant(0), whole, copy.alignment());
      units(whole, length, 1);
    }
    b.jump(rest);
  }

  /** One loop, whose trips each write as much as the address and the bytes that are left allow. */
  private void fillUnaligned() {
    int lastWide = b.binaryWith(Op.SUB, length, Access.WIDEST);
    IntUnaryOperator trip =
        done -> {
          int address = lowBits(copy.at(copy.destination(), done));
          int isAligned = b.not(Bits.test(b, address, Access.WIDEST - 1));
          int isWide = b.binary(Op.AND, isAligned, b.compare(Condition.SLE, done, lastWide));
          int narrow = body.newBlock();
          int join = body.newBlock();
          onlyIf(isWide, narrow);
          copy.moveAligned(done, Access.WIDEST);
          b.jump(join);
          b.atEnd(narrow);
          copy.moveAligned(done, 1);
          b.jump(join);
          b.atEnd(join);
          return b.binary(Op.ADD, done, b.select(isWide, constant(Access.WIDEST), constant(1)));
        };
    loop(constant(0), length, trip);
  }

  /**
   * Moves bytes until the destination is aligned. If the source then is too, the widest accesses
   * follow, and otherwise words.
   */
  private void moveUnaligned() {
    int to = lowBits(copy.destination());
    int toAlign = backwards ? b.binary(Op.ADD, to, length) : b.negate(to);
    int apart = b.binary(Op.SUB, to, lowBits(copy.source()));
    int inWords = Bits.test(b, apart, Access.WIDEST - 1);
    int wholeUnits = b.select(inWords, constant(-WORD), constant(-Access.WIDEST));

    // Skewed words are cut from aligned ones, which must not reach beyond either end.
    int margin = b.binaryWith(Op.AND, wholeUnits, WORD);
    int head = b.binary(Op.ADD, b.binary(Op.AND, toAlign, b.not(wholeUnits)), margin);
    int spare = b.binary(Op.SUB, b.binary(Op.SUB, length, head), margin);
    int middle = b.binary(Op.AND, b.binaryWith(Op.SMAX, spare, 0), wholeUnits);
    head = copy.mayOverlap() ? b.binary(Op.UMIN, head, length) : head;
    int tail = b.binary(Op.ADD, head, middle);
    if (copy.mayOverlap()) {
      units(constant(0), head, 1);
    }
    int join = body.newBlock();
    onlyIf(b.compareWith(Condition.NE, middle, 0), join);
    int widest = body.newBlock();
    onlyIf(inWords, widest);
    skewedWords(head, tail, apart, join);
    b.atEnd(widest);
    repeat(head, tail, unit(Access.WIDEST), join);
    b.atEnd(join);
    if (copy.mayOverlap()) {
      units(tail, length, 1);
    } else {
      bothEnds(head, tail);
    }
  }

  /** Where the order does not matter, one loop moves the bytes before and after the middle. */
  private void bothEnds(int head, int tail) {
    IntUnaryOperator skipMiddle = at -> b.select(b.compare(Condition.EQ, at, head), tail, at);
    loop(skipMiddle.applyAsInt(constant(0)), length, unit(1).andThen(skipMiddle));
  }

  /** Reads each aligned word of the source once, and shifts it together with its neighbour. */
  private void skewedWords(int start, int end, int apart, int exit) {
    int enter = b.block();
    int skew = b.binaryWith(Op.AND, backwards ? b.negate(apart) : apart, WORD - 1);
    int distance = b.binaryWith(Op.SHL, b.resize(skew, Type.I32, false), 3);
    int toFresh = backwards ? b.negate(skew) : skew;
    int initial = wordAt(b.binary(Op.ADD, offset(start, WORD), toFresh), backwards ? WORD : -WORD);
    IntConsumer step =
        done -> {
          int carried = b.phiFrom(b.block(), initial, enter);
          int offset = offset(done, WORD);
          int fresh = wordAt(b.binary(Op.ADD, offset, toFresh), 0);
          body.addEdge(carried, fresh, b.block());
          int word =
              backwards
                  ? b.ternary(Op.FSHR, carried, fresh, distance, 0)
                  : b.ternary(Op.FSHL, fresh, carried, distance, 0);
          copy.write(copy.at(copy.destination(), offset), 0, word, WORD);
        };
    repeat(start, end, stepping(WORD, step), exit);
  }

  private int wordAt(int offset, int further) {
    return copy.read(copy.at(copy.source(), offset), further, Type.I32, WORD);
  }

  private int lowBits(int pointer) {
    return b.resize(Bits.of(b, pointer), counter, false);
  }

  private void units(int start, int end, int bytes) {
    loop(start, end, unit(bytes));
  }

  private IntUnaryOperator unit(int bytes) {
    return stepping(bytes, done -> copy.moveAligned(offset(done, bytes), bytes));
  }

  /** A trip that does some work at the count, and advances it by so many bytes. */
  private IntUnaryOperator stepping(int bytes, IntConsumer work) {
    return done -> {
      work.accept(done);
      return b.binaryWith(Op.ADD, done, bytes);
    };
  }

  /** Where the next unit lies, once so many bytes are done. */
  private int offset(int done, int bytes) {
    return backwards ? b.binary(Op.SUB, b.binaryWith(Op.SUB, length, bytes), done) : done;
  }

  /** A loop that may run no times. */
  private void loop(int start, int end, IntUnaryOperator trip) {
    int runs = b.compare(Condition.NE, start, end);
    if (body.isConstant(runs, 0)) {
      return;
    }
    int exit = body.newBlock();
    if (!body.isConstant(runs)) {
      onlyIf(runs, exit);
    }
    repeat(start, end, trip, exit);
    b.atEnd(exit);
  }

  /** Goes on in a new block if the condition holds. */
  private void onlyIf(int condition, int otherwise) {
    int next = body.newBlock();
    b.branch(condition, next, otherwise);
    b.atEnd(next);
  }

  /** Each trip builds its work and gives the next count. */
  private void repeat(int start, int end, IntUnaryOperator trip, int exit) {
    int done = ControlFlow.startLoop(b, start);
    int loop = b.block();
    // The assembler would unroll even the short loops at the ends, which only makes them larger.
    body.setUnroll(loop, Unroll.NEVER);
    int next = trip.applyAsInt(done);
    body.addEdge(done, next, b.block());
    b.branch(b.compare(Condition.NE, next, end), loop, exit);
  }

  private int constant(long value) {
    return body.constant(counter, value);
  }
}
