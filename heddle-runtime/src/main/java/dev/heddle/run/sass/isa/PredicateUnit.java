package dev.heddle.run.sass.isa;

import static dev.heddle.run.sass.isa.Arguments.isDiscarded;
import static dev.heddle.run.sass.isa.Steps.extend;

import dev.heddle.run.sim.isa.BitOps;
import dev.heddle.run.sim.isa.FloatForm;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.number.Format;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * Comparisons, and what else makes predicates. In {@code ISETP.LT.AND p, q, a, b, c}, p is {@code a
 * < b && c}, and q is the same for the opposite comparison.
 */
final class PredicateUnit {
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;
  private static final int UNORDERED = 8;

  /** A comparison's place here is the set of outcomes for which it holds. */
  private static final String[] COMPARISONS = {
    "F", "LT", "EQ", "LE", "GT", "NE", "GE", "NUM", "NAN", "LTU", "EQU", "LEU", "GTU", "NEU", "GEU",
    "T"
  };

  private static final int PREDICATES = 7;

  private PredicateUnit() {}

  /** With {@code .EX} these are high words, and where they are equal a last predicate decides. */
  static void compareIntegers(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    int outcomes = outcomes(d);
    boolean signed = !d.mnemonic().has("U32");
    Token first = in.next();
    Token second = in.next();
    int a = in.word();
    int b = in.word();
    IntUnaryOperator combine = combination(d);
    int holds =
        s.test(
            a,
            b,
            (x, y) ->
                (outcomes >> (1 + Long.signum(extend(x, signed) - extend(y, signed))) & 1) != 0);
    if (d.mnemonic().has("EX")) {
      int equal = s.test(a, b, (x, y) -> (int) x == (int) y);
      int byLow = s.logic(equal, in.predicate(), (p, q) -> p & q);
      holds = s.logic(s.logic(equal, holds, (p, q) -> ~p & q), byLow, (p, q) -> p | q);
    }
    setWithOpposite(d, first, second, holds, combine);
  }

  static void compareReals(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    FloatForm form = FloatUnit.form(d);
    Token first = in.next();
    Token second = in.next();
    int a = in.real(form.format());
    int b = in.real(form.format());
    IntUnaryOperator combine = combination(d);
    String extremum = d.mnemonic().either("MIN", "MAX");
    if (extremum.isEmpty()) {
      setWithOpposite(d, first, second, s.test(a, b, comparison(form, outcomes(d), 0)), combine);
      return;
    }
    // These say whether the first operand is the result, and whether both are NaNs.
    int wanted = extremum.equals("MIN") ? -1 : 1;
    int chosen = s.test(a, b, (x, y) -> isChosen(form.read(x), form.read(y), wanted));
    int nans = s.test(a, b, (x, y) -> Double.isNaN(form.read(x)) && Double.isNaN(form.read(y)));
    setBoth(d, first, second, combine.applyAsInt(chosen), combine.applyAsInt(nans));
  }

  private static boolean isChosen(double a, double b, int wanted) {
    return !Double.isNaN(a) && (Double.isNaN(b) || Integer.signum(Double.compare(a, b)) == wanted);
  }

  /** {@code FSET} gives all ones for true, or with {@code .BF} the float 1. */
  static void compareToNumber(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    FloatForm form = FloatUnit.form(d);
    int yes = s.constant(d.mnemonic().has("BF") ? Format.SINGLE.round(1) : -1);
    Token target = in.next();
    int holds =
        s.test(in.real(Format.SINGLE), in.real(Format.SINGLE), comparison(form, outcomes(d), 0));
    in.set(target, s.select(combination(d).applyAsInt(holds), yes, s.constant(0)));
  }

  /** Each half has its own predicate. With {@code .H_AND} the first says whether both hold. */
  static void compareHalves(Decoder d) {
    Token first = d.operands().next();
    Token second = d.operands().next();
    int[] holds = testHalves(d, HalfUnit.form(d));
    IntUnaryOperator combine = combination(d);
    if (d.mnemonic().has("H_AND")) {
      setWithOpposite(
          d, first, second, d.steps().logic(holds[0], holds[1], (p, q) -> p & q), combine);
    } else {
      setBoth(d, first, second, combine.applyAsInt(holds[0]), combine.applyAsInt(holds[1]));
    }
  }

