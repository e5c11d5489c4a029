package dev.heddle.opt;

import static dev.heddle.opt.ExactIntegers.signed;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A random block of integer and pointer arithmetic, with arguments for which it is defined. An
 * instruction gets a flag such as nsw only where the flag is true for those arguments.
 */
final class Expressions {
  private static final Type[] TYPES = {Type.I1, Type.I8, Type.I16, Type.I32, Type.I32, Type.I64};
  private static final Op[] BINARY = {
    Op.ADD, Op.ADD, Op.ADD, Op.SUB, Op.SUB, Op.MUL, Op.AND, Op.AND, Op.OR, Op.OR, Op.XOR, Op.SHL,
    Op.SHL, Op.LSHR, Op.ASHR, Op.UDIV, Op.SDIV, Op.UREM, Op.SREM, Op.SMIN, Op.SMAX, Op.UMIN,
    Op.UMAX, Op.UMULHI, Op.SMULHI
  };
  private static final Op[] UNARY = {Op.ABS, Op.CTLZ, Op.CTTZ, Op.CTPOP, Op.BITREVERSE};

  final Body body;
  private final Random random;
  private final Builder out;
  private final long[] arguments;
  private final List<Integer> values = new ArrayList<>();
  private final Map<Integer, Long> results = new HashMap<>();

  Expressions(long seed) {
    random = new Random(seed);
    Type[] parameters = {Type.I8, Type.I16, Type.I32, Type.I32, Type.I64, Type.PTR};
    body = new Body(new Function("f", Signature.of(Type.VOID, parameters)), 0);
    out = new Builder(body);
    arguments = new long[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      arguments[i] = number(parameters[i]);
      values.add(body.parameter(i));
    }
    int pointer = values.removeLast();
    for (int i = 0; i < 24; i++) {
      values.add(instruction());
      out.store(pointer, values.getLast(), 0);
      if (body.type(values.getLast()) == Type.I64) {
        out.store(pointer, out.pointerAdd(pointer, values.getLast(), 0), 0);
      }
    }
    out.returnValue(Body.NONE);
  }

  /** The values that the block, as it is now, stores. */
  List<Long> run() {
    results.clear();
    List<Long> stored = new ArrayList<>();
    for (int value = body.first(Body.ENTRY); value != Body.NONE; value = body.next(value)) {
      if (body.is(value, Op.STORE)) {
        stored.add(valueOf(body.operand(value, 1)));
      }
    }
    return stored;
  }

  private int instruction() {
    int a = pick(null);
    Type type = body.type(a);
    return switch (random.nextInt(10)) {
      case 0 -> compare(a);
      case 1 -> {
        int test = random.nextBoolean() ? compare(a) : operand(Type.I1);
        int other = body.is(test, Op.ICMP) ? body.operand(test, 1) : operand(type);
        yield out.select(test, a, body.type(other) == type ? other : operand(type));
      }
      case 2, 3 -> out.resize(a, TYPES[random.nextInt(TYPES.length)], random.nextBoolean());
      case 4 ->
          random.nextBoolean()
              ? out.unary(UNARY[random.nextInt(UNARY.length)], a)
              : out.ternary(
                  random.nextBoolean() ? Op.FSHL : Op.FSHR, a, operand(type), operand(type), 0);
      default ->
          random.nextInt(4) == 0
              ? binary(BINARY[random.nextInt(BINARY.length)], operand(type), a)
              : binary(BINARY[random.nextInt(BINARY.length)], a, operand(type));
    };
  }

  private int compare(int a) {
    List<Condition> conditions = List.of(Condition.values()).subList(16, 26);
    return out.compare(conditions.get(random.nextInt(10)), a, operand(body.type(a)));
  }

  private int binary(Op op, int a, int wanted) {
    Type type = body.type(a);
    boolean shifts = op == Op.SHL || op == Op.LSHR || op == Op.ASHR;
    int b = wanted;
    if (shifts && Long.compareUnsigned(valueOf(b), type.bits()) >= 0) {
      b =
          body.constant(
              type, random.nextInt(random.nextBoolean() ? type.bits() : Math.min(type.bits(), 3)));
    }
    boolean overflows = valueOf(b) == type.mask() && valueOf(a) == 1L << (type.bits() - 1);
    if (op.effects() != 0 && (valueOf(b) == 0 || overflows)) {
      return a;
    }
    return out.binary(
        op,
        a,
        b,
        trueFlags(op, type, valueOf(a), valueOf(b))
            & (random.nextBoolean() ? -1 : random.nextInt()));
  }

