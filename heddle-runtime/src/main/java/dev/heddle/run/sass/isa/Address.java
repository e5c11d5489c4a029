package dev.heddle.run.sass.isa;

import java.util.ArrayList;
import java.util.List;

/**
 * A sum in brackets: {@code [R2.X4+UR4+0x10]}, or {@code c[0x3][R2+0x8]} in a constant bank. A
 * {@code desc[UR4]} before it is a cache policy, which has no effect.
 *
 * @param bank the constant bank, or -1
 */
record Address(int bank, List<Token> registers, long offset) {
  static Address of(Token token) {
    String text = token.name();
    if (!text.endsWith("]")
        || !(token.isConstant() || text.startsWith("[") || text.startsWith("desc["))) {
      throw new Unsupported("address " + text);
    }
    int bank = token.isConstant() ? Integer.decode(text.substring(2, text.indexOf(']'))) : -1;
    List<Token> registers = new ArrayList<>();
    long offset = 0;
    for (String word :
        text.substring(text.lastIndexOf('[') + 1, text.length() - 1).split("\\+", -1)) {
      Token term = Token.of(word);
      if (term.isInteger()) {
        offset += term.integer();
      } else {
        registers.add(term);
      }
    }
    return new Address(bank, registers, offset);
  }

  /**
   * Returns the slot of the registers' sum.
   *
   * @param wide whether addresses have 64 bits, so that a register without a suffix starts a pair
   */
  int base(Decoder d, boolean wide) {
    int sum = d.steps().constant(0);
    for (Token register : registers) {
      int term = term(d, register, wide);
      if (!d.steps().isZero(term)) {
        sum = d.steps().isZero(sum) ? term : d.steps().map(sum, term, Long::sum);
      }
    }
    return sum;
  }

  private static int term(Decoder d, Token register, boolean wide) {
    Token plain = register.withoutSuffix();
    return switch (register.suffix()) {
      case "" -> wide ? d.operands().pair(plain) : d.operands().word(plain);
      case "64" -> d.operands().pair(plain);
      case "U32" -> d.steps().map(d.operands().word(plain), Steps::unsigned);
      case "X4", "X8", "X16" -> {
        int scale = Integer.parseInt(register.suffix().substring(1));
        yield d.steps().map(d.operands().word(plain), index -> index * scale);
      }
      default -> throw new Unsupported("address suffix ." + register.suffix());
    };
  }
}
