package dev.heddle.read.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.diag.CompileError;
import java.util.Arrays;

/** What the parsers ask of the current token, and the errors that they give at it. */
final class Lexer extends Scanner {
  private static final int LONGEST_QUOTE = 40;

  Lexer(byte[] text, int base) {
    super(text, base);
  }

  // Looking at the token

  /** Whether the token's name is the given one, whatever its kind. */
  boolean isNamed(String word) {
    int length = nameEnd - nameStart;
    if (length != word.length()) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (name[nameStart + i] != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the token's name is the given one, where their tails are known to be equal. */
  boolean isNamedBesidesTail(byte[] word) {
    return nameEnd - nameStart == word.length
        && (word.length <= TAIL || Arrays.equals(word, 0, word.length, name, nameStart, nameEnd));
  }

  boolean is(String word) {
    return kind == Token.WORD && isNamed(word);
  }

  /** Whether the token is a byte that is no printable ASCII. */
  boolean atStrayByte() {
    return kind != Token.END && (kind < ' ' || (kind > '~' && kind < Token.WORD));
  }

  /** The name, with one char for each byte. */
  String name() {
    return new String(name, nameStart, nameEnd - nameStart, ISO_8859_1);
  }

  /** The token as it is written. */
  String spelling() {
    return new String(text, start, end - start, ISO_8859_1);
  }

  /** Whether the text from the token on repeats an earlier range of it. */
  boolean repeats(int from, int to) {
    int last = start + (to - from) - 1;
    return peek(last) == text[to - 1] && Arrays.equals(text, from, to, text, start, last + 1);
  }

  /** How many bytes there are from the token on. */
  int remaining() {
    return text.length - start;
  }

  // Consuming it

  boolean accept(int wanted) {
    if (kind != wanted) {
      return false;
    }
    next();
    return true;
  }

  boolean accept(String word) {
    if (!is(word)) {
      return false;
    }
    next();
    return true;
  }

  /** Steps over the token and the equals sign that must follow it. */
  void skipAssignee() {
    if (peek(end) == ' ' && peek(end + 1) == '=') {
      seek(end + 2);
    } else {
      next();
      expect('=');
    }
  }

  /** Steps over a comma, unless metadata follows it. */
  boolean acceptOperandComma() {
    return kind == ',' && following() != '!' && accept(',');
  }

  void expect(char punctuation) {
    require(punctuation);
    next();
  }

  /** Checks the token, and stays on it. */
  void require(char punctuation) {
    if (kind != punctuation) {
      throw expected("'" + punctuation + "'");
    }
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  String expectString() {
    if (kind != Token.STRING) {
      throw expected("a string");
    }
    String string = name();
    next();
    return string;
  }

  /** An integer that is not negative. Any that is too large for a long comes as the largest. */
  long expectCount() {
    if (kind != Token.INTEGER || text[start] == '-') {
      throw expected("a number");
    }
    long count = isLong ? Long.MAX_VALUE : number;
    next();
    return count;
  }

  /** A count in parentheses. */
  long expectArgument() {
    expect('(');
    long count = expectCount();
    expect(')');
    return count;
  }

  // Errors

  CompileError expected(String what) {
    return error("expected " + what + ", but found " + describeToken());
  }

  private String describeToken() {
    if (kind == Token.END) {
      return "the end of the file";
    }
    if (atStrayByte()) {
      String advice =
          start == 0
              ? "the file is neither LLVM assembly nor bitcode"
              : "only strings and comments may hold it";
      return "byte 0x" + Integer.toHexString(kind) + "; " + advice;
    }
    int shown = start;
    while (shown < end && shown - start < LONGEST_QUOTE && text[shown] >= ' ') {
      shown++;
    }
    return "'" + new String(text, start, shown - start, ISO_8859_1) + (shown < end ? "...'" : "'");
  }
}
