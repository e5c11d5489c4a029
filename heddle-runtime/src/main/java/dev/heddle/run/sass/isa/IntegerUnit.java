package dev.heddle.run.sass.isa;

import static dev.heddle.run.sass.isa.Arguments.isDiscarded;
import static dev.heddle.run.sass.isa.Steps.extend;
import static dev.heddle.run.sass.isa.Steps.join;
import static dev.heddle.run.sass.isa.Steps.unsigned;

import dev.heddle.run.sim.ptx.Type;

/**
 * Moves and integer arithmetic. Predicates after the target get the carries, and {@code .X} adds
 * those that the last operands hold.
 */
final class IntegerUnit {
  private IntegerUnit() {}

  static void move(Decoder d) {
    Arguments in = d.operands();
    in.set(in.next(), in.word());
  }

  static void select(Decoder d) {
    Arguments in = d.operands();
    Token target = in.next();
    int yes = in.word();
    int no = in.word();
    in.set(target, d.steps().select(in.predicate(), yes, no));
  }

  /** {@code IADD3 d, [p, q,] a, b, c}. A sum of three can carry twice. */
  static void add(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    Token target = in.next();
    Token once = in.optionalPredicate();
    Token twice = in.optionalPredicate();
    boolean carries = !isDiscarded(once) || !isDiscarded(twice);
    int a = carries ? addend(d) : in.word();
    int b = carries ? addend(d) : in.word();
    int c = carries ? addend(d) : in.word();
    int sum = s.map(a, b, c, (x, y, z) -> x + y + z);
    if (d.mnemonic().has("X")) {
      sum = plusCarry(d, plusCarry(d, sum));
    }
    setCarry(d, once, sum, 1);
    setCarry(d, twice, sum, isDiscarded(once) ? 1 : 2);
    in.set(target, sum);
  }

  /** {@code IMAD d, [p,] a, b, c}. With {@code .WIDE} or {@code .HI}, the sum has 64 bits. */
  static void multiplyAdd(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    // These only tell what ptxas uses the instruction for.
    d.mnemonic().ignore("MOV", "SHL", "IADD");
    boolean signed = !d.mnemonic().has("U32");
    String part = d.mnemonic().either("WIDE", "HI");
    Token target = in.next();
    if (!part.isEmpty()) {
      int sum = wideMultiplyAdd(d, signed);
      if (part.equals("WIDE")) {
        in.set(target, sum, Long.SIZE);
      } else {
        in.set(target, s.map(sum, bits -> bits >>> Integer.SIZE));
      }
      return;
    }
    int a = in.word();
    int b = in.word();
    int c = in.word();
    int sum = s.isZero(a) ? c : s.map(a, b, c, (x, y, z) -> x * y + z);
    in.set(target, d.mnemonic().has("X") ? plusCarry(d, sum) : sum);
  }

  private static int wideMultiplyAdd(Decoder d, boolean signed) {
    Arguments in = d.operands();
    Steps s = d.steps();
    Token carry = in.optionalPredicate();
    int a = in.word();
    int b = in.word();
    Token third = in.next();
    int c = in.pair(third);
    boolean extended = d.mnemonic().has("X");
    if (isDiscarded(carry)) {
      int sum = s.map(a, b, c, (x, y, z) -> extend(x, signed) * extend(y, signed) + z);
      return extended ? plusCarry(d, sum) : sum;
    }
    int product = s.map(a, b, (x, y) -> extend(x, signed) * extend(y, signed));
    // A negation is an inversion with a carry in.
    boolean negated = third.prefix() == '-';
    int addend = negated ? s.map(c, z -> z - 1) : c;
    int carried = extended ? s.bit(in.predicate()) : s.constant(negated ? 1 : 0);
    int sum = s.map(product, addend, carried, (x, y, z) -> x + y + z);
    int overflow = s.map(product, addend, sum, (x, y, z) -> (x & y) | ((x | y) & ~z));
    in.setPredicate(carry, s.test(overflow, overflow, (bits, _) -> bits < 0));
    return sum;
  }

