package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.TensorMap;
import dev.heddle.run.TensorMap.DataType;
import dev.heddle.run.sim.async.Transfer;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Span;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.Bits;
import dev.heddle.run.sim.tensor.Box;
import dev.heddle.run.sim.tensor.Chunks;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** {@code cp.async.bulk.tensor} and its reductions: a box between a tensor and shared memory. */
final class TensorCopy implements BulkOps.Copy {
  private static final int SHARED_ALIGNMENT = 128;
  private static final int GATHERED_ROWS = 4;

  /** What fills a box outside its tensor on request: a NaN of every floating-point width. */
  private static final long NAN_FILL = 0x7ff7_7ff7_7ff7_7ff7L;

  private final boolean loads;
  private final int rank;
  private final boolean gathers;
  private final String reduction;
  private final Access mapAddress;
  private final int[] coordinates;

  /** The accesses of each size up to a chunk's: the end of a row, or padding, leaves bytes out. */
  private final Access[] shared = new Access[Chunks.BYTES + 1];

  private final Access[] global = new Access[Chunks.BYTES + 1];

  private TensorCopy(Decoding d, Space to) {
    loads = to != Space.GLOBAL;
    rank = d.oneOf("1d", "2d", "3d", "4d", "5d").charAt(0) - '0';
    gathers = d.either("tile", loads ? "tile::gather4" : "tile::scatter4").endsWith("4");
    reduction = !loads && d.has("reduce") ? BulkOps.takeReduction(d) : "";
    int tensor = loads ? 1 : 0;
    mapAddress = TensorMapOps.access(d, tensor, Space.GENERIC, Operation.LOAD);
    List<Operand> rest = ((Operand.Address) d.operand(tensor)).rest();
    if (rest.size() != 1 || (gathers && rank != 2)) {
      throw d.error("a tensor map is followed by its coordinates, and a gather has 2 dimensions");
    }
    coordinates =
        d.operands().vector(rest.getFirst(), gathers ? 1 + GATHERED_ROWS : rank, Type.S32, false);
    Operation write = reduction.isEmpty() ? Operation.STORE : Operation.REDUCTION;
    for (int bytes = 1; bytes <= Chunks.BYTES; bytes++) {
      Site inShared = BulkOps.site(d, loads ? write : Operation.LOAD, bytes);
      Site inGlobal = BulkOps.site(d, loads ? Operation.LOAD : write, bytes);
      shared[bytes] =
          d.operands()
              .address(1 - tensor, loads ? to : Space.SHARED, inShared)
              .alignedTo(Chunks.BYTES);
      global[bytes] = new Access(inGlobal, Space.GLOBAL).alignedTo(Integer.lowestOneBit(bytes));
    }
  }

  static boolean decode(Decoding d) {
    if (!d.withPrefix("im2col").isEmpty()) {
      return d.refuse();
    }
    Space to = d.space();
    d.oneOf(to == Space.GLOBAL ? "shared::cta" : "global");
    return BulkOps.emit(d, to, 2, new TensorCopy(d, to));
  }

  @Override
  public Transfer start(Warp warp, long[] r, int lane, LongUnaryOperator move) {
    TensorMap map = TensorMapOps.read(mapAddress, warp, r, lane);
    Box box = new Box(map);
    int[] start = Arrays.stream(coordinates).map(slot -> (int) r[slot + lane]).toArray();
    check(map, box, start, lane);
    long address = move.applyAsLong(shared[1].address(r, lane));
    if (address % SHARED_ALIGNMENT != 0) {
      String cause =
          "a tensor copy needs shared memory aligned to " + SHARED_ALIGNMENT + " bytes, not";
      throw shared[1].lookUp(warp, r, lane).fault(Fault.Kind.MISALIGNED, lane, cause);
    }
    Transfer transfer = new Transfer(delivery(map, lane), map.fillsWithNan() ? NAN_FILL : 0);
    Transfer.Conversion conversion = conversion(map.type());
    Box.Visitor visitor =
        (near, far, inside) -> {
          Span tensor = inside == 0 ? null : reach(global[inside], warp, lane, far);
          Transfer.Conversion whole = tensor == null ? Transfer.Conversion.NONE : conversion;
          whole = Chunks.isFlipped(map.swizzle(), near) ? flipping(whole) : whole;
          if (loads) {
            transfer.add(tensor, reach(shared[box.chunkBytes()], warp, lane, near), whole);
          } else if (tensor != null) {
            transfer.add(reach(shared[Chunks.BYTES], warp, lane, near), tensor, whole);
          }
        };
    for (int row = 1; row <= (gathers ? GATHERED_ROWS : 1); row++) {
      address = box.walk(gathers ? new int[] {start[0], start[row]} : start, address, visitor);
    }
    return transfer;
  }