  static void compareHalvesToNumbers(Decoder d) {
    Steps s = d.steps();
    FloatForm form = HalfUnit.form(d);
    long yes = d.mnemonic().has("BF") ? form.format().round(1) : 0xffff;
    Token target = d.operands().next();
    int[] holds = testHalves(d, form);
    IntUnaryOperator combine = combination(d);
    int low = s.bit(combine.applyAsInt(holds[0]));
    int high = s.bit(combine.applyAsInt(holds[1]));
    d.operands().set(target, s.map(low, high, (x, y) -> (x | (y << Short.SIZE)) * yes));
  }

  /** {@code PLOP3.LUT p, q, a, b, c, table of p, table of q}. */
  static void logic(Decoder d) {
    Arguments in = d.operands();
    d.mnemonic().oneOf("LUT");
    int first = in.predicateTarget(in.next());
    int second = in.predicateTarget(in.next());
    int a = predicateOrSign(d);
    int b = predicateOrSign(d);
    int c = predicateOrSign(d);
    Lanewise.Ternary firstTable = BitOps.truthTable((int) in.literal());
    Lanewise.Ternary secondTable = BitOps.truthTable((int) in.literal());
    d.steps()
        .run((_, r, lanes) -> {
          int other = (int) secondTable.apply(r[a], r[b], r[c]);
          Lanes.setPredicate(r, first, lanes, (int) firstTable.apply(r[a], r[b], r[c]));
          Lanes.setPredicate(r, second, lanes, other);
        });
  }

  private static int predicateOrSign(Decoder d) {
    Token token = d.operands().next();
    if (!token.suffix().equals("SIGN")) {
      return d.operands().predicate(token);
    }
    int word = d.operands().word(token.withoutSuffix());
    return d.steps().test(word, word, (bits, _) -> (int) bits < 0);
  }

  /** {@code P2R d, PR, a, mask} puts the predicates of the mask into one byte of a. */
  static void pack(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    int first = Arguments.position(d.mnemonic().either("B0", "B1", "B2", "B3"));
    Token target = in.next();
    Token all = in.next();
    int word = in.word();
    long mask = in.literal();
    for (int i = 0; i < PREDICATES; i++) {
      int at = first + i;
      if (((mask >> i) & 1) != 0) {
        word =
            s.map(
                word,
                s.bit(in.predicate(member(all, i))),
                (w, bit) -> (w & ~(1L << at)) | (bit << at));
      }
    }
    in.set(target, word);
  }

  /** {@code R2P PR, a, mask}. */
  static void unpack(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    Token all = in.next();
    int bits = in.part(Byte.SIZE, false);
    long mask = in.literal();
    for (int i = 0; i < PREDICATES; i++) {
      if (((mask >> i) & 1) != 0) {
        in.setPredicate(member(all, i), s.test(bits, s.constant(1L << i), (x, y) -> (x & y) != 0));
      }
    }
  }

  /** Returns one predicate of {@code PR} or {@code UPR}. */
  private static Token member(Token all, int number) {
    return Token.of(all.name().replace("R", "") + number);
  }

  private static int[] testHalves(Decoder d, FloatForm form) {
    int outcomes = outcomes(d);
    int a = d.operands().halves();
    int b = d.operands().halves();
    return new int[] {
      d.steps().test(a, b, comparison(form, outcomes, 0)),
      d.steps().test(a, b, comparison(form, outcomes, Short.SIZE))
    };
  }

  private static int outcomes(Decoder d) {
    return List.of(COMPARISONS).indexOf(d.mnemonic().oneOf(COMPARISONS));
  }

  private static Lanewise.Condition comparison(FloatForm form, int outcomes, int shift) {
    return (a, b) -> {
      double x = form.read(a >>> shift);
      double y = form.read(b >>> shift);
      return (outcomes & (x < y ? LESS : x > y ? GREATER : x == y ? EQUAL : UNORDERED)) != 0;
    };
  }

  /** Takes the connective and its predicate, and returns what applies them to another. */
  private static IntUnaryOperator combination(Decoder d) {
    String name = d.mnemonic().oneOf("AND", "OR", "XOR");
    LongBinaryOperator connective = BitOps.connective(name.toLowerCase(Locale.ROOT));
    int other = d.operands().predicate();
    return name.equals("AND") && other == Instruction.ALWAYS
        ? holds -> holds
        : holds -> d.steps().logic(holds, other, connective);
  }

  private static void setWithOpposite(
      Decoder d, Token first, Token second, int holds, IntUnaryOperator combine) {
    int opposite = isDiscarded(second) ? holds : combine.applyAsInt(d.steps().not(holds));
    setBoth(d, first, second, combine.applyAsInt(holds), opposite);
  }

  private static void setBoth(Decoder d, Token first, Token second, int p, int q) {
    d.operands().setPredicate(first, p);
    d.operands().setPredicate(second, q);
  }
}
