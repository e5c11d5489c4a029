package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.ptx.Type;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The video instructions, on whole registers or on each half or byte, without selectors. */
final class VideoOps {
  private VideoOps() {}

  static boolean decode(Decoding d) {
    String opcode = d.opcode();
    int parts = opcode.endsWith("4") ? 4 : opcode.endsWith("2") ? 2 : 1;
    LongBinaryOperator operation =
        operation(d, parts == 1 ? opcode : opcode.substring(0, opcode.length() - 1));
    // For min and max, the ISA and ptxas differ on the sign of a scalar vset.
    if (operation == null || opcode.equals("vset")) {
      return false;
    }
    for (String name : RegisterUses.names(d.statement().operands())) {
      if (name.contains(".")) {
        return d.refuse();
      }
    }
    return emit(d, parts, operation);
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

  private static boolean emit(Decoding d, int parts, LongBinaryOperator operation) {
    int bits = Integer.SIZE / parts;
    Type result = d.opcode().startsWith("vset") ? Type.U32 : d.type(32, 32);
    Type left = partOf(d.type(32, 32), bits);
    Type right = partOf(d.type(32, 32), bits);
    boolean saturates = d.has("sat");
    String second = d.either("add", "min", "max");
    Lanewise.Ternary combine = AtomicOps.integerUpdate(second, result);
    return IntegerOps.apply(
        d,
        Type.B32,
        d.operandCount() > 3 ? 3 : 2,
        (a, b, c) -> {
          long total = second.isEmpty() ? 0 : c;
          for (int at = 0; at < Integer.SIZE; at += bits) {
            long part = operation.applyAsLong(left.extend(a >> at), right.extend(b >> at));
            part = saturates ? ConvertOps.saturate(part, Type.S64, bits, result.isSigned()) : part;
            total =
                second.isEmpty()
                    ? total | ((part & Lanewise.mask(bits)) << at)
                    : combine.apply(total, part, 0);
          }
          return total;
        });
  }

  private static Type partOf(Type whole, int bits) {
    return Objects.requireNonNull(Type.named((whole.isSigned() ? "s" : "u") + bits));
  }
}
