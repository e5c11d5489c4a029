package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.isa.Lanewise.Ternary;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Type;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** Integer arithmetic, with and without carries. */
final class IntegerOps {
  private IntegerOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "add", "addc" -> sum(d, false);
      case "sub", "subc" -> sum(d, true);
      case "mul", "mul24" -> product(d, false);
      case "mad", "madc", "mad24" -> product(d, true);
      case "div", "rem" -> divide(d, d.type(16, 64), d.opcode().equals("rem"));
      case "min", "max" -> extremum(d, d.type(16, 64), d.opcode().equals("min"));
      case "neg" -> apply(d, d.type(16, 64), 1, (a, b, c) -> -a);
      case "abs" -> {
        Type type = d.type(16, 64);
        yield apply(d, type, 1, (a, b, c) -> Math.abs(type.extend(a)));
      }
      case "sad" -> {
        Type type = d.type(16, 64);
        yield apply(d, type, 3, (a, b, c) -> c + (compare(type, a, b) < 0 ? b - a : a - b));
      }
      case "dp4a" -> dotProduct(d, 4, 0);
      case "dp2a" -> dotProduct(d, 2, d.oneOf("lo", "hi").equals("hi") ? 2 : 0);
      default -> false;
    };
  }

  static Instruction add(int target, int a, int b) {
    LongBinaryOperator sum = Long::sum;
    return new LaneStep(new LaneStep.Apply(target, sum, List.of(a, b))) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = sum.applyAsLong(r[a + lane], r[b + lane]);
        }
      }
    };
  }

  /** Orders two values of a type. */
  static int compare(Type type, long a, long b) {
    return type.isSigned()
        ? Long.compare(type.extend(a), type.extend(b))
        : Long.compareUnsigned(type.extend(a), type.extend(b));
  }

  /** Emits a function of up to three operands that have the result's type. */
  static boolean apply(Decoding d, Type type, int arity, Ternary function) {
    int a = d.source(1, type);
    int b = arity > 1 ? d.source(2, type) : a;
    int c = arity > 2 ? d.source(3, type) : a;
    return d.emit(Lanewise.ternary(d.target(0, type), a, b, c, Lanewise.packed(type, function)));
  }

  private static boolean sum(Decoding d, boolean subtracts) {
    Type type = d.type(16, 64);
    boolean carriesOut = d.has("cc");
    if (carriesOut || d.opcode().endsWith("c")) {
      return carryChain(d, type, d.source(1, type), d.source(2, type), subtracts, carriesOut);
    }
    if (d.has("sat")) {
      long sign = subtracts ? -1 : 1;
      return apply(d, type, 2, (a, b, c) -> saturate((int) a + sign * (int) b));
    }
    if (subtracts || type.elements() > 1) {
      return apply(d, type, 2, subtracts ? (a, b, c) -> a - b : (a, b, c) -> a + b);
    }
    return d.emit(add(d.target(0, type), d.source(1, type), d.source(2, type)));
  }

  /**
   * Adds or subtracts, with the carry flag going in, out or both. A GPU subtracts by adding the
   * complement and one, so after a subtraction the flag says that there was no borrow.
   */
  private static boolean carryChain(
      Decoding d, Type type, int left, int right, boolean subtracts, boolean carriesOut) {
    int target = d.target(0, type);
    boolean carriesIn = d.opcode().endsWith("c");
    int sign = type.bits() - 1;
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          long a = r[left + lane];
          long b = subtracts ? ~r[right + lane] : r[right + lane];
          boolean carry = carriesIn ? Lanes.has(warp.interpreter().carries(), lane) : subtracts;
          long result = a + b + (carry ? 1 : 0);
          long out = (a & b) | ((a | b) & ~result);
          r[target + lane] = result;
          if (carriesOut) {
            warp.interpreter().setCarries(1 << lane, -(int) ((out >>> sign) & 1));
          }
        }));
  }

  private static boolean product(Decoding d, boolean adds) {
    String part = d.oneOf("lo", "hi", "wide");
    Type type = d.type(16, part.equals("wide") ? 32 : 64);
    Type result = part.equals("wide") ? Type.ofBits(2 * type.bits()) : type;
    Ternary multiply = d.opcode().endsWith("24") ? multiply24(type, part) : multiply(type, part);
    int a = d.source(1, type);
    int b = d.source(2, type);
    int zero = d.slots().constant(0);
    int c = adds ? d.source(3, result) : zero;
    boolean carriesOut = adds && d.has("cc");
    if (carriesOut || d.opcode().equals("madc")) {
      int product = d.slots().allocate(1);
      d.emit(Lanewise.ternary(product, a, b, zero, multiply));
      return carryChain(d, result, product, c, false, carriesOut);
    }
    Ternary function =
        adds && d.has("sat")
            ? (x, y, z) -> saturate((long) (int) multiply.apply(x, y, 0) + (int) z)
            : multiply;
    return d.emit(Lanewise.ternary(d.target(0, result), a, b, c, function));
  }

  private static Ternary multiply(Type type, String part) {
    int bits = type.bits();
    if (part.equals("lo")) {
      return (a, b, c) -> a * b + c;
    }
    if (bits < Long.SIZE) {
      int shift = part.equals("hi") ? bits : 0;
      return (a, b, c) -> ((type.extend(a) * type.extend(b)) >> shift) + c;
    }
    return type.isSigned()
        ? (a, b, c) -> Math.multiplyHigh(a, b) + c
        : (a, b, c) -> Math.unsignedMultiplyHigh(a, b) + c;
  }

  private static Ternary multiply24(Type type, String part) {
    int shift = part.equals("hi") ? 16 : 0;
    return (a, b, c) -> (((type.extend(a << 8) >> 8) * (type.extend(b << 8) >> 8)) >> shift) + c;
  }

  /** PTX leaves a division by zero to the machine, which gives all ones. */
  private static boolean divide(Decoding d, Type type, boolean remainder) {
    return apply(
        d,
        type,
        2,
        (x, y, _) -> {
          long a = type.extend(x);
          long b = type.extend(y);
          if (b == 0) {
            return -1;
          }
          long quotient = type.isSigned() ? a / b : Long.divideUnsigned(a, b);
          return remainder ? a - quotient * b : quotient;
        });
  }

  private static boolean extremum(Decoding d, Type type, boolean least) {
    boolean relu = d.has("relu");
    return apply(
        d,
        type,
        2,
        (a, b, c) -> {
          long chosen = (compare(type, a, b) < 0) == least ? a : b;
          return relu ? Math.max(type.extend(chosen), 0) : chosen;
        });
  }

  /** Multiplies so many equal parts of one operand with bytes of another, and adds a third. */
  private static boolean dotProduct(Decoding d, int parts, int firstByte) {
    boolean signed = d.type(32, 32).isSigned();
    Type left = parts == 4 ? (signed ? Type.S8 : Type.U8) : (signed ? Type.S16 : Type.U16);
    Type right = d.type(32, 32).isSigned() ? Type.S8 : Type.U8;
    return apply(
        d,
        Type.B32,
        3,
        (a, b, c) -> {
          long sum = c;
          for (int i = 0; i < parts; i++) {
            sum += left.extend(a >> (i * left.bits())) * right.extend(b >> (8 * (firstByte + i)));
          }
          return sum;
        });
  }

  private static long saturate(long value) {
    return Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }
}
