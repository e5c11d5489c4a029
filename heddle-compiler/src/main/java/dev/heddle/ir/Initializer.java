package dev.heddle.ir;

import java.util.List;

/** The first contents of a variable, as bytes and the addresses that stand among them. */
public final class Initializer {
  /**
   * An address within an initialiser.
   *
   * @param offset where it stands; the bytes there are zero
   * @param size how many bytes it takes
   * @param generic whether it is the generic address, or the one in the target's own space
   */
  public record Address(long offset, int size, Global target, long addend, boolean generic) {}

  private static final byte[] NO_BYTES = {};

  /** All zeros, which also stands for undef. */
  public static final Initializer ZERO = new Initializer(NO_BYTES, List.of());

  private final byte[] bytes;
  private final List<Address> addresses;

  /** Keeps the array. Bytes past its end are zero. Addresses are sorted by offset. */
  public Initializer(byte[] bytes, List<Address> addresses) {
    // A module may have 100,000 variables that hold one address each.
    this.bytes = bytes.length == 0 ? NO_BYTES : bytes;
    this.addresses = List.copyOf(addresses);
  }

  /** How many bytes are stored; all later ones are zero. */
  public int length() {
    return bytes.length;
  }

  /** Up to eight bytes, as a little-endian number. */
  public long read(long offset, int size) {
    long value = 0;
    for (int i = 0; i < size && offset + i < bytes.length; i++) {
      value |= (bytes[(int) offset + i] & 0xFFL) << (8 * i);
    }
    return value;
  }

  public List<Address> addresses() {
    return addresses;
  }

  /** The same bytes with other addresses. */
  public Initializer withAddresses(List<Address> changed) {
    return new Initializer(bytes, changed);
  }

  public boolean isZero() {
    for (byte b : bytes) {
      if (b != 0) {
        return false;
      }
    }
    return addresses.isEmpty();
  }
}
