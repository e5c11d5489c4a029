package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.isa.Lanewise.Ternary;
import dev.heddle.run.sim.isa.VideoOperand.Field;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.ptx.Type;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The video instructions: on one field of each register, or on two halves or four bytes at once.
 */
final class VideoOps {
  /** A scalar operation saturates a value of 34 bits. */
  private static final int SPARE_BITS = Long.SIZE - 34;

  private interface Departure {
    boolean holds(long a, long b, long c);
  }

  private final Decoding d;
  private final Type resultType;
  private final Type aType;
  private final Type bType;
  private final VideoOperand result;
  private final VideoOperand a;
  private final VideoOperand b;
  private final boolean saturates;
  private final boolean isSet;
  private final boolean isShift;

  /** Whether ptxas cuts the value to a signed word before a second min or max. */
  private final boolean extendsSign;

  private VideoOps(Decoding d) {
    this.d = d;
    isSet = d.opcode().startsWith("vset");
    isShift = d.opcode().startsWith("vsh");
    resultType = isSet ? Type.U32 : d.type(32, 32);
    aType = d.type(32, 32);
    bType = d.type(32, 32);
    result = VideoOperand.take(d, 0);
    a = VideoOperand.take(d, 1);
    b = VideoOperand.take(d, 2);
    saturates = d.has("sat");
    extendsSign = List.of("vadd", "vsub", "vshl").contains(d.opcode()) || (isShift && saturates);
  }

  static boolean decode(Decoding d) {
    String opcode = d.opcode();
    if (opcode.equals("vmad")) {
      return new VideoOps(d).multiplyAdd();
    }
    int parts = opcode.endsWith("4") ? 4 : opcode.endsWith("2") ? 2 : 1;
    LongBinaryOperator operation =
        operation(d, parts == 1 ? opcode : opcode.substring(0, opcode.length() - 1));
    if (operation == null) {
      return false;
    }
    VideoOps video = new VideoOps(d);
    return parts == 1 ? video.scalar(operation) : video.simd(parts, operation);
  }

  private static @Nullable LongBinaryOperator operation(Decoding d, String name) {
    return switch (name) {
      case "vadd" -> (a, b) -> a + b;
      case "vsub" -> (a, b) -> a - b;
      case "vabsdiff" -> (a, b) -> Math.abs(a - b);
      case "vavrg" -> (a, b) -> (a + b + (a + b >= 0 ? 1 : 0)) >> 1;
      case "vmin" -> Math::min;
      case "vmax" -> Math::max;
      case "vshl", "vshr" -> {
        boolean clamps = BitOps.clamps(d);
        yield name.equals("vshl")
            ? (a, b) -> a << BitOps.position(b, clamps)
            : (a, b) -> a >> BitOps.position(b, clamps);
      }
      case "vset" -> comparison(d.oneOf("eq", "ne", "lt", "le", "gt", "ge"));
      default -> null;
    };
  }

  private static LongBinaryOperator comparison(String name) {
    int ifLess = name.startsWith("l") || name.equals("ne") ? 1 : 0;
    int ifGreater = name.startsWith("g") || name.equals("ne") ? 1 : 0;
    int ifEqual = name.equals("eq") || name.equals("le") || name.equals("ge") ? 1 : 0;
    return (a, b) -> a < b ? ifLess : a > b ? ifGreater : ifEqual;
  }

  /** The value is combined with c, or else replaces a field of it. */
  private boolean scalar(LongBinaryOperator operation) {
    Field left = a.field(d, aType);
    Field right = b.field(d, bType);
    Field place = result.field(d, resultType);
    boolean merges = !result.selector().isEmpty();
    String second = merges ? "" : d.either("add", "min", "max");
    Ternary combine = AtomicOps.integerUpdate(second, resultType);
    boolean clamps = saturates;
    VideoOperand third = merges || !second.isEmpty() ? VideoOperand.take(d, 3) : null;
    LongBinaryOperator exact = (x, y) -> operation.applyAsLong(left.read(x), right.read(y));
    LongUnaryOperator clamp =
        value -> clamps ? place.saturate(value << SPARE_BITS >> SPARE_BITS) : value;
    if (result.selector().equals("h1")) {
      refuseWhere(third, "a merge into .h1", (x, y, c) -> true);
    }
    if (clamps) {
      refuseWhere(
          third,
          "the saturation of this value",
          (x, y, c) -> saturatesBadly(exact.applyAsLong(x, y), place));
    }
    if (second.equals("min") || second.equals("max")) {
      refuseWhere(
          third,
          "." + second + " of these values",
          (x, y, c) -> comparesBadly(clamp.applyAsLong(exact.applyAsLong(x, y)), (int) c));
    }
    return emit(
        third,
        (x, y, c) -> {
          long value = clamp.applyAsLong(exact.applyAsLong(x, y));
          return merges ? place.insert(c, value) : combine.apply(c, value, 0);
        });
  }

