package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Collective;
import dev.heddle.run.sim.machine.Gathering;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Type;

/** Matrix instructions, and those of them that only move 8 by 8 matrices of 16-bit elements. */
public final class MatrixOps {
  private static final int SIDE = 8;
  private static final int ELEMENT_BYTES = 2;

  private MatrixOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "ldmatrix" -> d.has("m8n8") ? transfer(d, Operation.LOAD) : ByteMatrixOps.load(d);
      case "stmatrix" -> d.has("m8n8") ? transfer(d, Operation.STORE) : ByteMatrixOps.store(d);
      case "movmatrix" -> transpose(d);
      case "mma" -> NarrowMma.decode(d) || MmaOps.decode(d);
      case "wmma" -> WmmaOps.decode(d);
      default -> false;
    };
  }

  /** Takes the next {@code .row} or {@code .col}, and returns whether it is the former. */
  static boolean takeLayout(Decoding d) {
    return d.oneOf("row", "col").equals("row");
  }

  /** Emits work that needs all 32 lanes at this very instruction. */
  static boolean emitForWholeWarp(Decoding d, Lanewise.WarpAction action) {
    d.oneOf("sync");
    d.has("aligned");
    String name = d.statement().mnemonic();
    return d.emit(
        new Collective(name, Collective.WHOLE_WARP, true) {
          @Override
          protected void perform(Warp warp, Gathering gathering, int lanes) {
            long[] registers = lanes == Lanes.ALL ? gathering.commonRegisters() : null;
            if (registers == null) {
              String cause = name + " needs all 32 lanes of the warp together";
              throw new Halt(Fault.Kind.DIVERGENCE, Lanes.first(lanes), cause);
            }
            action.perform(warp, registers, lanes);
          }
        });
  }

  private static boolean transfer(Decoding d, Operation operation) {
    boolean loads = operation == Operation.LOAD;
    int count = d.oneOf("x1", "x2", "x4").charAt(1) - '0';
    Fragment fragment = tiles(d, loads ? 0 : 1, d.type(16, 16), count, d.has("trans"));
    Site site = MemoryOps.weak(d, operation, SIDE * ELEMENT_BYTES, Role.ORDINARY);
    Access access = d.operands().address(loads ? 1 : 0, d.space(), site);
    return emitForWholeWarp(d, transfer(fragment, access));
  }

  /**
   * Returns what loads or stores one matrix for each register of a fragment. Lane n gives the
   * address of row n, counted through all the matrices.
   */
  public static Lanewise.WarpAction transfer(Fragment fragment, Access access) {
    boolean loads = !access.site().writes();
    int rows = fragment.slots().length * SIDE;
    return (warp, r, lanes) -> {
      long[] elements = loads ? new long[rows * SIDE] : fragment.read(r, rows * SIDE);
      Port port = access.begin(warp);
      for (int row = 0; row < rows; row++) {
        long index = port.reach(r, row);
        for (int i = row * SIDE; i < (row + 1) * SIDE; i++, index += ELEMENT_BYTES) {
          if (loads) {
            elements[i] = port.load(index, ELEMENT_BYTES);
          } else {
            port.store(index, ELEMENT_BYTES, elements[i]);
          }
        }
      }
      if (loads) {
        fragment.write(r, elements);
      }
    };
  }

  private static boolean transpose(Decoding d) {
    d.oneOf("m8n8");
    d.oneOf("trans");
    Type type = d.type(16, 16);
    Fragment target = tiles(d, 0, type, 1, true);
    Fragment source = tiles(d, 1, type, 1, false);
    return emitForWholeWarp(d, (warp, r, lanes) -> target.write(r, source.read(r, SIDE * SIDE)));
  }

  private static Fragment tiles(Decoding d, int operand, Type type, int count, boolean transposed) {
    return Fragment.take(d, operand, type, 2 * count, tiles(transposed));
  }

  /** Four lanes in a row hold a row of each matrix, or a column if it is transposed. */
  public static Fragment.Placement tiles(boolean transposed) {
    return (lane, position) -> {
      int line = lane / 4;
      int along = lane % 4 * 2 + position % 2;
      return position / 2 * SIDE * SIDE + (transposed ? along * SIDE + line : line * SIDE + along);
    };
  }

  /** Returns an operand that has to be the same in all 32 lanes. */
  static long uniform(long[] r, int slot, Type type, String what) {
    for (int lane = 1; lane < Lanes.WARP_SIZE; lane++) {
      if (type.extend(r[slot + lane] ^ r[slot]) != 0) {
        throw new Halt(Fault.Kind.DIVERGENCE, lane, "the lanes of the warp differ in " + what);
      }
    }
    return type.extend(r[slot]);
  }
}
