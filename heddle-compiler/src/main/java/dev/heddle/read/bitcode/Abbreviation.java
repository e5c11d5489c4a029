package dev.heddle.read.bitcode;

/** How one shape of record is encoded. */
final class Abbreviation {
  private static final int LITERAL = 0;
  private static final int FIXED = 1;
  private static final int VARIABLE = 2;
  private static final int ARRAY = 3;
  private static final int CHARACTER = 4;
  private static final int BLOB = 5;
  private static final String CHARACTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

  /** Literals take no bits in a record, so without a limit they could make much of little. */
  private static final int MOST_FIELDS = 256;

  private final int[] encodings;

  /** A literal's value, or a width. */
  private final long[] arguments;

  /** How many fields come before an array or a blob. */
  private final int scalars;

  /** Whether it starts with a code and has nothing after an array. Zig defines one that does. */
  private final boolean usable;

  /** Reads a definition. */
  Abbreviation(BitReader bits) {
    int count = Damage.index(bits.variable(5), MOST_FIELDS, "abbreviation of length");
    encodings = new int[count];
    arguments = new long[count];
    int leading = count;
    boolean inOrder = true;
    for (int i = 0; i < count; i++) {
      readField(bits, i);
      if (encodings[i] == ARRAY || encodings[i] == BLOB) {
        inOrder &= leading == count && i == count - (encodings[i] == ARRAY ? 2 : 1);
        leading = i;
      }
    }
    scalars = leading;
    usable = inOrder && leading > 0;
  }

  void read(BitReader bits, BitcodeRecord record) {
    if (!usable) {
      throw Damage.of("a record's abbreviation is malformed");
    }
    record.code = (int) field(bits, 0);
    long[] operands = record.resize(scalars - 1);
    for (int i = 1; i < scalars; i++) {
      operands[i - 1] = field(bits, i);
    }
    if (scalars == encodings.length) {
      return;
    }
    long length = bits.variable(6);
    if (encodings[scalars] == BLOB) {
      record.blobStart = bits.align();
      bits.skip(length);
      record.blobEnd = record.blobStart + (int) length;
      return;
    }
    int size = scalars - 1 + BitcodeRecord.checkedLength(length, bits);
    operands = record.resize(size);
    for (int i = scalars - 1; i < size; i++) {
      operands[i] = field(bits, scalars + 1);
    }
  }

  private long field(BitReader bits, int index) {
    int encoding = encodings[index];
    long argument = arguments[index];
    if (encoding == VARIABLE) {
      return bits.variable((int) argument);
    }
    if (encoding == FIXED) {
      return bits.fixed((int) argument);
    }
    return encoding == LITERAL ? argument : CHARACTERS.charAt((int) bits.fixed(6));
  }

  private void readField(BitReader bits, int index) {
    if (bits.fixed(1) == 1) {
      arguments[index] = bits.variable(8);
      return;
    }
    int encoding = (int) bits.fixed(3);
    boolean hasWidth = encoding == FIXED || encoding == VARIABLE;
    long width = hasWidth ? bits.variable(5) : 0;
    if (!hasWidth && encoding != ARRAY && encoding != CHARACTER && encoding != BLOB) {
      throw Damage.of("an abbreviation has an unknown encoding");
    }
    if (width < 0 || width > BitReader.WORD || (encoding == VARIABLE && width == 1)) {
      throw Damage.of("an abbreviation has a field of " + width + " bits");
    }
    encodings[index] = hasWidth && width == 0 ? LITERAL : encoding;
    arguments[index] = width;
  }
}
