package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.Bits;
import dev.heddle.run.sim.tensor.Chunks;

/** {@code ldmatrix} and {@code stmatrix} of bytes. In memory, each row has 16 elements. */
final class ByteMatrixOps {
  private static final int ROW = Chunks.BYTES;

  private ByteMatrixOps() {}

  static boolean load(Decoding d) {
    boolean square = d.oneOf("m16n16", "m8n16").equals("m16n16");
    int rows = takeCount(d) * (square ? 16 : 8);
    if (square) {
      d.oneOf("trans");
    }
    int bits = d.oneOf("b8", "b8x16").equals("b8") ? Byte.SIZE : takePackedBits(d);
    Fragment.Placement placement =
        square
            ? (lane, at) -> (at / 8 * 16 + lane % 4 * 4 + at % 4) * ROW + at / 4 % 2 * 8 + lane / 4
            : (lane, at) -> at / 4 * 8 * ROW + lane * 4 + at % 4;
    Fragment fragment = take(d, 0, rows, placement);
    Site site = MemoryOps.weak(d, Operation.LOAD, ROW * bits / Byte.SIZE, Site.Role.ORDINARY);
    Access access = d.operands().address(1, d.space(), site).alignedTo(ROW);
    return MatrixOps.emitForWholeWarp(
        d,
        (warp, r, lanes) -> {
          Port port = access.begin(warp);
          long[] elements = new long[rows * ROW];
          long[] chunk = new long[2];
          for (int row = 0; row < rows; row++) {
            long index = port.reach(r, row);
            for (int at = 0; at < site.bytes(); at += Integer.BYTES) {
              Bits.set(chunk, Byte.SIZE * at, Integer.SIZE, port.load(index + at, Integer.BYTES));
            }
            for (int i = 0; i < ROW; i++) {
              elements[row * ROW + i] = Bits.get(chunk, i * bits, bits);
            }
          }
          fragment.write(r, elements);
        });
  }

  static boolean store(Decoding d) {
    d.oneOf("m16n8");
    d.oneOf("trans");
    d.oneOf("b8");
    int rows = takeCount(d) * 8;
    Fragment fragment =
        take(
            d,
            1,
            rows,
            (lane, at) -> (at / 4 * 8 + lane % 4 * 2 + at % 2) * ROW + (at & 2) * 4 + lane / 4);
    Site site = MemoryOps.weak(d, Operation.STORE, ROW, Site.Role.ORDINARY);
    Access access = d.operands().address(0, d.space(), site);
    return MatrixOps.emitForWholeWarp(
        d,
        (warp, r, lanes) -> {
          Port port = access.begin(warp);
          long[] elements = fragment.read(r, rows * ROW);
          for (int row = 0; row < rows; row++) {
            long index = port.reach(r, row);
            for (int i = 0; i < ROW; i++) {
              port.store(index + i, 1, elements[row * ROW + i]);
            }
          }
        });
  }

  /** Takes the format of 16 narrow elements and their padding, and returns an element's width. */
  static int takePackedBits(Decoding d) {
    return d.oneOf("b4x16_p64", "b6x16_p32").charAt(1) - '0';
  }

  private static int takeCount(Decoding d) {
    return d.oneOf("x1", "x2", "x4").charAt(1) - '0';
  }

  private static Fragment take(Decoding d, int operand, int rows, Fragment.Placement placement) {
    if (rows > Lanes.WARP_SIZE) {
      throw d.error("a warp has addresses for only 32 rows");
    }
    return Fragment.take(d, operand, Type.B8, rows * ROW / Lanes.WARP_SIZE, placement);
  }
}