  /** {@code LEA d, [p,] a, b, [high,] n} adds b to one half of {@code high:a << n}. */
  static void shiftAdd(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    boolean upper = d.mnemonic().has("HI");
    boolean extendsSign = d.mnemonic().has("SX32");
    Token target = in.next();
    Token carry = in.optionalPredicate();
    Token first = in.next();
    int low = in.word(first.withoutSign());
    int b = isDiscarded(carry) ? in.word() : addend(d);
    int high = upper && !extendsSign ? in.word() : low;
    int left = (int) in.literal();
    int right = upper ? Integer.SIZE : 0;
    // The first operand's sign applies to the shifted value.
    long flip = first.prefix() == ' ' ? 0 : -1;
    long one = first.prefix() == '-' ? 1 : 0;
    int sum =
        s.map(
            low,
            high,
            b,
            (x, y, z) ->
                unsigned(((extendsSign ? (int) x : join(x, y)) << left >>> right) ^ flip)
                    + one
                    + z);
    if (d.mnemonic().has("X")) {
      sum = plusCarry(d, sum);
    }
    setCarry(d, carry, sum, 1);
    in.set(target, sum);
  }

  static void absolute(Decoder d) {
    d.unary(a -> Math.abs((long) (int) a));
  }

  /** {@code IMNMX d, a, b, p} gives the lesser where p holds, and else the greater. */
  static void extremum(Decoder d) {
    Arguments in = d.operands();
    boolean signed = !d.mnemonic().has("U32");
    in.set(
        in.next(),
        d.steps()
            .map(
                in.word(),
                in.word(),
                d.steps().bit(in.predicate()),
                (a, b, least) -> (extend(a, signed) < extend(b, signed)) == (least != 0) ? a : b));
  }

  /** {@code IDP.4A} multiplies four bytes by four, and {@code IDP.2A} two halves by two bytes. */
  static void dotProduct(Decoder d) {
    int parts = d.mnemonic().oneOf("4A", "2A").equals("4A") ? 4 : 2;
    int firstByte = d.mnemonic().either("LO", "HI").equals("HI") ? 2 : 0;
    Type left = ConversionUnit.integerType(d.mnemonic().oneOf("S8", "U8", "S16", "U16"));
    Type right = ConversionUnit.integerType(d.mnemonic().oneOf("S8", "U8"));
    d.ternary((a, b, sum) -> {
      for (int i = 0; i < parts; i++) {
        sum += left.extend(a >>> (i * left.bits())) * right.extend(b >>> (8 * (firstByte + i)));
      }
      return sum;
    });
  }

  static void distance(Decoder d) {
    boolean signed = !d.mnemonic().has("U32");
    d.ternary((a, b, c) -> Math.abs(extend(a, signed) - extend(b, signed)) + c);
  }

  /** The distances of four pairs of bytes, which {@code .ACC} sums. */
  static void byteDistances(Decoder d) {
    Type type = d.mnemonic().has("U8") ? Type.U8 : Type.S8;
    boolean sums = d.mnemonic().has("ACC");
    d.ternary((a, b, c) -> {
      long result = sums ? c : 0;
      for (int at = 0; at < Integer.SIZE; at += Byte.SIZE) {
        long distance = Math.abs(type.extend(a >>> at) - type.extend(b >>> at));
        result += sums ? distance : distance << at;
      }
      return result;
    });
  }

  /** Reads a term of a sum whose carry matters. Negating zero carries, so it takes 33 bits. */
  private static int addend(Decoder d) {
    Token token = d.operands().next();
    return token.prefix() == '-'
        ? d.steps().map(d.operands().word(token.withoutSign()), bits -> unsigned(~bits) + 1)
        : d.steps().map(d.operands().word(token), Steps::unsigned);
  }

  private static int plusCarry(Decoder d, int sum) {
    int carry = d.steps().bit(d.operands().predicate());
    return d.steps().isZero(carry) ? sum : d.steps().map(sum, carry, Long::sum);
  }

  private static void setCarry(Decoder d, Token predicate, int sum, long carries) {
    if (!isDiscarded(predicate)) {
      int least = d.steps().constant(carries << Integer.SIZE);
      d.operands().setPredicate(predicate, d.steps().test(sum, least, (x, y) -> x >= y));
    }
  }
}
