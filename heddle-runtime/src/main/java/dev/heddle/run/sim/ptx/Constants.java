package dev.heddle.run.sim.ptx;

import dev.heddle.run.sim.ptx.Operand.Literal;
import java.util.Locale;

/**
 * Reads numbers, and evaluates expressions with C's precedence. As in the ISA, a value is a signed
 * or unsigned integer of 64 bits, or a floating-point number.
 */
final class Constants {
  private static final int MAX_DEPTH = 64;
  private static final String WARP_SIZE = "WARP_SZ";

  private Constants() {}

  /** Returns whether a symbol comes next, and not a constant. */
  static boolean atSymbol(Lexer lexer) {
    return lexer.kind() == Lexer.WORD && !lexer.text().equals(WARP_SIZE);
  }

  static long integer(Lexer lexer) {
    return integerOf(lexer, literal(lexer));
  }

  static Literal literal(Lexer lexer) {
    return conditional(lexer, 0);
  }

  /** Reads what follows a name: nothing, {@code +4}, {@code +-4} or {@code -4}. */
  static long offset(Lexer lexer) {
    return lexer.kind() == '+' || lexer.kind() == '-' ? integer(lexer) : 0;
  }

  private static Literal conditional(Lexer lexer, int depth) {
    Literal condition = expression(lexer, 1, depth);
    if (!lexer.accept('?')) {
      return condition;
    }
    Literal ifTrue = conditional(lexer, depth + 1);
    lexer.expect(':');
    Literal ifFalse = conditional(lexer, depth + 1);
    Type type = commonType(lexer, ifTrue, ifFalse);
    return new Literal((integerOf(lexer, condition) != 0 ? ifTrue : ifFalse).as(type), type);
  }

  private static Literal expression(Lexer lexer, int weakest, int depth) {
    Literal left = unary(lexer, depth);
    for (int strength = precedence(lexer); strength >= weakest; strength = precedence(lexer)) {
      String operator = lexer.take(lexer.kind(), "an operator");
      Literal right = expression(lexer, strength + 1, depth + 1);
      left =
          commonType(lexer, left, right).isFloat()
              ? onReals(lexer, operator, realOf(left), realOf(right))
              : onIntegers(lexer, operator, left, right);
    }
    return left;
  }

  /** Returns how strongly the next token binds, which is 0 if it is no binary operator. */
  private static int precedence(Lexer lexer) {
    return switch (lexer.kind()) {
      case '|' -> 3;
      case '^' -> 4;
      case '&' -> 5;
      case '<', '>' -> 7;
      case '+', '-' -> 9;
      case '*', '/', '%' -> 10;
      case Lexer.PAIR ->
          switch (lexer.text()) {
            case "||" -> 1;
            case "&&" -> 2;
            case "==", "!=" -> 6;
            case "<=", ">=" -> 7;
            default -> 8;
          };
      default -> 0;
    };
  }

  private static Type commonType(Lexer lexer, Literal a, Literal b) {
    if (a.type().isFloat() != b.type().isFloat()) {
      throw lexer.error("a constant expression mixes integers and floating-point numbers");
    }
    return a.type().isFloat() ? Type.F64 : a.type() == Type.U64 ? Type.U64 : b.type();
  }

  private static Literal onIntegers(Lexer lexer, String operator, Literal left, Literal right) {
    long a = left.bits();
    long b = right.bits();
    if (b == 0 && (operator.equals("/") || operator.equals("%"))) {
      throw lexer.error("a constant is divided by zero");
    }
    Type type = commonType(lexer, left, right);
    int order = type.isSigned() ? Long.compare(a, b) : Long.compareUnsigned(a, b);
    return switch (operator) {
      case "|" -> new Literal(a | b, type);
      case "^" -> new Literal(a ^ b, type);
      case "&" -> new Literal(a & b, type);
      case "+" -> new Literal(a + b, type);
      case "-" -> new Literal(a - b, type);
      case "*" -> new Literal(a * b, type);
      case "/" -> new Literal(type.isSigned() ? a / b : Long.divideUnsigned(a, b), type);
      case "%" -> new Literal(Long.remainderUnsigned(a, b), Type.U64);
      case "<<" -> new Literal(a << b, left.type());
      case ">>" -> new Literal(left.type().isSigned() ? a >> b : a >>> b, left.type());
      case "&&" -> truth(a != 0 && b != 0);
      case "||" -> truth(a != 0 || b != 0);
      default -> onReals(lexer, operator, order, 0);
    };
  }

  private static Literal onReals(Lexer lexer, String operator, double a, double b) {
    return switch (operator) {
      case "+" -> real(a + b);
      case "-" -> real(a - b);
      case "*" -> real(a * b);
      case "/" -> real(a / b);
      case "<" -> truth(a < b);
      case "<=" -> truth(a <= b);
      case ">" -> truth(a > b);
      case ">=" -> truth(a >= b);
      case "==" -> truth(a == b);
      case "!=" -> truth(a != b);
      default -> throw lexer.error(operator + " takes integers, not floating-point numbers");
    };
  }

  private static Literal unary(Lexer lexer, int depth) {
    if (depth > MAX_DEPTH) {
      throw lexer.error("a constant expression nests deeper than " + MAX_DEPTH);
    }
    if (lexer.accept('(')) {
      return parenthesized(lexer, depth + 1);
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
      return new Literal(~integerOf(lexer, unary(lexer, depth + 1)), Type.U64);
    }
    if (lexer.accept('!')) {
      return truth(integerOf(lexer, unary(lexer, depth + 1)) == 0);
    }
    if (lexer.kind() == Lexer.WORD && !atSymbol(lexer)) {
      lexer.advance();
      return new Literal(32, Type.S64);
    }
    return number(lexer);
  }

  /** Reads a cast with its operand, or an expression, from after the opening parenthesis. */
  private static Literal parenthesized(Lexer lexer, int depth) {
    boolean signed = lexer.acceptDirective("s64");
    if (signed || lexer.acceptDirective("u64")) {
      lexer.expect(')');
      return new Literal(integerOf(lexer, unary(lexer, depth)), signed ? Type.S64 : Type.U64);
    }
    Literal inner = conditional(lexer, depth);
    lexer.expect(')');
    return inner;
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
      return real(Double.parseDouble(text));
    }
    String digits =
        text.substring(radix == 10 ? 0 : 2, text.length() - (text.endsWith("u") ? 1 : 0));
    boolean octal = radix == 10 && digits.startsWith("0");
    long value = Long.parseUnsignedLong(digits, octal ? 8 : radix);
    return new Literal(value, value < 0 || text.endsWith("u") ? Type.U64 : Type.S64);
  }

  private static Literal truth(boolean holds) {
    return new Literal(holds ? 1 : 0, Type.S64);
  }

  private static Literal real(double value) {
    return new Literal(Double.doubleToRawLongBits(value), Type.F64);
  }

  private static double realOf(Literal literal) {
    return Double.longBitsToDouble(literal.as(Type.F64));
  }

  private static long integerOf(Lexer lexer, Literal literal) {
    if (literal.type().isFloat()) {
      throw lexer.error("expected an integer, not a floating-point number");
    }
    return literal.bits();
  }
}
