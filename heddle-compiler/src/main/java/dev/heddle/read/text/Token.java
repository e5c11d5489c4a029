package dev.heddle.read.text;

/** The kinds of token. A punctuation mark's kind is its character. */
final class Token {
  static final int END = -1;

  /** A keyword, a type, or the three dots. */
  static final int WORD = 256;

  static final int INTEGER = 257;
  static final int DECIMAL = 258;

  /** {@code 0x} and hexadecimal digits, perhaps after a letter that names the format. */
  static final int HEXADECIMAL = 259;

  static final int STRING = 260;

  /** A name, number or string before a colon. */
  static final int LABEL = 261;

  // A name or number after a sigil.
  static final int LOCAL = 262;
  static final int GLOBAL = 263;
  static final int METADATA = 264;
  static final int HASH = 265;
  static final int COMDAT = 266;
  static final int SUMMARY = 267;

  private Token() {}
}
