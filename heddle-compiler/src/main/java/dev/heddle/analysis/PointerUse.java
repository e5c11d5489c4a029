package dev.heddle.analysis;

import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import org.jspecify.annotations.Nullable;

/** What an instruction does with a pointer that is its operand, as the bits of an int. */
public final class PointerUse {
  /** The result points into the same object: an offset, a cast to another space, or a freeze. */
  public static final int STEPS = 1;

  /** A phi or select, whose result may be this pointer. */
  public static final int MERGES = 1 << 1;

  /** A load or a copy, or a call that reads through it and keeps no copy of it. */
  public static final int READS = 1 << 2;

  public static final int WRITES = 1 << 3;

  /** With a read or write: it is atomic or volatile, so it must stay an access of this memory. */
  public static final int PINS = 1 << 4;

  /** No access follows from a comparison, but it tells the object from a copy of it. */
  public static final int COMPARES = 1 << 5;

  /** A lifetime marker. */
  public static final int MARKS = 1 << 6;

  /** The address goes where it cannot be followed, so anything may be done with it. */
  public static final int ESCAPES = 1 << 7;

  /** The attributes of a parameter that is only read through. */
  public static final int ONLY_READ = Parameter.READ_ONLY | Parameter.NO_CAPTURE;

  private PointerUse() {}

  public static int of(Body body, int user, int index) {
    return switch (body.op(user)) {
      case PTR_ADD, SPACE_CAST, FREEZE -> STEPS;
      case PHI, SELECT -> MERGES;
      case LOAD -> access(body, user, READS);
      case STORE, MEMSET -> index == 0 ? access(body, user, WRITES) : ESCAPES;
      case ATOMIC_RMW, CMPXCHG -> index == 0 ? access(body, user, READS | WRITES) : ESCAPES;
      case MEMCPY, MEMMOVE -> access(body, user, index == 0 ? WRITES : READS);
      case ICMP -> COMPARES;
      case LIFETIME_START, LIFETIME_END -> MARKS;
      case CALL -> index > 0 && onlyReads(body, user, index - 1) ? READS : ESCAPES;
      default -> ESCAPES;
    };
  }

  /** Whether a pointer is the result of a use that {@link #STEPS}, from its first operand. */
  public static boolean isStep(Body body, int pointer) {
    Op op = body.op(pointer);
    return op == Op.PTR_ADD || op == Op.SPACE_CAST || op == Op.FREEZE;
  }

  /** Whether a pointer is the result of a use that {@link #MERGES}. */
  public static boolean isMerge(Body body, int pointer) {
    return body.is(pointer, Op.PHI) || body.is(pointer, Op.SELECT);
  }

  /** The function whose declared parameter takes an argument of a call, or null. */
  static @Nullable Function receiver(Body body, int call, int argument) {
    Signature signature = body.payload(call, Signature.class);
    Function callee = body.callee(call);
    return callee != null
            && argument < signature.fixedCount()
            && signature.matches(callee.signature())
        ? callee
        : null;
  }

  private static int access(Body body, int access, int how) {
    return Access.isPlain(body.immediate(access)) ? how : how | PINS;
  }

  private static boolean onlyReads(Body body, int call, int argument) {
    Parameter stated = body.payload(call, Signature.class).parameter(argument);
    Function callee = receiver(body, call, argument);
    int declared = callee == null ? 0 : callee.signature().parameter(argument).attributes();
    return stated.byValue() != null || ((stated.attributes() | declared) & ONLY_READ) == ONLY_READ;
  }
}
