package dev.heddle.emit.debug;

/**
 * Writes {@code DW_OP_piece}. ptxas reads its size as more operations, and aborts if it then meets
 * a {@code DW_OP_addr} with no address. So only sizes that read as harmless operations are written.
 */
final class PieceWriter {
  /** The next size reads as an operation that swallows what follows. */
  static final int LARGEST = 15;

  private static final int LEB128_BASE = 0x80;

  private PieceWriter() {}

  /** Ends a piece of at most {@link #LARGEST} bytes. */
  static void end(Data code, long size) {
    code.u8(Operation.PIECE);
    if (size == Operation.ADDRESS) {
      code.u8(Operation.ADDRESS | LEB128_BASE).u8(0);
    } else {
      code.unsigned(size);
    }
  }

  /** Adds pieces with no location. A size that starts with 0x80 reads as one whole operation. */
  static void skip(Data code, long size) {
    long rest = size % LEB128_BASE;
    if (size > rest) {
      code.u8(Operation.PIECE).unsigned(size - rest);
    }
    for (; rest > 0; rest -= LARGEST) {
      end(code, Math.min(rest, LARGEST));
    }
  }
}