  private static int trueFlags(Op op, Type type, long a, long b) {
    int bits = type.bits();
    return switch (op) {
      case ADD, SUB, MUL, SHL -> {
        BigInteger unsigned = exact(op, unsigned(a), unsigned(b), b);
        BigInteger signed = exact(op, signed(a, bits), signed(b, bits), b);
        boolean fitsUnsigned = unsigned.signum() >= 0 && unsigned.bitLength() <= bits;
        yield (fitsUnsigned ? Flag.NUW : 0) | (signed.bitLength() < bits ? Flag.NSW : 0);
      }
      case OR -> (a & b) == 0 ? Flag.DISJOINT : 0;
      case LSHR, ASHR -> Long.numberOfTrailingZeros(a) >= b ? Flag.EXACT : 0;
      case SDIV -> ExactIntegers.evaluate(Op.SREM, bits, a, b, 0) == 0 ? Flag.EXACT : 0;
      default -> 0;
    };
  }

  private static BigInteger exact(Op op, BigInteger a, BigInteger b, long shift) {
    return switch (op) {
      case ADD -> a.add(b);
      case SUB -> a.subtract(b);
      case MUL -> a.multiply(b);
      default -> a.shiftLeft((int) shift);
    };
  }

  private static BigInteger unsigned(long bits) {
    return new BigInteger(Long.toUnsignedString(bits));
  }

  private int operand(Type type) {
    int value = random.nextBoolean() ? pick(type) : Body.NONE;
    return value != Body.NONE ? value : body.constant(type, number(type));
  }

  /** Prefers recent values, since rules match on neighbours. */
  private int pick(Type type) {
    for (int i = values.size() - 1; i >= 0; i--) {
      boolean fits = type == null || body.type(values.get(i)) == type;
      if (fits && random.nextInt(3) == 0) {
        return values.get(i);
      }
    }
    return type == null ? values.get(random.nextInt(values.size())) : Body.NONE;
  }

  private long number(Type type) {
    long edge = (1L << random.nextInt(type.bits())) + random.nextInt(3) - 1;
    long[] choices = {
      random.nextInt(4) - 1,
      random.nextInt(40),
      edge,
      -edge,
      (1L << (type.bits() - 1)) - random.nextInt(3),
      random.nextLong()
    };
    return choices[random.nextInt(choices.length)] & type.mask();
  }

  private long valueOf(int value) {
    if (!results.containsKey(value)) {
      results.put(value, compute(value) & body.type(value).mask());
    }
    return results.get(value);
  }

  private long compute(int value) {
    long[] in = new long[3];
    for (int i = 0; i < body.operandCount(value); i++) {
      in[i] = valueOf(body.operand(value, i));
    }
    int width = body.operandCount(value) == 0 ? 0 : body.type(body.operand(value, 0)).bits();
    return switch (body.op(value)) {
      case CONST -> body.immediate(value);
      case PARAM -> arguments[(int) body.immediate(value)];
      case ZEXT, TRUNC, BITCAST -> in[0];
      case SEXT -> signed(in[0], width).longValue();
      case SELECT -> in[0] != 0 ? in[1] : in[2];
      case PTR_ADD -> in[0] + in[1];
      case ICMP -> ExactIntegers.compare(body.condition(value), width, in[0], in[1]) ? 1 : 0;
      case UITOFP -> bitsOf((float) in[0]);
      case SITOFP -> bitsOf(signed(in[0], width).floatValue());
      case FMUL -> bitsOf(floatOf(in[0]) * floatOf(in[1]));
      case FNEG -> bitsOf(-floatOf(in[0]));
      case FPTOSI -> (int) floatOf(in[0]);
      case INTRINSIC -> roughReciprocal(in[0]);
      default -> ExactIntegers.evaluate(body.op(value), width, in[0], in[1], in[2]);
    };
  }

  /** The only intrinsic that these passes make. A GPU's may be one unit off, either way. */
  private long roughReciprocal(long bits) {
    return bitsOf(1 / floatOf(bits)) + Math.floorMod(Arrays.hashCode(arguments), 3) - 1;
  }

  private static long bitsOf(float number) {
    return Float.floatToRawIntBits(number);
  }

  private static float floatOf(long bits) {
    return Float.intBitsToFloat((int) bits);
  }
}
