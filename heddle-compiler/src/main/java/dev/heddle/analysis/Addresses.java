package dev.heddle.analysis;

import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;

/** Sees a pointer as a base and a constant offset from it. */
public final class Addresses {
  /** The folder merges constant steps, so a longer chain does not last. */
  private static final int STEPS = 8;

  private Addresses() {}

  /** The pointer without its constant steps and casts between spaces. */
  public static int base(Body body, int pointer) {
    int base = pointer;
    for (int i = 0; i < STEPS && isStep(body, base); i++) {
      base = body.operand(base, 0);
    }
    return base;
  }

  /** The bytes from {@link #base} to the pointer. */
  public static long offset(Body body, int pointer) {
    long offset = 0;
    int base = pointer;
    for (int i = 0; i < STEPS && isStep(body, base); i++) {
      offset += body.is(base, Op.PTR_ADD) ? body.signed(body.operand(base, 1)) : 0;
      base = body.operand(base, 0);
    }
    return offset;
  }

  /** Whether so many bytes at a pointer surely lie in a variable or a by-value parameter. */
  public static boolean isInside(Body body, int pointer, long bytes) {
    int base = base(body, pointer);
    Type copied = body.is(base, Op.PARAM) ? body.declaration(base).byValue() : null;
    Type object = body.payload(base) instanceof Variable variable ? variable.type() : copied;
    long offset = offset(body, pointer);
    return object != null && offset >= 0 && offset <= object.size() - bytes;
  }

  /** The type that a load reads, or that a store or an atomic update writes. */
  public static Type accessedType(Body body, int access) {
    return body.type(body.is(access, Op.LOAD) ? access : body.operand(access, 1));
  }

  /** How many bytes a load, store or atomic update touches. */
  public static long accessedBytes(Body body, int access) {
    return accessedType(body, access).storeSize();
  }

  private static boolean isStep(Body body, int pointer) {
    return body.is(pointer, Op.PTR_ADD)
        ? body.isConstant(body.operand(pointer, 1))
        : body.is(pointer, Op.SPACE_CAST);
  }
}
