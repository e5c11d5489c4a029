package dev.heddle.builder;

import dev.heddle.ir.Condition;
import org.jspecify.annotations.Nullable;

/**
 * A relation between two numbers or pointers. The first six are Java's: integers are signed, and a
 * NaN makes all but {@link #NE} false.
 */
public enum Comparison {
  /** Equal. */
  EQ(Condition.EQ, Condition.FOEQ),
  /** Not equal. */
  NE(Condition.NE, Condition.FUNE),
  /** Less. */
  LT(Condition.SLT, Condition.FOLT),
  /** Less or equal. */
  LE(Condition.SLE, Condition.FOLE),
  /** Greater. */
  GT(Condition.SGT, Condition.FOGT),
  /** Greater or equal. */
  GE(Condition.SGE, Condition.FOGE),
  /** Less as unsigned integers; for floats, less or unordered. */
  ULT(Condition.ULT, Condition.FULT),
  /** Less or equal as unsigned integers; for floats, also if unordered. */
  ULE(Condition.ULE, Condition.FULE),
  /** Greater as unsigned integers; for floats, greater or unordered. */
  UGT(Condition.UGT, Condition.FUGT),
  /** Greater or equal as unsigned integers; for floats, also if unordered. */
  UGE(Condition.UGE, Condition.FUGE),
  /** Floats that are equal or unordered. */
  UEQ(null, Condition.FUEQ),
  /** Floats of which one is less than the other. */
  ONE(null, Condition.FONE),
  /** Floats of which neither is NaN. */
  ORDERED(null, Condition.FORD),
  /** Floats of which either is NaN. */
  UNORDERED(null, Condition.FUNO);

  private final @Nullable Condition onIntegers;
  private final Condition onFloats;

  Comparison(@Nullable Condition onIntegers, Condition onFloats) {
    this.onIntegers = onIntegers;
    this.onFloats = onFloats;
  }

  /** A relation that only floats have stays theirs, for the type rules to refuse. */
  Condition on(boolean floats) {
    return floats || onIntegers == null ? onFloats : onIntegers;
  }
}