  private static Span reach(Access access, Warp warp, int lane, long address) {
    Port port = access.begin(warp);
    return port.span(port.reachAt(lane, address));
  }

  private void check(TensorMap map, Box box, int[] start, int lane) {
    String cause = null;
    if (map.dimensions().size() != rank) {
      cause = "the tensor map has " + map.dimensions().size() + " dimensions, not " + rank;
    } else if (gathers && map.dimensions().getLast().box() != 1) {
      cause = "the box of a gather or scatter must be one row";
    } else if (!loads && Arrays.stream(start).anyMatch(coordinate -> coordinate < 0)) {
      cause = "a copy to a tensor cannot start at " + Arrays.toString(start);
    } else if (!loads && map.type() == DataType.U4_PADDED) {
      cause = "padded 4-bit elements can only be loaded";
    }
    if (cause != null) {
      throw new Halt(Fault.Kind.OTHER, lane, cause);
    }
    if (!box.canStartAt(start[0])) {
      String where = "misaligned tensor copy: a box cannot start at element " + start[0];
      throw new Halt(Fault.Kind.MISALIGNED, lane, where + " of a row of " + map.type());
    }
  }

  private Transfer.Delivery delivery(TensorMap map, int lane) {
    if (reduction.isEmpty()) {
      return Transfer.Delivery.COPY;
    }
    Type type =
        switch (map.type()) {
          case U32 -> Type.U32;
          case S32 -> Type.S32;
          case U64 -> Type.U64;
          case S64 -> Type.S64;
          case F16 -> Type.F16;
          case BF16 -> Type.BF16;
          case F32, F32_FTZ, TF32, TF32_FTZ -> Type.F32;
          case F64 -> Type.F64;
          default -> null;
        };
    boolean exists =
        type != null
            && switch (reduction) {
              case "add" -> true;
              case "min", "max" -> !type.isFloat() || type.bits() == Short.SIZE;
              case "inc", "dec" -> type == Type.U32;
              default -> !type.isFloat();
            };
    if (type == null || !exists) {
      throw new Halt(Fault.Kind.OTHER, lane, "a tensor of " + map.type() + " has no ." + reduction);
    }
    return BulkOps.reduction(reduction, type, Space.GLOBAL);
  }

  private Transfer.Conversion conversion(DataType type) {
    if (loads && (type == DataType.TF32 || type == DataType.TF32_FTZ)) {
      return TensorCopy::roundToTf32;
    }
    return !loads && type == DataType.U6_PADDED ? TensorCopy::pack : Transfer.Conversion.NONE;
  }

  private static Transfer.Conversion flipping(Transfer.Conversion first) {
    return chunk -> {
      first.apply(chunk);
      long low = chunk[0];
      chunk[0] = chunk[1];
      chunk[1] = low;
    };
  }

  private static void roundToTf32(long[] chunk) {
    for (int at = 0; at < Chunks.BITS; at += Float.SIZE) {
      long rounded = Format.TENSOR.round(Format.SINGLE.value(Bits.get(chunk, at, Float.SIZE)));
      Bits.set(chunk, at, Float.SIZE, rounded << ConvertOps.TENSOR_SHIFT);
    }
  }

  private static void pack(long[] chunk) {
    int bits = DataType.U6_PADDED.bits();
    for (int i = 0; i < Chunks.BYTES; i++) {
      Bits.set(chunk, i * bits, bits, Bits.get(chunk, i * Byte.SIZE, bits));
    }
  }
}
