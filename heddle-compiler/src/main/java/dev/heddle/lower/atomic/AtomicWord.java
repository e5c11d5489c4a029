package dev.heddle.lower.atomic;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.transform.ControlFlow;

/**
 * The word that holds an atomic location, and the ways to update the location with
 * compare-and-swap. A location of under 32 bits shares its aligned word with bytes that must not
 * change.
 */
final class AtomicWord {
  private final Builder b;
  private final Body body;
  private final Type valueType;
  private final Type wordType;
  private final int pointer;

  /** How far up in the word the value lies, or none if it fills the word. */
  private final int shift;

  AtomicWord(Builder b, int location, Type type, int alignment) {
    this.b = b;
    body = b.body();
    valueType = type;
    wordType = Type.integer(Math.max(32, type.bits()));
    if (type.bits() >= 32 || alignment >= 4) {
      pointer = location;
      shift = type.bits() >= 32 ? NONE : b.i32(0);
    } else {
      int address = Bits.of(b, location);
      pointer = b.reinterpret(b.binaryWith(Op.AND, address, -4), body.type(location));
      int bytes = b.binaryWith(Op.AND, b.resize(address, Type.I32, false), 3);
      shift = b.binaryWith(Op.SHL, bytes, 3);
    }
  }

  /** One {@code atom.and}, {@code or} or {@code xor} that leaves the other bytes as they are. */
  int bitwise(AtomicOp operation, int value, long access) {
    int operand = place(value);
    if (operation == AtomicOp.AND) {
      operand = b.binary(Op.OR, operand, others());
    }
    long update = Access.withOperation(onWord(access), operation);
    return valueIn(b.instruction(Op.ATOMIC_RMW, wordType, 0, update, null, pointer, operand));
  }

  /** The word as it is now, which another thread may change at once. */
  int guess(long access) {
    return b.load(wordType, pointer, onWord(access));
  }

  /** Retries, from a first guess at the word, until a swap succeeds. Returns the old value. */
  int update(AtomicOp operation, int value, int first, long access) {
    int others = others();
    int placed = shift != NONE && worksInPlace(operation) ? place(value) : NONE;

    int rest = ControlFlow.cut(b);
    int guess = ControlFlow.startLoop(b, first);
    int updated =
        placed == NONE
            ? place(AtomicUpdates.apply(b, operation, valueIn(guess), value))
            : b.binary(Op.AND, AtomicUpdates.apply(b, operation, guess, placed), b.not(others));
    if (shift != NONE) {
      updated = b.binary(Op.OR, b.binary(Op.AND, guess, others), updated);
    }
    int seen = swap(b, pointer, guess, updated, onWord(access));
    endLoop(guess, seen, b.compare(Condition.NE, seen, guess), rest);
    return valueIn(seen);
  }

  /** Whether the value need not be shifted out of the word, as no lower byte can affect it. */
  private static boolean worksInPlace(AtomicOp operation) {
    return operation == AtomicOp.ADD || operation == AtomicOp.SUB || operation == AtomicOp.NAND;
  }

  /** A cmpxchg on part of a word. A strong one retries if only the other bytes made it fail. */
  int exchange(int expected, int desired, boolean weak, long guessAccess, long access) {
    int others = others();
    int from = place(expected);
    int to = place(desired);
    int around = b.binary(Op.AND, guess(guessAccess), others);
    int rest = weak ? Body.NO_BLOCK : ControlFlow.cut(b);
    if (!weak) {
      around = ControlFlow.startLoop(b, around);
    }
    int guess = b.binary(Op.OR, around, from);
    int seen = swap(b, pointer, guess, b.binary(Op.OR, around, to), onWord(access));
    if (!weak) {
      int seenAround = b.binary(Op.AND, seen, others);
      int othersChanged = b.compare(Condition.NE, seenAround, around);
      int matched = b.compare(Condition.EQ, b.binary(Op.XOR, seen, seenAround), from);
      endLoop(around, seenAround, b.binary(Op.AND, othersChanged, matched), rest);
    }
    return outcome(b, valueIn(seen), b.compare(Condition.EQ, seen, guess));
  }

  /** One {@code atom.cas}, which gives what memory held. */
  static int swap(Builder b, int pointer, int expected, int desired, long access) {
    Type result = Type.struct(b.body().type(expected), Type.I1);
    return b.extract(
        b.instruction(Op.CMPXCHG, result, 0, access, null, pointer, expected, desired), 0);
  }

  /** The result of a cmpxchg. */
  static int outcome(Builder b, int old, int succeeded) {
    return b.build(Type.struct(b.body().type(old), Type.I1), old, succeeded);
  }

  private void endLoop(int phi, int next, int again, int rest) {
    body.addEdge(phi, next, b.block());
    b.branch(again, b.block(), rest);
    ControlFlow.resume(b, rest);
  }

  private long onWord(long access) {
    return Access.withAlignment(access, wordType.size());
  }

  /** The bits of the word that are not the value's. */
  private int others() {
    return shift == NONE ? NONE : b.not(b.binary(Op.SHL, b.i32((int) valueType.mask()), shift));
  }

  private int place(int value) {
    int bits = b.resize(b.reinterpret(value, RegisterTypes.bitsOf(valueType)), wordType, false);
    return shift == NONE ? bits : b.binary(Op.SHL, bits, shift);
  }

  private int valueIn(int word) {
    int bits = shift == NONE ? word : b.binary(Op.LSHR, word, shift);
    return b.reinterpret(b.resize(bits, RegisterTypes.bitsOf(valueType), false), valueType);
  }
}
