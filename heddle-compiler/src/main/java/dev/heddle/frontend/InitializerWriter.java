package dev.heddle.frontend;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lays a constant out as the bytes and addresses of an {@link Initializer}. */
final class InitializerWriter {
  private final List<Initializer.Address> addresses = new ArrayList<>();
  private byte[] bytes = new byte[0];
  private int length;

  private InitializerWriter() {}

  static Initializer of(Constant constant) {
    var writer = new InitializerWriter();
    writer.write(constant, 0);
    if (writer.length == 0 && writer.addresses.isEmpty()) {
      return Initializer.ZERO;
    }
    return new Initializer(Arrays.copyOf(writer.bytes, writer.length), writer.addresses);
  }

  private void write(Constant constant, long offset) {
    switch (constant.kind) {
      case ZERO, UNDEF -> {}
      case SCALAR -> writeScalar(constant, offset);
      case DATA -> writeData(constant.data(), offset);
      case AGGREGATE, SPLAT -> writeElements(constant, offset);
      default -> writeRelocatable(constant, offset);
    }
  }

  private void writeElements(Constant whole, long offset) {
    Type type = whole.type;
    boolean bitPacked = type.isVector() && type.lane().bits() % 8 != 0;
    for (int i = 0; i < type.count(); i++) {
      if (bitPacked) {
        writeBits(whole.element(i), offset * 8 + (long) i * type.lane().bits());
      } else {
        write(whole.element(i), offset + type.offset(i));
      }
    }
  }

  private void writeScalar(Constant scalar, long offset) {
    if (scalar.type.bits() > 64) {
      writeBits(scalar, offset * 8);
      return;
    }
    long at = offset;
    for (long rest = scalar.bits; rest != 0; rest >>>= 8) {
      merge(at++, (int) rest & 0xFF);
    }
  }

  private void writeBits(Constant scalar, long firstBit) {
    BigInteger bits = scalar.kind == Constant.Kind.SCALAR ? scalar.wide() : evaluatedBits(scalar);
    for (int i = 0; i < scalar.type.bits(); i++) {
      if (bits.testBit(i)) {
        merge((firstBit + i) / 8, 1 << ((firstBit + i) % 8));
      }
    }
  }

  private static BigInteger evaluatedBits(Constant scalar) {
    Relocatable value = Relocatable.of(scalar);
    if (value.symbol() != null) {
      throw Unsupported.onNvptx("an address of type " + scalar.type + " in an initialiser");
    }
    return BigInteger.valueOf(value.number());
  }

  private void writeData(byte[] data, long offset) {
    int used = data.length;
    while (used > 0 && data[used - 1] == 0) {
      used--;
    }
    if (used > 0) {
      reserve(offset + used);
      System.arraycopy(data, 0, bytes, (int) offset, used);
    }
  }

  private void writeRelocatable(Constant constant, long offset) {
    if (!constant.type.isScalar() || constant.type.bits() > 64) {
      throw Unsupported.onNvptx("an expression of type " + constant.type + " in an initialiser");
    }
    Relocatable value = Relocatable.of(constant);
    Global symbol = value.symbol();
    if (symbol == null) {
      writeScalar(Constant.scalar(constant.type, value.number()), offset);
      return;
    }
    int size = (int) constant.type.storeSize();
    checkExtent(offset + size);
    addresses.add(new Initializer.Address(offset, size, symbol, value.number(), value.generic()));
  }

  private void merge(long offset, int bits) {
    reserve(offset + 1);
    bytes[(int) offset] |= (byte) bits;
  }

  private void reserve(long end) {
    if (end > bytes.length) {
      checkExtent(end);
      bytes =
          Arrays.copyOf(
              bytes, Math.clamp(bytes.length * 2L + 32, (int) end, Limits.INITIALIZED_BYTES));
    }
    length = Math.max(length, (int) end);
  }

  private static void checkExtent(long end) {
    if (end > Limits.INITIALIZED_BYTES) {
      throw new CompileError(
          "an initialiser is larger than the limit of " + Limits.INITIALIZED_BYTES + " bytes");
    }
  }
}