  /** ptxas misses an unsigned word's overflow, and clamps a byte or half only in part. */
  private boolean saturatesBadly(long value, Field place) {
    if (result.selector().isEmpty()) {
      return !isShift && !resultType.isSigned() && value > Lanewise.mask(Integer.SIZE);
    }
    return value < 0 || (isShift ? value != place.saturate(value) : value > Integer.MAX_VALUE);
  }

  /** Returns whether ptxas may give the wrong sign to a side of a second min or max. */
  private boolean comparesBadly(long value, int c) {
    boolean signInDoubt =
        isSet ? aType.isSigned() : extendsSign && !resultType.isSigned() && (int) value < 0;
    return value != resultType.extend(value) || (signInDoubt && c < 0);
  }

  /** Each factor may be any part of a or of b. The masked values are added to c, or put into it. */
  private boolean simd(int parts, LongBinaryOperator operation) {
    boolean bytes = parts == 4;
    String any = bytes ? "b[0-7]{4}" : "h[0-3]{2}";
    String low = bytes ? "b3210" : "h10";
    List<Field> left = a.fields(d, aType, any, low).reversed();
    List<Field> right = b.fields(d, bType, any, bytes ? "b7654" : "h32").reversed();
    List<Field> places = result.fields(d, resultType, bytes ? "b3?2?1?0?" : "h1?0?", low);
    boolean adds = d.has("add");
    boolean clamps = saturates;
    return emit(
        VideoOperand.take(d, 3),
        (x, y, c) -> {
          long both = (y << Integer.SIZE) | Type.U32.extend(x);
          long total = c;
          for (Field place : places) {
            int i = place.shift() / place.type().bits();
            long exact = operation.applyAsLong(left.get(i).read(both), right.get(i).read(both));
            long value = clamps ? place.saturate(exact) : exact;
            total = adds ? total + value : place.insert(total, value);
          }
          return total;
        });
  }

  private boolean multiplyAdd() {
    Field left = a.field(d, aType);
    Field right = b.field(d, bType);
    VideoOperand addend = VideoOperand.take(d, 3);
    long productSign = a.negated() == b.negated() ? 1 : -1;
    long addendSign = addend.negated() ? -1 : 1;
    long one = d.has("po") ? 1 : 0;
    int scale = d.has("shr7") ? 7 : d.has("shr15") ? 15 : 0;
    boolean signed = aType.isSigned() || bType.isSigned() || productSign < 0 || addendSign < 0;
    Type addendType = signed ? Type.S32 : Type.U32;
    boolean clamps = saturates;
    result.whole(d);
    if (clamps || scale != 0) {
      // ptxas takes each of the three for a signed word.
      refuseWhere(
          addend,
          "a scale or .sat with an unsigned word from 2^31",
          (x, y, c) ->
              Math.max(Math.max(left.read(x), right.read(y)), addendType.extend(c))
                  > Integer.MAX_VALUE);
    }
    return emit(
        addend,
        (x, y, c) -> {
          long product = product(productSign * left.read(x), right.read(y), clamps);
          long sum = (product + addendSign * addendType.extend(c) + one) >> scale;
          return clamps ? ConvertOps.saturate(sum, Type.S64, Integer.SIZE, signed) : sum;
        });
  }

  /** A product may have 65 bits. Of one that is going to saturate, only the sign matters. */
  private static long product(long x, long y, boolean clamps) {
    double rough = (double) x * y;
    return clamps && Math.abs(rough) > 0x1p62 ? (long) Math.copySign(0x1p62, rough) : x * y;
  }

  /** Faults on operands for which ptxas's code may not give what the ISA says. */
  private void refuseWhere(@Nullable VideoOperand c, String what, Departure departs) {
    int x = a.slot();
    int y = b.slot();
    int z = c == null ? x : c.slot();
    String cause = d.statement().mnemonic() + ": ptxas's code departs from the ISA in " + what;
    d.emit(
        Lanewise.each((warp, r, lane) -> {
          if (departs.holds(r[x + lane], r[y + lane], r[z + lane])) {
            throw new Halt(Fault.Kind.UNSUPPORTED, lane, cause);
          }
        }));
  }

  private boolean emit(@Nullable VideoOperand c, Ternary function) {
    int third = c == null ? a.slot() : c.whole(d);
    return d.emit(Lanewise.ternary(result.slot(), a.slot(), b.slot(), third, function));
  }
}
