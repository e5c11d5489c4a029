package dev.heddle.run.sass.isa;

import static dev.heddle.run.sass.isa.Steps.join;
import static dev.heddle.run.sass.isa.Steps.unsigned;

import dev.heddle.run.sim.isa.BitOps;
import dev.heddle.run.sim.isa.Lanewise;
import java.util.Locale;

/** Logic, shifts and bit fields. A count of bits is clamped, or with {@code .W} wraps. */
final class BitUnit {
  private BitUnit() {}

  /** {@code LOP3.LUT [p,] d, a, b, c, table, q}, where p says whether d is not zero, or q. */
  static void logic(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    d.mnemonic().oneOf("LUT");
    boolean both = d.mnemonic().has("PAND");
    Token nonZero = in.optionalPredicate();
    Token target = in.next();
    int result = s.map(in.word(), in.word(), in.word(), BitOps.truthTable((int) in.literal()));
    int other = in.predicate();
    if (!Arguments.isDiscarded(nonZero)) {
      int test = s.test(result, result, (bits, _) -> (int) bits != 0);
      in.setPredicate(nonZero, s.logic(test, other, both ? (p, q) -> p & q : (p, q) -> p | q));
    }
    in.set(target, result);
  }

  /** {@code SHF d, low, n, high} gives one half of the shifted 64 bits. */
  static void shift(Decoder d) {
    boolean left = d.mnemonic().oneOf("L", "R").equals("L");
    boolean wraps = d.mnemonic().has("W");
    String type = d.mnemonic().oneOf("U32", "S32", "U64", "S64");
    boolean signed = type.startsWith("S");
    int limit = type.endsWith("64") ? Long.SIZE : Integer.SIZE;
    int half = d.mnemonic().has("HI") ? Integer.SIZE : 0;
    d.ternary((low, count, high) ->
        shift(join(low, high), count(count, limit, wraps), left, signed) >>> half);
  }

  private static long shift(long bits, int count, boolean left, boolean signed) {
    if (signed && !left) {
      return bits >> Math.min(count, Long.SIZE - 1);
    }
    return count == Long.SIZE ? 0 : left ? bits << count : bits >>> count;
  }

  /** {@code PRMT d, a, selector, b}. */
  static void permute(Decoder d) {
    Arguments in = d.operands();
    String mode = d.mnemonic().either("F4E", "B4E", "RC8", "ECL", "ECR", "RC16");
    Token target = in.next();
    int a = in.word();
    int selector = in.word();
    int b = in.word();
    in.set(
        target, d.steps().map(a, b, selector, BitOps.permutation(mode.toLowerCase(Locale.ROOT))));
  }

  /** {@code SGXT d, a, n} extends the n low bits. */
  static void extend(Decoder d) {
    boolean wraps = d.mnemonic().has("W");
    boolean signed = !d.mnemonic().has("U32");
    d.binary((a, n) -> {
      int unused = Long.SIZE - count(n, Integer.SIZE, wraps);
      return shift(shift(a, unused, true, false), unused, false, signed);
    });
  }

  /** {@code BMSK d, position, width}. */
  static void mask(Decoder d) {
    boolean wraps = d.mnemonic().has("W");
    d.binary((at, width) ->
        Lanewise.mask(count(width, Integer.SIZE, wraps)) << count(at, Integer.SIZE, wraps));
  }

  static void reverse(Decoder d) {
    d.unary(a -> Integer.reverse((int) a));
  }

  static void count(Decoder d) {
    d.unary(a -> Integer.bitCount((int) a));
  }

  /** The highest bit that is no sign bit, or with {@code .SH} its distance from the top; or -1. */
  static void findLeading(Decoder d) {
    boolean signed = !d.mnemonic().has("U32");
    boolean fromTop = d.mnemonic().has("SH");
    d.unary(a -> {
      int zeros = Integer.numberOfLeadingZeros((int) (signed && (int) a < 0 ? ~a : a));
      return fromTop && zeros < Integer.SIZE ? zeros : Integer.SIZE - 1 - zeros;
    });
  }

  private static int count(long word, int limit, boolean wraps) {
    return (int) (wraps ? word & (limit - 1) : Math.min(unsigned(word), limit));
  }
}
