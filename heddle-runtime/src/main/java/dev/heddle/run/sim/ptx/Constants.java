package dev.heddle.run.sim.ptx;

import dev.heddle.run.sim.ptx.Operand.Literal;
import java.util.Locale;

/** Reads numbers, and evaluates integer expressions with C's precedence. */
final class Constants {
  private static final int MAX_DEPTH = 64;

  private Constants() {}

  static long integer(Lexer lexer) {
    return integerOf(lexer, literal(lexer));
  }

  static Literal literal(Lexer lexer) {
    return expression(lexer, 1, 0);
  }

  /** Reads what follows a name: nothing, {@code +4}, {@code +-4} or {@code -4}. */
  static long offset(Lexer lexer) {
    return lexer.kind() == '+' || lexer.kind() == '-' ? integer(lexer) : 0;
  }

  private static Literal expression(Lexer lexer, int weakest, int depth) {
    Literal left = unary(lexer, depth);
    while (precedence(lexer.kind()) >= weakest) {
      int operator = lexer.kind();
      lexer.advance();
      if (operator == '<' || operator == '>') {
        lexer.expect((char) operator);
      }
      long right = integerOf(lexer, expression(lexer, precedence(operator) + 1, depth + 1));
      if (right == 0 && (operator == '/' || operator == '%')) {
        throw lexer.error("a constant is divided by zero");
      }
      left = new Literal(apply(operator, integerOf(lexer, left), right), Type.S64);
    }
    return left;
  }

  private static int precedence(int operator) {
    return switch (operator) {
      case '|' -> 1;
      case '^' -> 2;
      case '&' -> 3;
      case '<', '>' -> 4;
      case '+', '-' -> 5;
      case '*', '/', '%' -> 6;
      default -> 0;
    };
  }

  private static long apply(int operator, long a, long b) {
    return switch (operator) {
      case '|' -> a | b;
      case '^' -> a ^ b;
      case '&' -> a & b;
      case '<' -> a << b;
      case '>' -> a >> b;
      case '+' -> a + b;
      case '-' -> a - b;
      case '*' -> a * b;
      case '/' -> a / b;
      default -> Long.remainderUnsigned(a, b);
    };
  }

  private static Literal unary(Lexer lexer, int depth) {
    if (depth > MAX_DEPTH) {
      throw lexer.error("a constant expression nests deeper than " + MAX_DEPTH);
    }
    if (lexer.accept('(')) {
      Literal inner = expression(lexer, 1, depth + 1);
      lexer.expect(')');
      return inner;
    }
    if (lexer.accept('+')) {
      return unary(lexer, depth + 1);
    }
    if (lexer.accept('-')) {
      Literal x = unary(lexer, depth + 1);
      return new Literal(
          x.type().isFloat() ? x.bits() ^ (1L << (x.type().bits() - 1)) : -x.bits(), x.type());
    }
    if (lexer.accept('~')) {
      return new Literal(~integerOf(lexer, unary(lexer, depth + 1)), Type.S64);
    }
    return number(lexer);
  }

  private static Literal number(Lexer lexer) {
    if (lexer.kind() != Lexer.NUMBER) {
      throw lexer.expected("a number");
    }
    try {
      long plain = lexer.plainNumber();
      Literal value = plain >= 0 ? new Literal(plain, Type.S64) : parse(lexer.text());
      lexer.advance();
      return value;
    } catch (NumberFormatException e) {
      throw lexer.expected("a number of at most 64 bits");
    }
  }

  private static Literal parse(String token) {
    String text = token.toLowerCase(Locale.ROOT);
    if (text.startsWith("0f") && text.length() == 10) {
      return new Literal(Long.parseUnsignedLong(text.substring(2), 16), Type.F32);
    }
    if (text.startsWith("0d") && text.length() == 18) {
      return new Literal(Long.parseUnsignedLong(text.substring(2), 16), Type.F64);
    }
    int radix = text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : 10;
    if (radix == 10 && (text.contains(".") || text.contains("e"))) {
      return new Literal(Double.doubleToRawLongBits(Double.parseDouble(text)), Type.F64);
    }
    String digits =
        text.substring(radix == 10 ? 0 : 2, text.length() - (text.endsWith("u") ? 1 : 0));
    boolean octal = radix == 10 && digits.startsWith("0");
    return new Literal(Long.parseUnsignedLong(digits, octal ? 8 : radix), Type.S64);
  }

  private static long integerOf(Lexer lexer, Literal literal) {
    if (literal.type().isFloat()) {
      throw lexer.error("expected an integer, not a floating-point number");
    }
    return literal.bits();
  }
}
