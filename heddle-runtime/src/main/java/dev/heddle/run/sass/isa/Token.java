package dev.heddle.run.sass.isa;

/**
 * An operand as nvdisasm spells it, such as {@code -|R4|.H0_H0}, {@code !P1} or {@code
 * [R2.64+0x8]}.
 *
 * @param prefix {@code -}, {@code ~}, {@code !} or a space
 * @param absolute whether it stands between bars
 * @param name what is left: a register, a number, a constant {@code c[0x0][0x28]}, an address or a
 *     label
 * @param suffix what follows a register or constant after a dot, or nothing
 */
record Token(char prefix, boolean absolute, String name, String suffix) {
  static Token of(String word) {
    String text = word.replace(".reuse", "");
    if (isNumber(text) || text.startsWith("`")) {
      return new Token(' ', false, text, "");
    }
    char prefix = "-~!".indexOf(text.charAt(0)) >= 0 ? text.charAt(0) : ' ';
    String bare = text.substring(prefix == ' ' ? 0 : 1).replace("|", "");
    int dot = bare.startsWith("SR_") ? -1 : bare.indexOf('.', bare.lastIndexOf(']') + 1);
    return new Token(
        prefix,
        text.contains("|"),
        dot < 0 ? bare : bare.substring(0, dot),
        dot < 0 ? "" : bare.substring(dot + 1));
  }

  boolean isRegister() {
    return name.startsWith("R") || name.startsWith("UR");
  }

  boolean isPredicate() {
    return (name.startsWith("P") || name.startsWith("UP")) && !name.endsWith("PR");
  }

  boolean isConstant() {
    return name.startsWith("c[");
  }

  boolean isInteger() {
    return name.startsWith("0x") || name.startsWith("-0x");
  }

  /** Returns whether this is a decimal number, an infinity or a NaN. */
  boolean isReal() {
    return isNumber(name) && !isInteger();
  }

  long integer() {
    return Long.decode(name);
  }

  /** Returns the register so many after this one. The zero register is followed by itself. */
  Token plus(int registers) {
    if (registers == 0 || name.endsWith("Z")) {
      return this;
    }
    int digits = name.indexOf('R') + 1;
    int number = Integer.parseInt(name.substring(digits)) + registers;
    return new Token(prefix, absolute, name.substring(0, digits) + number, suffix);
  }

  Token withoutSign() {
    return new Token(' ', false, name, suffix);
  }

  Token withoutSuffix() {
    return new Token(prefix, absolute, name, "");
  }

  private static boolean isNumber(String text) {
    int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    return Character.isDigit(text.charAt(sign)) || text.endsWith("INF") || text.endsWith("NAN");
  }
}
