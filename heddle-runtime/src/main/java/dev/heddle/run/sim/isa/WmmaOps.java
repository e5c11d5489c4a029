package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.isa.MatrixProduct.Shape;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Type;

/** {@code wmma}. The ISA leaves its fragments' layout open, so lanes take the elements in order. */
final class WmmaOps {
  /** A lane has this many half-precision factors in every shape, some of them twice or more. */
  private static final int HALF_FACTORS = 16;

  private WmmaOps() {}

  static boolean decode(Decoding d) {
    if (!d.either("m8n8k32", "m8n8k128").isEmpty()) {
      return d.refuse();
    }
    Shape shape = Shape.take(d, "m16n16k16", "m8n32k16", "m32n8k16", "m16n16k8", "m8n8k4");
    return switch (d.oneOf("load", "store", "mma")) {
      case "load" -> transfer(d, shape, d.oneOf("a", "b", "c"));
      case "store" -> transfer(d, shape, d.oneOf("d"));
      default -> multiply(d, shape);
    };
  }

  private static boolean multiply(Decoding d, Shape shape) {
    MatrixOps.takeLayout(d);
    MatrixOps.takeLayout(d);
    Type result = d.type(16, 64);
    Type second = d.type(8, 64);
    boolean halves = !d.hasFreeType();
    Type a = halves ? Type.F16 : second;
    Type b = halves ? Type.F16 : d.type(8, 64);
    Type c = halves ? second : d.type(16, 64);
    return MatrixProduct.emit(
        d,
        shape,
        fragment(d, 0, result, shape.m() * shape.n(), false),
        fragment(d, 1, a, shape.m() * shape.k(), true),
        fragment(d, 2, b, shape.n() * shape.k(), true),
        fragment(d, 3, c, shape.m() * shape.n(), false));
  }

  private static Fragment fragment(
      Decoding d, int operand, Type type, int elements, boolean factor) {
    int perLane = factor && type == Type.F16 ? HALF_FACTORS : elements / Lanes.WARP_SIZE;
    return Fragment.take(d, operand, type, perLane, inOrder(perLane, elements));
  }

  /** Loads or stores matrix {@code a}, {@code b}, {@code c} or {@code d}. */
  private static boolean transfer(Decoding d, Shape shape, String matrix) {
    boolean loads = !matrix.equals("d");
    boolean factor = matrix.equals("a") || matrix.equals("b");
    int rows = matrix.equals("b") ? shape.n() : shape.m();
    int columns = factor ? shape.k() : shape.n();
    boolean byRows = MatrixOps.takeLayout(d) != matrix.equals("b");
    Type type = d.type(8, 64);
    Fragment fragment = fragment(d, loads ? 0 : 1, type, rows * columns, factor);
    Site site =
        MemoryOps.weak(
            d, loads ? Operation.LOAD : Operation.STORE, type.bytes(), Site.Role.ORDINARY);
    Access access = d.operands().address(loads ? 1 : 0, d.space(), site);
    int stride =
        d.operandCount() > 2 ? d.source(2, Type.U32) : d.slots().constant(byRows ? columns : rows);
    Transfer transfer = new Transfer(access, stride, byRows, rows, columns);
    if (!loads) {
      return MatrixOps.emitForWholeWarp(
          d, (warp, r, lanes) -> transfer.store(warp, r, fragment.read(r, rows * columns)));
    }
    // Since lanes take the elements in order, they take whole registers of them in order too.
    Type register = Type.ofBits(Math.max(type.bits(), Integer.SIZE));
    int perLane = fragment.slots().length;
    int words = rows * columns * type.bits() / register.bits();
    Fragment packed = new Fragment(register, fragment.slots(), inOrder(perLane, words));
    return MatrixOps.emitForWholeWarp(
        d, (warp, r, lanes) -> packed.write(r, transfer.load(warp, r, words, register.bytes())));
  }

  private static Fragment.Placement inOrder(int perLane, int elements) {
    return (lane, position) -> (lane * perLane + position) % elements;
  }

  /** Moves a matrix to or from memory. Each lane takes an equal piece of one row. */
  private record Transfer(Access access, int stride, boolean byRows, int rows, int columns) {
    /** Returns the elements, packed into so many words of some bytes. */
    long[] load(Warp warp, long[] r, int count, int wordBytes) {
      long[] words = new long[count];
      int perLane = count / Lanes.WARP_SIZE;
      int piece = rows * columns / Lanes.WARP_SIZE;
      Port port = access.begin(warp);
      for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
        long address = firstAddress(r, lane, lane * piece);
        boolean whole = byRows && (address & (wordBytes - 1)) == 0;
        long index = whole ? port.reachPlainly(address, perLane * wordBytes) : -1;
        if (index >= 0) {
          for (int i = lane * perLane; i < (lane + 1) * perLane; i++, index += wordBytes) {
            words[i] = port.load(index, wordBytes);
          }
        } else {
          gather(port, lane, address, step(r, lane), words, wordBytes);
        }
      }
      return words;
    }

    private void gather(Port port, int lane, long address, long step, long[] words, int wordBytes) {
      int perLane = words.length / Lanes.WARP_SIZE;
      int bytes = access.site().bytes();
      for (int i = lane * perLane; i < (lane + 1) * perLane; i++) {
        for (int at = 0; at < wordBytes; at += bytes, address += step) {
          words[i] |= port.load(port.reachAt(lane, address), bytes) << (8 * at);
        }
      }
    }

    void store(Warp warp, long[] r, long[] elements) {
      int piece = elements.length / Lanes.WARP_SIZE;
      Port port = access.begin(warp);
      for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
        long address = firstAddress(r, lane, lane * piece);
        long step = step(r, lane);
        for (int i = lane * piece; i < (lane + 1) * piece; i++, address += step) {
          port.store(port.reachAt(lane, address), access.site().bytes(), elements[i]);
        }
      }
    }

    private long firstAddress(long[] r, int lane, int element) {
      int row = element >>> Integer.numberOfTrailingZeros(columns);
      int column = element & (columns - 1);
      long line = (byRows ? row : column) * Type.U32.extend(r[stride + lane]);
      return access.address(r, lane) + (line + (byRows ? column : row)) * access.site().bytes();
    }

    private long step(long[] r, int lane) {
      return (byRows ? 1 : Type.U32.extend(r[stride + lane])) * access.site().bytes();
    }
  }
}
