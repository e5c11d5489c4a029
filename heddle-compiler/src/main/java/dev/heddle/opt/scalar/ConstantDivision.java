package dev.heddle.opt.scalar;

import static java.math.BigInteger.ONE;

import dev.heddle.analysis.KnownBits;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import java.math.BigInteger;

/**
 * Divides by a constant d through the upper half of a product. With m = ceil(2^p / d), x * m >> p
 * is x / d for every x below 2^n if m * d - 2^p is at most 2^(p - n).
 */
final class ConstantDivision {
  private final Builder out;
  private final Body body;
  private final int dividend;
  private final int divisor;
  private final int width;

  ConstantDivision(Builder out, int dividend, int divisor) {
    this.out = out;
    this.body = out.body();
    this.dividend = dividend;
    this.divisor = divisor;
    width = body.type(dividend).bits();
  }

  int quotient(boolean signed) {
    if (!signed) {
      int used = 64 - Long.numberOfLeadingZeros(KnownBits.possibleOnes(body, dividend));
      return unsigned(dividend, used, body.unsigned(divisor));
    }
    int size = towardsZero(BigInteger.valueOf(body.signed(divisor)).abs());
    return body.signed(divisor) < 0 ? out.negate(size) : size;
  }

  private int unsigned(int x, int usedBits, BigInteger d) {
    if (d.bitCount() == 1) {
      return out.binaryWith(Op.LSHR, x, d.getLowestSetBit());
    }
    int shift = smallestShift(d, usedBits);
    BigInteger multiplier = multiplier(d, shift);
    if (multiplier.bitLength() <= width) {
      return out.binaryWith(Op.LSHR, out.binaryWith(Op.UMULHI, x, multiplier.longValue()), shift);
    }
    int twos = d.getLowestSetBit();
    if (twos > 0) {
      return unsigned(out.binaryWith(Op.LSHR, x, twos), usedBits - twos, d.shiftRight(twos));
    }
    // The multiplier has one bit too many, which adds x once more; halving first avoids the carry.
    int high = out.binaryWith(Op.UMULHI, x, multiplier.longValue());
    int half = out.binaryWith(Op.LSHR, out.binary(Op.SUB, x, high), 1);
    return out.binaryWith(Op.LSHR, out.binary(Op.ADD, half, high), shift - 1);
  }

  private int towardsZero(BigInteger d) {
    if (d.bitCount() == 1) {
      int power = d.getLowestSetBit();
      int sign = out.binaryWith(Op.ASHR, dividend, width - 1);
      int bias = out.binaryWith(Op.LSHR, sign, width - power);
      return out.binaryWith(Op.ASHR, out.binary(Op.ADD, dividend, bias), power);
    }
    int shift = smallestShift(d, width - 1);
    BigInteger multiplier = multiplier(d, shift);
    int high = out.binaryWith(Op.SMULHI, dividend, multiplier.longValue());
    if (multiplier.bitLength() == width) {
      high = out.binary(Op.ADD, high, dividend);
    }
    int floor = out.binaryWith(Op.ASHR, high, shift);
    return out.binary(Op.ADD, floor, out.binaryWith(Op.LSHR, high, width - 1));
  }

  /** The smallest p - width that is exact for dividends of so many bits. */
  private int smallestShift(BigInteger d, int bits) {
    for (int shift = 0; ; shift++) {
      BigInteger error = multiplier(d, shift).multiply(d).subtract(ONE.shiftLeft(width + shift));
      if (error.compareTo(ONE.shiftLeft(width + shift - bits)) <= 0) {
        return shift;
      }
    }
  }

  private BigInteger multiplier(BigInteger d, int shift) {
    return ONE.shiftLeft(width + shift).divide(d).add(ONE);
  }
}
