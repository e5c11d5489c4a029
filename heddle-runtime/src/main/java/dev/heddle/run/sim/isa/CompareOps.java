package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Type;
import java.util.Arrays;

/** Comparisons and tests, whose result is a predicate, a number, or a choice. */
final class CompareOps {
  // A comparison is the set of outcomes for which it holds.
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;
  private static final int UNORDERED = 8;

  /** The comparisons from 1 to 14, and then those of unsigned integers. */
  private static final String[] NAMES = {
    "lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu", "equ", "leu", "gtu", "neu", "geu",
    "lo", "ls", "hi", "hs"
  };

  private CompareOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "setp" -> setPredicate(d);
      case "set" -> setNumber(d);
      case "slct" -> selectBySign(d);
      case "testp" -> classify(d);
      default -> false;
    };
  }

  private static boolean setPredicate(Decoding d) {
    Comparison comparison = new Comparison(d, d.type(16, 64));
    int[] targets = d.operands().targetPair(d.operand(0), Type.PRED);
    if (!(d.operand(0) instanceof Operand.Pair)) {
      return comparison.emit(targets[0], 0, false);
    }
    // The second result is the other half's, or else the complement's.
    boolean packed = comparison.type.elements() > 1;
    int first = d.slots().allocate(1);
    comparison.emit(first, 0, false);
    comparison.emit(targets[1], packed ? 1 : 0, !packed);
    return d.emit(Lanewise.logic(targets[0], first, first, (a, b) -> a));
  }

  private static boolean setNumber(Decoding d) {
    Type result = d.type(16, 32);
    Comparison comparison = new Comparison(d, d.type(16, 64));
    int elements = comparison.type.elements();
    int bits = result.bits() / elements;
    long truth = result.isFloat() ? FloatForm.formatOf(result).round(1) : Lanewise.mask(bits);
    int zero = d.slots().constant(0);
    int sum = zero;
    for (int i = 0; i < elements; i++) {
      int holds = d.slots().allocate(1);
      int part = d.slots().allocate(1);
      comparison.emit(holds, i, false);
      d.emit(MoveOps.select(part, d.slots().constant(truth << (i * bits)), zero, holds));
      d.emit(IntegerOps.add(part, part, sum));
      sum = part;
    }
    return d.emit(MoveOps.copy(d.target(0, result), sum));
  }

  private static boolean selectBySign(Decoding d) {
    Type type = d.type(16, 64);
    Type tested = d.type(32, 32);
    int holds = d.slots().allocate(1);
    d.emit(
        compare(
            tested,
            d.has("ftz"),
            GREATER | EQUAL,
            0,
            holds,
            d.source(3, tested),
            d.slots().constant(0)));
    return d.emit(MoveOps.select(d.target(0, type), d.source(1, type), d.source(2, type), holds));
  }

  private static boolean classify(Decoding d) {
    Type type = d.type(32, 64);
    Format format = type == Type.F64 ? Format.DOUBLE : Format.SINGLE;
    Lanewise.Condition condition =
        switch (d.oneOf("finite", "infinite", "number", "notanumber", "normal", "subnormal")) {
          case "finite" -> (a, b) -> Double.isFinite(format.value(a));
          case "infinite" -> (a, b) -> Double.isInfinite(format.value(a));
          case "number" -> (a, b) -> !Double.isNaN(format.value(a));
          case "notanumber" -> (a, b) -> Double.isNaN(format.value(a));
          case "normal" -> (a, b) -> Double.isFinite(format.value(a)) && !format.isSubnormal(a);
          default -> (a, b) -> format.isSubnormal(a);
        };
    int source = d.source(1, type);
    return d.emit(Lanewise.test(d.target(0, Type.PRED), source, source, condition));
  }

  private static Instruction compare(
      Type type, boolean flushes, int outcomes, int element, int target, int left, int right) {
    if (!type.isFloat()) {
      return compareIntegers(type, outcomes, target, left, right);
    }
    FloatForm form = new FloatForm(FloatForm.formatOf(type), flushes, FloatForm.Clamp.NONE);
    int shift = element * type.elementBits();
    return Lanewise.test(
        target,
        left,
        right,
        (x, y) -> {
          double a = form.read(x >>> shift);
          double b = form.read(y >>> shift);
          return (outcomes & (a < b ? LESS : a == b ? EQUAL : a > b ? GREATER : UNORDERED)) != 0;
        });
  }

  /**
   * Has its own loop: the JIT stops inlining the condition of {@link Lanewise#test} once it has
   * seen three kinds, and a kernel full of comparisons then takes over twice as long.
   */
  private static Instruction compareIntegers(
      Type type, int outcomes, int target, int left, int right) {
    IntegerOrder order =
        new IntegerOrder(outcomes, Long.SIZE - type.bits(), type.isSigned() ? 0 : Long.MIN_VALUE);
    return new LaneStep(new LaneStep.Test(target, order, left, right)) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        int values = 0;
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          values |= order.bit(r[left + lane], r[right + lane]) << lane;
        }
        Lanes.setPredicate(r, target, lanes, values);
      }
    };
  }

  /** A comparison of integers, which are shifted to the top and biased to compare as signed. */
  private record IntegerOrder(int outcomes, int unused, long bias) implements Lanewise.Condition {
    @Override
    public boolean holds(long left, long right) {
      return bit(left, right) != 0;
    }

    /** Has no branch on the values, which differ from lane to lane in no pattern. */
    @Override
    public int bit(long left, long right) {
      long a = (left << unused) ^ bias;
      long b = (right << unused) ^ bias;
      return switch (outcomes & (LESS | EQUAL | GREATER)) {
        case LESS -> less(a, b);
        case EQUAL -> equal(a, b);
        case GREATER -> less(b, a);
        case LESS | EQUAL -> less(b, a) ^ 1;
        case LESS | GREATER -> equal(a, b) ^ 1;
        case EQUAL | GREATER -> less(a, b) ^ 1;
        default -> outcomes & LESS;
      };
    }

    private static int less(long a, long b) {
      long difference = a - b;
      return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> 63);
    }

    private static int equal(long a, long b) {
      return Long.numberOfLeadingZeros(a ^ b) >>> 6;
    }
  }

  /** What {@code setp} and {@code set} share: two operands, and perhaps a predicate to combine. */
  private static final class Comparison {
    private final Decoding d;
    private final Type type;
    private final int outcomes;
    private final boolean flushes;
    private final String connective;

    Comparison(Decoding d, Type type) {
      this.d = d;
      this.type = type;
      String name = d.oneOf(NAMES);
      outcomes =
          switch (name) {
            case "lo" -> LESS;
            case "ls" -> LESS | EQUAL;
            case "hi" -> GREATER;
            case "hs" -> GREATER | EQUAL;
            default -> Arrays.asList(NAMES).indexOf(name) + 1;
          };
      flushes = d.has("ftz");
      connective = d.either("and", "or", "xor");
    }

    boolean emit(int target, int element, boolean complement) {
      int holds = connective.isEmpty() ? target : d.slots().allocate(1);
      int wanted = complement ? ~outcomes : outcomes;
      d.emit(compare(type, flushes, wanted, element, holds, d.source(1, type), d.source(2, type)));
      return connective.isEmpty()
          || d.emit(
              Lanewise.logic(target, holds, d.source(3, Type.PRED), BitOps.connective(connective)));
    }
  }
}
