package dev.heddle.run.sim.ptx;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A variable's first contents: bytes, and places where addresses go. What is not given is zero. */
public final class Initializer {
  /**
   * Some bytes of an address.
   *
   * @param shift how many low bits of the address are left out, for {@code mask()}
   */
  public record Reference(
      int offset, int bytes, int shift, String symbol, long addend, boolean generic) {}

  private static final int MAX_BYTES = 1 << 30;

  private final List<Reference> references = new ArrayList<>();
  private final Type type;
  private byte[] bytes = new byte[16];
  private int length;

  /**
   * Reads an initialiser.
   *
   * @param extents the size of what each level of braces holds, outermost first; 0 if unknown
   */
  Initializer(Lexer lexer, Type type, List<Long> extents) {
    this.type = type;
    readLevel(lexer, extents);
    bytes = Arrays.copyOf(bytes, length);
  }

  /** Returns the bytes, which the caller leaves unchanged. */
  public byte[] bytes() {
    return bytes;
  }

  public List<Reference> references() {
    return references;
  }

  private void readLevel(Lexer lexer, List<Long> extents) {
    if (extents.isEmpty()) {
      readValue(lexer);
      return;
    }
    long start = length;
    List<Long> inner = extents.subList(1, extents.size());
    lexer.expect('{');
    for (long index = 0; !lexer.accept('}'); index++) {
      if (index > 0) {
        lexer.expect(',');
      }
      if (!inner.isEmpty()) {
        growTo(lexer, start + index * inner.getFirst());
      }
      readLevel(lexer, inner);
    }
    if (extents.getFirst() != 0 && length - start > extents.getFirst()) {
      throw lexer.error("the initialiser has more values than the variable has room for");
    }
  }

  private void readValue(Lexer lexer) {
    int offset = length;
    growTo(lexer, (long) offset + type.bytes());
    long value = 0;
    if (Constants.atSymbol(lexer)) {
      readReference(lexer, offset, 0);
    } else {
      value = Constants.literal(lexer).as(type);
      if (lexer.accept('(')) {
        value = readMasked(lexer, offset, value);
      }
    }
    for (int i = 0; i < Math.min(type.bytes(), Long.BYTES); i++) {
      bytes[offset + i] = (byte) (value >>> (8 * i));
    }
  }

  private long readMasked(Lexer lexer, int offset, long mask) {
    int shift = Long.numberOfTrailingZeros(mask);
    if (mask >>> shift != 0xff || shift % 8 != 0) {
      throw lexer.error("a mask must select one whole byte");
    }
    long value = 0;
    if (Constants.atSymbol(lexer)) {
      readReference(lexer, offset, shift);
    } else {
      value = (Constants.integer(lexer) & mask) >>> shift;
    }
    lexer.expect(')');
    return value;
  }

  private void readReference(Lexer lexer, int offset, int shift) {
    String symbol = lexer.take(Lexer.WORD, "a name");
    boolean generic = symbol.equals("generic") && lexer.accept('(');
    long addend = 0;
    if (generic) {
      symbol = lexer.take(Lexer.WORD, "a variable");
      addend = Constants.offset(lexer);
      lexer.expect(')');
    }
    addend += Constants.offset(lexer);
    int size = Math.min(type.bytes(), Long.BYTES);
    references.add(new Reference(offset, size, shift, symbol, addend, generic));
  }

  private void growTo(Lexer lexer, long wanted) {
    if (wanted > MAX_BYTES) {
      throw lexer.error("an initialiser is longer than " + MAX_BYTES + " bytes");
    }
    length = (int) wanted;
    if (length > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(2 * wanted, MAX_BYTES));
    }
  }
}
