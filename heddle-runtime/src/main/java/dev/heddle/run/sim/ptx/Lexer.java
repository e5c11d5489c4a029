package dev.heddle.run.sim.ptx;

import java.nio.charset.StandardCharsets;

/** Cuts PTX into tokens, one at a time. A mark of punctuation is its own kind of token. */
final class Lexer {
  static final int END = -1;

  /** A name, with any dotted suffixes: {@code %tid.x} or {@code ld.shared::cta.u32}. */
  static final int WORD = -2;

  /** A dot and one name. */
  static final int DIRECTIVE = -3;

  static final int NUMBER = -4;
  static final int STRING = -5;

  /** An operator of two marks, such as {@code <=}. */
  static final int PAIR = -6;

  private final String file;
  private final byte[] text;
  private int next;
  private int line;
  private int start;
  private int kind;

  Lexer(String file, byte[] text, int position, int line) {
    this.file = file;
    this.text = text;
    this.next = position;
    this.line = line;
    advance();
  }

  int kind() {
    return kind;
  }

  int line() {
    return line;
  }

  int position() {
    return start;
  }

  /** Returns the token's text: a directive's without its dot, a string's without its quotes. */
  String text() {
    int from = kind == DIRECTIVE || kind == STRING ? start + 1 : start;
    int to = kind == STRING ? next - 1 : next;
    return new String(text, from, to - from, StandardCharsets.UTF_8);
  }

  /** Returns the token's value if it is a short decimal number, and otherwise -1. */
  long plainNumber() {
    if (kind != NUMBER || next - start > 18 || (text[start] == '0' && next - start > 1)) {
      return -1;
    }
    long value = 0;
    for (int i = start; i < next; i++) {
      if (!isDigit(text[i])) {
        return -1;
      }
      value = value * 10 + text[i] - '0';
    }
    return value;
  }

  /** Returns whether the token after this one is a word. */
  boolean isBeforeName() {
    return new Lexer(file, text, next, line).kind() == WORD;
  }

  boolean accept(int wanted) {
    if (kind != wanted) {
      return false;
    }
    advance();
    return true;
  }

  boolean acceptDirective(String name) {
    return kind == DIRECTIVE && text().equals(name) && accept(DIRECTIVE);
  }

  void expect(char mark) {
    if (!accept(mark)) {
      throw expected("'" + mark + "'");
    }
  }

  /** Consumes a token of the given kind, and returns its text. */
  String take(int wanted, String description) {
    if (kind != wanted) {
      throw expected(description);
    }
    String token = text();
    advance();
    return token;
  }

  /** Consumes a count, size or index. */
  int takeCount() {
    return (int) takeUpTo(Integer.MAX_VALUE, "a count");
  }

  /** Consumes a line or column of the source, which has 32 bits and no sign. */
  long takeSourcePosition() {
    return takeUpTo(0xFFFF_FFFFL, "a source position");
  }

  private long takeUpTo(long largest, String what) {
    long value = plainNumber();
    if (value < 0 || value > largest) {
      throw expected(what);
    }
    advance();
    return value;
  }

  /** Consumes tokens up to and including a mark. */
  void skipPast(char mark) {
    while (kind != mark && kind != END) {
      advance();
    }
    expect(mark);
  }

  /** Consumes the tokens that remain on a line. */
  void skipLine(int skipped) {
    while (line == skipped && kind != END) {
      advance();
    }
  }

  /** Consumes from the current opening mark to its partner, without making tokens. */
  void skipBalanced(char open, char close) {
    if (kind != open) {
      throw expected("'" + open + "'");
    }
    int opened = line;
    for (int depth = 1; depth > 0; ) {
      if (next >= text.length) {
        throw new PtxException(file, opened, "this '" + open + "' is never closed");
      }
      int c = text[next];
      if (c == '"') {
        scanString();
      } else if (c != '/' || !skipComment()) {
        next++;
        line += c == '\n' ? 1 : 0;
        depth += c == open ? 1 : c == close ? -1 : 0;
      }
    }
    advance();
  }

  PtxException error(String message) {
    return new PtxException(file, line, message);
  }

  PtxException expected(String description) {
    if (kind == END) {
      return error("expected " + description + ", but the text ends");
    }
    if (kind >= 0 && (kind < ' ' || kind > '~')) {
      return error("expected " + description + ", not byte 0x" + Integer.toHexString(kind));
    }
    String found = new String(text, start, Math.min(next - start, 40), StandardCharsets.UTF_8);
    return error("expected " + description + ", not '" + found + "'");
  }

  void advance() {
    skipBlanks();
    start = next;
    int c = at(next);
    if (next >= text.length) {
      kind = END;
    } else if (isDigit(c) || (c == '.' && isDigit(at(next + 1)))) {
      kind = NUMBER;
      scanNumber();
    } else if (isNamePart(c) || (c == '%' && isNamePart(at(next + 1)))) {
      kind = WORD;
      do {
        scanName();
      } while (at(next) == '.' && isNamePart(at(next + 1)));
    } else if (c == '.' && isNamePart(at(next + 1))) {
      kind = DIRECTIVE;
      scanName();
    } else if (c == '"') {
      kind = STRING;
      scanString();
    } else {
      int second = at(next + 1);
      boolean paired =
          second == '=' ? "<>=!".indexOf(c) >= 0 : second == c && "<>&|".indexOf(c) >= 0;
      kind = paired ? PAIR : c;
      next += paired ? 2 : 1;
    }
  }

  private void scanName() {
    next++;
    while (true) {
      if (isNamePart(at(next))) {
        next++;
      } else if (at(next) == ':' && at(next + 1) == ':') {
        next += 2;
      } else {
        return;
      }
    }
  }

  private void scanNumber() {
    boolean prefixed = at(next) == '0' && at(next + 1) > '9';
    while (isNamePart(at(next)) || at(next) == '.') {
      boolean exponent = !prefixed && (at(next) | ' ') == 'e';
      next += exponent && (at(next + 1) == '-' || at(next + 1) == '+') ? 2 : 1;
    }
  }

  private void scanString() {
    for (next++; at(next) != '"'; next += at(next) == '\\' ? 2 : 1) {
      if (next >= text.length || text[next] == '\n') {
        throw error("this string is never closed");
      }
    }
    next++;
  }

  private void skipBlanks() {
    while (next < text.length) {
      int c = text[next];
      if (c == ' ' || (c >= '\t' && c <= '\r')) {
        line += c == '\n' ? 1 : 0;
        next++;
      } else if (c != '/' || !skipComment()) {
        return;
      }
    }
  }

  private boolean skipComment() {
    if (at(next + 1) == '/') {
      while (next < text.length && text[next] != '\n') {
        next++;
      }
      return true;
    }
    if (at(next + 1) != '*') {
      return false;
    }
    int opened = line;
    for (next += 2; at(next) != '*' || at(next + 1) != '/'; next++) {
      if (next >= text.length) {
        throw new PtxException(file, opened, "this comment is never closed");
      }
      line += text[next] == '\n' ? 1 : 0;
    }
    next += 2;
    return true;
  }

  private int at(int index) {
    return index < text.length ? text[index] & 0xff : 0;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isNamePart(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$';
  }
}
