package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Operand.Name;
import dev.heddle.run.sim.ptx.Type;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An operand of a video instruction, such as {@code -%r1.h0} or {@code %r2.b3210}.
 *
 * @param selector the bytes or halves that it names, highest first; or else the empty string
 */
record VideoOperand(int slot, String selector, boolean negated) {
  private static final Pattern SELECTED = Pattern.compile("(.+)\\.([bh]\\d+)");

  /** A byte, half or word of some bits, with the sign of its type. */
  record Field(int shift, Type type) {
    long read(long bits) {
      return type.extend(bits >>> shift);
    }

    long insert(long bits, long value) {
      return bits ^ ((bits ^ (value << shift)) & (Lanewise.mask(type.bits()) << shift));
    }

    long saturate(long value) {
      return ConvertOps.saturate(value, Type.S64, type.bits(), type.isSigned());
    }
  }

  /** Takes an operand, of which the first is the result. */
  static VideoOperand take(Decoding d, int index) {
    Operand operand = d.operand(index);
    String selector = "";
    boolean negated = false;
    if (operand instanceof Name name) {
      Matcher parts = SELECTED.matcher(name.text());
      selector = parts.matches() ? parts.group(2) : "";
      negated = name.negated() && index > 0 && d.opcode().equals("vmad");
      String register = selector.isEmpty() ? name.text() : parts.group(1);
      operand = new Name(register, name.negated() && !negated, name.offset());
    }
    Operands operands = d.operands();
    int slot =
        index == 0
            ? operands.target(operand, Type.B32, false)
            : operands.source(operand, Type.B32, false);
    return new VideoOperand(slot, selector, negated);
  }

  /** Returns what a scalar instruction reads or writes. */
  Field field(Decoding d, Type type) {
    return selector.isEmpty() ? new Field(0, type) : fields(d, type, "b[0-3]|h[01]", "").getFirst();
  }

  /** Returns the fields of the selector, which must match a pattern, or else of the usual one. */
  List<Field> fields(Decoding d, Type type, String allowed, String usual) {
    String chosen = selector.isEmpty() ? usual : selector;
    if (!chosen.matches(allowed)) {
      throw d.error("." + chosen + " is not a selector of this operand");
    }
    int bits = chosen.startsWith("b") ? Byte.SIZE : Short.SIZE;
    Type part = Objects.requireNonNull(Type.named((type.isSigned() ? "s" : "u") + bits));
    return chosen.chars().skip(1).mapToObj(digit -> new Field((digit - '0') * bits, part)).toList();
  }

  /** Returns the slot of an operand that has to be taken whole. */
  int whole(Decoding d) {
    if (!selector.isEmpty()) {
      throw d.error("." + selector + " is not a selector of this operand");
    }
    return slot;
  }
}
