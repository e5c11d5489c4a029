package dev.heddle.run.sim.ptx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction's operand as it is written, with its names not yet looked up. */
public sealed interface Operand {
  /**
   * A register, variable, function, label or the sink {@code _}; perhaps {@code !p}, {@code -r} or
   * {@code x+4}.
   */
  record Name(String text, boolean negated, long offset) implements Operand {
    /** Returns whether this is {@code _}, which stands for a value that is not wanted. */
    public boolean isSink() {
      return text.equals("_");
    }
  }

  /** A number: an integer, or the bits of an {@code F32} or {@code F64}. */
  record Literal(long bits, Type type) implements Operand {
    /** Returns the bits that this stands for where a value of another type is wanted. */
    public long as(Type wanted) {
      if (type == Type.F64 && wanted == Type.F32) {
        return Float.floatToRawIntBits((float) Double.longBitsToDouble(bits));
      }
      if (type == Type.F32 && wanted == Type.F64) {
        return Double.doubleToRawLongBits(Float.intBitsToFloat((int) bits));
      }
      return bits;
    }
  }

  /**
   * {@code [base+offset]}, where the base may be left out.
   *
   * @param rest what follows a comma in the brackets: a texture's or a tensor's coordinates
   */
  record Address(@Nullable String base, long offset, List<Operand> rest) implements Operand {}

  /** Operands in braces. */
  record Vector(List<Operand> elements) implements Operand {}

  /** A call's results or arguments, in parentheses. */
  record Group(List<Operand> elements) implements Operand {}

  /** Two destinations, written {@code d|p}. */
  record Pair(Operand first, Operand second) implements Operand {}
}
