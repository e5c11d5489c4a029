package dev.heddle.run.sim.isa;

import static dev.heddle.run.sim.isa.Lanewise.mask;

import dev.heddle.run.sim.isa.Lanewise.Ternary;
import dev.heddle.run.sim.ptx.Type;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Logic, shifts, bit fields and byte permutes. */
public final class BitOps {
  private BitOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "and", "or", "xor" -> logic(d, 2, connective(d.opcode()));
      case "not" -> logic(d, 1, (a, b) -> ~a);
      case "lop3" -> lookUp(d);
      case "shl", "shr" -> shift(d, d.type(16, 64));
      case "shf" -> funnelShift(d);
      case "cnot", "brev" -> unary(d, d.type(16, 64));
      case "popc", "clz", "bfind" -> count(d, d.type(32, 64));
      case "bfe" -> extract(d, d.type(32, 64));
      case "bfi" -> insert(d, d.type(32, 64));
      case "bmsk" -> bitMask(d);
      case "szext" -> extend(d);
      case "fns" -> IntegerOps.apply(d, d.type(32, 32), 3, BitOps::findNthSet);
      case "prmt" -> permute(d);
      default -> false;
    };
  }

  /** Returns {@code and}, {@code or} or {@code xor}. */
  public static LongBinaryOperator connective(String name) {
    return switch (name) {
      case "and" -> (a, b) -> a & b;
      case "or" -> (a, b) -> a | b;
      default -> (a, b) -> a ^ b;
    };
  }

  private static boolean logic(Decoding d, int arity, LongBinaryOperator function) {
    Type type = d.type(1, 64);
    int target = d.target(0, type);
    int a = d.source(1, type);
    int b = arity == 2 ? d.source(2, type) : a;
    return d.emit(
        type == Type.PRED
            ? Lanewise.logic(target, a, b, function)
            : Lanewise.binary(target, a, b, function));
  }

  /** Returns the bitwise function whose result for the bits a, b and c is bit {@code 4a+2b+c}. */
  public static Ternary truthTable(int table) {
    return (a, b, c) -> {
      long result = 0;
      for (int row = 0; row < 8; row++) {
        long term =
            ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
        result |= term & -((table >> row) & 1);
      }
      return result;
    };
  }

  private static boolean lookUp(Decoding d) {
    Type type = d.type(32, 32);
    String combine = d.either("and", "or");
    int[] targets = d.operands().targetPair(d.operand(0), type);
    Ternary function = truthTable((int) d.immediate(4));
    d.emit(
        Lanewise.ternary(
            targets[0], d.source(1, type), d.source(2, type), d.source(3, type), function));
    if (!combine.isEmpty()) {
      int nonzero = d.slots().allocate(1);
      d.emit(Lanewise.test(nonzero, targets[0], targets[0], (a, b) -> (int) a != 0));
      d.emit(Lanewise.logic(targets[1], nonzero, d.source(5, Type.PRED), connective(combine)));
    }
    return true;
  }

  /** A shift by the width or more leaves nothing but the fill. */
  private static boolean shift(Decoding d, Type type) {
    LongBinaryOperator function;
    if (d.opcode().equals("shl")) {
      function = (a, n) -> atMost(n, 64) < 64 ? a << n : 0;
    } else if (type.isSigned()) {
      function = (a, n) -> type.extend(a) >> atMost(n, 63);
    } else {
      function = (a, n) -> atMost(n, 64) < 64 ? type.extend(a) >>> n : 0;
    }
    return d.emit(
        Lanewise.binary(d.target(0, type), d.source(1, type), d.source(2, Type.U32), function));
  }

  private static boolean funnelShift(Decoding d) {
    boolean left = d.oneOf("l", "r").equals("l");
    boolean clamps = clamps(d);
    return IntegerOps.apply(
        d,
        d.type(32, 32),
        3,
        (low, high, amount) -> {
          int n = position(amount, clamps);
          return joined(low, high) >>> (left ? 32 - n : n);
        });
  }

  private static boolean unary(Decoding d, Type type) {
    return IntegerOps.apply(
        d,
        type,
        1,
        d.opcode().equals("brev")
            ? (a, b, c) -> Long.reverse(a) >>> (Long.SIZE - type.bits())
            : (a, b, c) -> type.extend(a) == 0 ? 1 : 0);
  }

  private static boolean count(Decoding d, Type type) {
    int unused = Long.SIZE - type.bits();
    LongUnaryOperator function =
        switch (d.opcode()) {
          case "popc" -> a -> Long.bitCount(a << unused);
          case "clz" -> a -> Long.numberOfLeadingZeros(a & mask(type.bits())) - unused;
          default -> findHighest(type, d.has("shiftamt"));
        };
    return d.emit(Lanewise.unary(d.target(0, Type.U32), d.source(1, type), function));
  }

  private static LongUnaryOperator findHighest(Type type, boolean asShift) {
    return a -> {
      long value = type.extend(a);
      int highest = 63 - Long.numberOfLeadingZeros(type.isSigned() && value < 0 ? ~value : value);
      return asShift && highest >= 0 ? type.bits() - 1 - highest : highest;
    };
  }

  private static boolean extract(Decoding d, Type type) {
    Ternary function =
        (a, start, count) -> {
          int position = fieldBound(start, type);
          int length = fieldBound(count, type);
          int inside = Math.clamp(type.bits() - position, 0, length);
          int top = Math.min(position + length, type.bits()) - 1;
          long fill = type.isSigned() && length > 0 ? -((a >>> top) & 1) : 0;
          return ((a >>> position) & mask(inside)) | (fill & ~mask(inside));
        };
    return d.emit(
        Lanewise.ternary(
            d.target(0, type),
            d.source(1, type),
            d.source(2, Type.U32),
            d.source(3, Type.U32),
            function));
  }

  private static boolean insert(Decoding d, Type type) {
    return d.emit(
        Lanewise.quaternary(
            d.target(0, type),
            d.source(1, type),
            d.source(2, type),
            d.source(3, Type.U32),
            d.source(4, Type.U32),
            (a, b, start, count) -> {
              int position = fieldBound(start, type);
              long field =
                  mask(Math.clamp(type.bits() - position, 0, fieldBound(count, type))) << position;
              return ((a << position) & field) | (b & ~field);
            }));
  }

  /** The ISA takes a field's position and length modulo 256, but ptxas does so only for 32 bits. */
  private static int fieldBound(long operand, Type type) {
    return type.bits() == Long.SIZE ? atMost(operand, Long.SIZE) : (int) operand & 0xff;
  }

  private static boolean bitMask(Decoding d) {
    boolean clamps = clamps(d);
    return IntegerOps.apply(
        d, d.type(32, 32), 2, (a, b, c) -> mask(position(b, clamps)) << position(a, clamps));
  }

  private static boolean extend(Decoding d) {
    boolean clamps = clamps(d);
    Type type = d.type(32, 32);
    return IntegerOps.apply(
        d,
        type,
        2,
        (a, b, c) -> {
          int unused = 32 - position(b, clamps);
          return type.extend(a << unused) >> unused;
        });
  }

  private static long findNthSet(long bits, long base, long offset) {
    int step = (int) offset < 0 ? -1 : 1;
    long wanted = Math.abs((long) (int) offset);
    for (int at = (int) base; at >= 0 && at < 32; at += step) {
      boolean set = ((bits >>> at) & 1) != 0;
      if (wanted == 0 || (set && --wanted == 0)) {
        return set ? at : -1;
      }
    }
    return -1;
  }

  private static boolean permute(Decoding d) {
    String mode = d.either("f4e", "b4e", "rc8", "ecl", "ecr", "rc16");
    return IntegerOps.apply(d, d.type(32, 32), 3, permutation(mode));
  }

  /** Returns {@code prmt} in one of its modes, of which the default has no name. */
  public static Ternary permutation(String mode) {
    // A mode is four selectors of the default mode, chosen by the control's two low bits.
    long selectors =
        switch (mode) {
          case "f4e" -> 0x6543_5432_4321_3210L;
          case "b4e" -> 0x0123_7012_6701_5670L;
          case "rc8" -> 0x3333_2222_1111_0000L;
          case "ecl" -> 0x3333_3222_3211_3210L;
          case "ecr" -> 0x3210_2210_1110_0000L;
          case "rc16" -> 0x3232_1010_3232_1010L;
          default -> 0;
        };
    return (a, b, c) -> {
      long control = selectors == 0 ? c : selectors >>> (16 * (c & 3));
      long result = 0;
      for (int i = 0; i < 4; i++) {
        long selector = control >>> (4 * i);
        int chosen = (byte) (joined(a, b) >>> (8 * (selector & 7)));
        result |= (((selector & 8) != 0 ? chosen >> 7 : chosen) & 0xffL) << (8 * i);
      }
      return result;
    };
  }

  static boolean clamps(Decoding d) {
    return d.oneOf("clamp", "wrap").equals("clamp");
  }

  static int position(long amount, boolean clamps) {
    return clamps ? atMost(amount, 32) : (int) amount & 31;
  }

  private static int atMost(long unsigned32, int limit) {
    return (int) Math.min(unsigned32 & mask(32), limit);
  }

  private static long joined(long low, long high) {
    return (high << 32) | (low & mask(32));
  }
}
