package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.async.TensorMemory;
import dev.heddle.run.sim.async.TensorMemory.Area;
import dev.heddle.run.sim.async.Warpgroups;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.ptx.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * {@code tcgen05.ld} and {@code tcgen05.st}. A store arrives at its wait. A load gives its values
 * at once, because the ISA lets a register be used before the wait, but its columns stay in use
 * until then.
 */
final class TensorMemoryAccess {
  private static final int QUARTER = Lanes.WARP_SIZE;
  private static final int MAX_REGISTERS = 128;

  private final TensorMemoryOps.Address address;
  private final int[] slots;
  private final boolean packed;
  private final int lanes;

  /** For each register of each thread, the cell's distance from the address. */
  private final int[] cells;

  /** The runs of columns that the cells fill: one, or two for {@code .16x32bx2}. */
  private final int[] runStarts;

  private final int runLength;

  private TensorMemoryAccess(Decoding d, boolean loads, int addressOperand) {
    String shape = d.oneOf("32x32b", "16x64b", "16x128b", "16x256b", "16x32bx2");
    int repeats =
        Integer.parseInt(d.oneOf("x1", "x2", "x4", "x8", "x16", "x32", "x64", "x128").substring(1));
    int count = repeats * (shape.equals("16x256b") ? 4 : shape.equals("16x128b") ? 2 : 1);
    boolean split = shape.equals("16x32bx2");
    long distance = split ? d.immediate(addressOperand + 1) : 0;
    if (count > MAX_REGISTERS || distance < 0 || distance > TensorMemory.COLUMNS) {
      throw d.error("this reaches beyond tensor memory");
    }
    address = TensorMemoryOps.Address.take(d, addressOperand);
    slots = d.operands().vector(d.operand(loads ? 0 : split ? 2 : 1), count, Type.B32, loads);
    packed = d.has(loads ? "pack::16b" : "unpack::16b");
    lanes = shape.equals("32x32b") ? QUARTER : QUARTER / 2;
    int width = packed ? 2 : 1;
    runStarts = split ? new int[] {0, (int) distance} : new int[] {0};
    runLength = count * width * Lanes.WARP_SIZE / lanes / runStarts.length;
    cells = new int[count * Lanes.WARP_SIZE];
    for (int i = 0; i < cells.length; i++) {
      int thread = i % Lanes.WARP_SIZE;
      int register = i / Lanes.WARP_SIZE;
      int column = columnOf(shape, thread, register) * width + (int) distance * (thread / 16);
      cells[i] = laneOf(shape, thread, register) << Short.SIZE | column;
    }
  }

  static boolean load(Decoding d) {
    boolean reduces = d.has("red");
    TensorMemoryAccess access = new TensorMemoryAccess(d, true, reduces ? 2 : 1);
    Type type = d.type(32, 32);
    Lanewise.WarpAction reduction = reduces ? access.reduction(d, type) : (warp, r, lanes) -> {};
    int line = d.statement().line();
    return MatrixOps.emitForWholeWarp(
        d,
        (warp, r, lanes) -> {
          access.load(warp, r, line);
          reduction.perform(warp, r, lanes);
        });
  }

  static boolean store(Decoding d) {
    TensorMemoryAccess access = new TensorMemoryAccess(d, false, 0);
    d.type(32, 32);
    int line = d.statement().line();
    return MatrixOps.emitForWholeWarp(d, (warp, r, lanes) -> access.store(warp, r, line));
  }

  private static int laneOf(String shape, int thread, int register) {
    return switch (shape) {
      case "32x32b" -> thread;
      case "16x64b" -> thread / 4 + thread % 2 * 8;
      case "16x128b" -> thread / 4 + register % 2 * 8;
      case "16x256b" -> thread / 4 + register / 2 % 2 * 8;
      default -> thread % 16;
    };
  }

  private static int columnOf(String shape, int thread, int register) {
    return switch (shape) {
      case "16x64b" -> register * 2 + thread / 2 % 2;
      case "16x128b" -> register / 2 * 4 + thread % 4;
      case "16x256b" -> register / 4 * 8 + thread % 4 * 2 + register % 2;
      default -> register;
    };
  }

  private Lanewise.WarpAction reduction(Decoding d, Type type) {
    String name = d.oneOf("min", "max");
    Lanewise.Ternary combine =
        type.isFloat() ? WarpOps.floatExtremum(d, name) : AtomicOps.integerUpdate(name, type);
    long kept = d.has("abs") ? ~Format.SINGLE.signBit() : -1;
    int target = d.target(1, type);
    return (warp, r, active) -> {
      for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
        long result = r[slots[0] + lane] & kept;
        for (int slot : slots) {
          result = combine.apply(result, r[slot + lane] & kept, 0);
        }
        r[target + lane] = result;
      }
    };
  }

  private void load(Warp warp, long[] r, int line) {
    TensorMemory memory = TensorMemoryOps.memoryOf(warp);
    int origin = origin(warp, r);
    for (Area area : areas(memory, origin)) {
      memory.checkSettled(0, area, "read");
      memory.load(warp, area, line);
    }
    for (int i = 0; i < cells.length; i++) {
      int lane = TensorMemory.laneOf(origin + cells[i]);
      int column = TensorMemory.columnOf(origin + cells[i]);
      int value = memory.get(lane, column);
      r[slots[i / Lanes.WARP_SIZE] + i % Lanes.WARP_SIZE] =
          packed ? (char) value | memory.get(lane, column + 1) << Short.SIZE : value;
    }
  }

  private void store(Warp warp, long[] r, int line) {
    TensorMemory memory = TensorMemoryOps.memoryOf(warp);
    int origin = origin(warp, r);
    List<Area> areas = areas(memory, origin);
    areas.forEach(area -> memory.checkComputed(0, area, "written"));
    int[] values = new int[cells.length];
    Arrays.setAll(values, i -> (int) r[slots[i / Lanes.WARP_SIZE] + i % Lanes.WARP_SIZE]);
    memory.store(
        warp,
        areas,
        line,
        () -> {
          for (int i = 0; i < cells.length; i++) {
            int lane = TensorMemory.laneOf(origin + cells[i]);
            int column = TensorMemory.columnOf(origin + cells[i]);
            memory.set(lane, column, packed ? (char) values[i] : values[i]);
            if (packed) {
              memory.set(lane, column + 1, values[i] >>> Short.SIZE);
            }
          }
        });
  }

  /**
   * A warp reaches its own quarter of the lanes. Shipped kernels leave the quarter's number out.
   */
  private int origin(Warp warp, long[] r) {
    MatrixOps.uniform(r, address.base(), Type.B32, "the address");
    int given = address.of(r, 0);
    int lane = TensorMemory.laneOf(given);
    int own = warp.index() % Warpgroups.WARPS * QUARTER;
    int within = lane < QUARTER ? lane : lane - own;
    if (within != 0 && within != QUARTER - lanes) {
      throw new Halt(
          Fault.Kind.OUT_OF_BOUNDS,
          0,
          "warp %d has lanes %d to %d of tensor memory, and cannot reach %d from lane %d"
              .formatted(warp.index(), own, own + QUARTER - 1, lanes, lane));
    }
    return (own + within) << Short.SIZE | TensorMemory.columnOf(given);
  }

  private List<Area> areas(TensorMemory memory, int origin) {
    int strips = Area.stripsOf(TensorMemory.laneOf(origin), lanes);
    List<Area> areas = new ArrayList<>();
    for (int start : runStarts) {
      areas.add(new Area(strips, TensorMemory.columnOf(origin) + start, runLength));
      memory.checkAllocated(0, areas.getLast());
    }
    return areas;
  }
}
