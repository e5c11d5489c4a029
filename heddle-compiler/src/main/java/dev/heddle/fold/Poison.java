package dev.heddle.fold;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;

/**
 * Keeps poison from taking the place of undef. Undef has some bits, and a mask clears them. A value
 * that breaks a promise such as {@code nsw} has bits too, but analyses know other ones for it, and
 * may drop the mask.
 */
public final class Poison {
  private Poison() {}

  /** The value, frozen if need be, for paths on which the program had undef. */
  public static int inPlaceOfUndef(Builder out, int value) {
    Body body = out.body();
    // Nothing is known of a pointer's bits, and freezing would hide its origin.
    boolean harmless = body.type(value).isPointer() && !body.is(value, Op.INTTOPTR);
    return harmless ? value : out.unary(Op.FREEZE, value);
  }
}
