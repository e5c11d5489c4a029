package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Collective;
import dev.heddle.run.sim.machine.Gathering;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Type;
import java.util.Arrays;

/**
 * Instructions that move 8 by 8 matrices of 16-bit elements. In a fragment, four lanes in a row
 * hold one row of a matrix, two elements each.
 */
final class MatrixOps {
  private static final int ROWS = 8;
  private static final int ROW_BYTES = 16;

  private MatrixOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "ldmatrix" -> d.has("m8n8") ? transfer(d, Operation.LOAD) : d.refuse();
      case "stmatrix" -> d.has("m8n8") ? transfer(d, Operation.STORE) : d.refuse();
      case "movmatrix" -> transpose(d);
      case "mma" -> MatrixProduct.decode(d);
      default -> false;
    };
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
    boolean transposed = d.has("trans");
    d.type(16, 16);
    int[] fragments = d.operands().vector(d.operand(loads ? 0 : 1), count, Type.B32, loads);
    Site site = MemoryOps.weak(d, operation, ROW_BYTES, Role.ORDINARY);
    Access access = d.operands().address(loads ? 1 : 0, d.space(), site);
    return emitForWholeWarp(
        d,
        (warp, r, lanes) -> {
          // Lane n gives the address of row n. The rows are all found before a register changes.
          Region[] regions = new Region[count * ROWS];
          long[] starts = new long[regions.length];
          access.begin(warp);
          for (int lane = 0; lane < regions.length; lane++) {
            starts[lane] = access.reach(warp, r, lane);
            regions[lane] = access.region();
          }
          for (int i = 0; i < regions.length * ROWS; i++) {
            int line = i / ROWS;
            int at = transposed ? position(i % ROWS, line % ROWS) : position(line % ROWS, i % ROWS);
            long index = starts[line] + 2L * (i % ROWS);
            if (loads) {
              setElement(r, fragments[line / ROWS], at, regions[line].load(index));
            } else {
              regions[line].store(index, 2, element(r, fragments[line / ROWS], at));
            }
          }
        });
  }

  private static boolean transpose(Decoding d) {
    d.oneOf("m8n8");
    d.oneOf("trans");
    d.type(16, 16);
    int target = d.target(0, Type.B32);
    int source = d.source(1, Type.B32);
    return emitForWholeWarp(
        d,
        (warp, r, lanes) -> {
          long[] before = Arrays.copyOfRange(r, source, source + Lanes.WARP_SIZE);
          for (int at = 0; at < ROWS * ROWS; at++) {
            setElement(r, target, at, element(before, 0, position(at % ROWS, at / ROWS)));
          }
        });
  }

  private static int position(int row, int column) {
    return row * ROWS + column;
  }

  private static long element(long[] r, int slot, int position) {
    return (r[slot + position / 2] >>> (16 * (position % 2))) & 0xffff;
  }

  private static void setElement(long[] r, int slot, int position, long value) {
    r[slot + position / 2] ^=
        (element(r, slot, position) ^ (value & 0xffff)) << (16 * (position % 2));
  }
}
