package dev.heddle.lower.types;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;

/** Funnel shifts of any width, from 32-bit ones or from plain shifts. */
final class FunnelShifts {
  private FunnelShifts() {}

  /** The high half of the pair shifted up, or the low half of the pair shifted down. */
  static int build(Builder b, Target target, boolean up, int high, int low, int amount) {
    Body body = b.body();
    Type type = body.type(high);
    int distance = modulo(b, amount, type.bits());
    if (body.isConstant(distance, 0)) {
      return up ? high : low;
    }
    boolean plainShiftFolds =
        body.isConstant(distance) && (body.isConstant(high) || body.isConstant(low));
    if (type == Type.I64 && target.has(Feature.FUNNEL_SHIFT) && !plainShiftFolds) {
      return byWords(b, up, high, low, distance);
    }
    Op toward = up ? Op.SHL : Op.LSHR;
    Op away = up ? Op.LSHR : Op.SHL;
    int kept = b.binary(toward, up ? high : low, b.resize(distance, type, false));
    // In two steps, because a shift by the whole width is poison.
    int rest = b.resize(b.binary(Op.SUB, b.i32(type.bits() - 1), distance), type, false);
    return b.binary(Op.OR, kept, b.binary(away, b.binaryWith(away, up ? low : high, 1), rest));
  }

  /** Picks the three words that matter out of four, and shifts two pairs of them. */
  private static int byWords(Builder b, boolean up, int high, int low, int distance) {
    int[] words = Values.each(4, i -> Bits.field(b, i < 2 ? low : high, i % 2 * 32, Type.I32));
    int far = Bits.test(b, distance, 32);
    int[] picked = Values.each(3, i -> b.select(far, words[up ? i : i + 1], words[up ? i + 1 : i]));
    Op op = up ? Op.FSHL : Op.FSHR;
    int lower = b.ternary(op, picked[1], picked[0], distance, 0);
    return Bits.join(b, lower, b.ternary(op, picked[2], picked[1], distance, 0), Type.I64);
  }

  /** The amount modulo the width, as an i32. */
  private static int modulo(Builder b, int amount, int width) {
    if (Integer.bitCount(width) == 1) {
      return b.binaryWith(Op.AND, b.resize(amount, Type.I32, false), width - 1);
    }
    int offset = (width - 1) / 32 * 32;
    int remainder = b.binaryWith(Op.UREM, Bits.field(b, amount, offset, Type.I32), width);
    while ((offset -= 32) >= 0) {
      int digits = Bits.join(b, Bits.field(b, amount, offset, Type.I32), remainder, Type.I64);
      remainder = b.resize(b.binaryWith(Op.UREM, digits, width), Type.I32, false);
    }
    return remainder;
  }
}
