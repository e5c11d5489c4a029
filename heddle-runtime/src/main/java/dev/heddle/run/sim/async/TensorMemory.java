package dev.heddle.run.sim.async;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Garbage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A block's tensor memory: 128 lanes of 512 cells of 32 bits. An address has the lane in its upper
 * half and the column in its lower. Writes are in flight until they are waited for.
 */
public final class TensorMemory implements Block.Unit {
  public static final int LANES = 128;
  public static final int COLUMNS = 512;

  private static final int LEAST_COLUMNS = 32;
  private static final int STRIP = 16;

  /**
   * Some columns of some lanes.
   *
   * @param strips one bit for each 16 lanes
   */
  public record Area(int strips, int column, int columns) {
    /** Returns the strips of some lanes. */
    public static int stripsOf(int lane, int lanes) {
      return ((1 << (lanes / STRIP)) - 1) << (lane / STRIP);
    }

    boolean overlaps(Area other) {
      return (strips & other.strips) != 0
          && column < other.column + other.columns
          && other.column < column + columns;
    }
  }

  /** The cells that the instruction of a line is going to write. */
  private record Write(Area area, int line) {}

  /** A {@code tcgen05.st}. */
  private record Store(int warp, List<Write> writes, Runnable work) {}

  /** The cells that a warp's {@code tcgen05.ld} of some line may still be reading. */
  private record Load(int warp, Area area, int line) {}

  private final int[] cells = new int[LANES * COLUMNS];
  private final Map<Integer, Integer> allocations = new HashMap<>();
  private final BitSet allocated = new BitSet();
  private final List<Store> stores = new ArrayList<>();
  private final Set<Load> loads = new LinkedHashSet<>();

  /** What products and copies are going to write, with how many of them there are. */
  private final Map<Write, Integer> writes = new LinkedHashMap<>();

  private final Pipeline pipeline = new Pipeline();
  private boolean relinquished;

  private TensorMemory() {}

  public static TensorMemory of(Block block) {
    return block.unit(TensorMemory.class, TensorMemory::new);
  }

  public static int laneOf(int address) {
    return address >>> Short.SIZE;
  }

  public static int columnOf(int address) {
    return address & 0xffff;
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  public int get(int lane, int column) {
    return cells[lane * COLUMNS + column];
  }

  public void set(int lane, int column, int value) {
    cells[lane * COLUMNS + column] = value;
  }

  /** Checks that a warp may ask for so many columns. */
  public void checkRequest(int columns) {
    if (Integer.bitCount(columns) != 1 || columns < LEAST_COLUMNS || columns > COLUMNS) {
      throw misuse(0, "tensor memory comes in 32, 64, 128, 256 or 512 columns, not " + columns);
    }
    if (relinquished) {
      throw misuse(0, "the block has relinquished its permit to allocate tensor memory");
    }
  }

  /** Returns the address of new columns of garbage, or -1 if too few are free. */
  public int allocate(int columns, Garbage garbage) {
    for (int first = 0; first < COLUMNS; first += columns) {
      if (allocated.get(first, first + columns).isEmpty()) {
        allocated.set(first, first + columns);
        allocations.put(first, columns);
        for (int i = 0; i < LANES * columns; i++) {
          set(i / columns, first + i % columns, (int) garbage.next());
        }
        return first;
      }
    }
    return -1;
  }

  public void free(int address, int columns) {
    if (!allocations.remove(address, columns)) {
      throw misuse(0, "no allocation of tensor memory has " + columns + " columns at " + address);
    }
    Area area = new Area(-1, address, columns);
    checkSettled(0, area, "freed");
    loads.removeIf(load -> load.area.overlaps(area));
    allocated.clear(address, address + columns);
  }

  public void relinquish() {
    relinquished = true;
  }

  /** Checks that a lane of the running warp names allocated columns. */
  public void checkAllocated(int lane, Area area) {
    int end = area.column + area.columns;
    if (Integer.compareUnsigned(area.column, COLUMNS) >= 0
        || allocated.nextClearBit(area.column) < end) {
      String columns = "columns " + area.column + " to " + (end - 1);
      throw new Halt(
          Fault.Kind.OUT_OF_BOUNDS, lane, columns + " of tensor memory are not all allocated");
    }
  }

  /** Checks that nothing is still writing cells that are about to be read, written or freed. */
  public void checkSettled(int lane, Area area, String use) {
    checkStored(lane, area, use);
    checkComputed(lane, area, use);
  }

  public void checkStored(int lane, Area area, String use) {
    for (Store store : stores) {
      store.writes.forEach(write -> checkApart(lane, area, use, write, "tcgen05.wait::st"));
    }
  }

  public void checkComputed(int lane, Area area, String use) {
    for (Write write : writes.keySet()) {
      checkApart(lane, area, use, write, "a wait for its tcgen05.commit");
    }
  }

  /** Starts a warp's {@code tcgen05.st}. */
  public void store(Warp warp, List<Area> areas, int line, Runnable work) {
    stores.add(
        new Store(warp.index(), areas.stream().map(area -> new Write(area, line)).toList(), work));
  }

  /** Notes a warp's {@code tcgen05.ld}, whose cells no product or copy may write until its wait. */
  public void load(Warp warp, Area area, int line) {
    loads.add(new Load(warp.index(), area, line));
  }

  public void awaitLoads(Warp warp) {
    loads.removeIf(load -> load.warp == warp.index());
  }

  /** Kernels that store what they made of a load wait only for the store, so it ends both. */
  public void awaitStores(Warp warp) {
    awaitLoads(warp);
    stores.stream().filter(store -> store.warp == warp.index()).forEach(store -> store.work.run());
    stores.removeIf(store -> store.warp == warp.index());
  }

  /** Returns work that writes some cells, which count as in flight until it has run. */
  public Runnable writing(int lane, Area area, int line, Runnable work) {
    checkAllocated(lane, area);
    checkStored(lane, area, "written");
    checkLoaded(lane, area);
    Write write = new Write(area, line);
    writes.merge(write, 1, Integer::sum);
    return () -> {
      writes.computeIfPresent(write, (_, count) -> count == 1 ? null : count - 1);
      work.run();
    };
  }

  @Override
  public void exited(Warp warp) {
    if (warp.block().liveWarps() == 0 && !allocated.isEmpty()) {
      throw misuse(
          0, "the block exits with " + allocated.cardinality() + " columns of tensor memory");
    }
  }

  private void checkLoaded(int lane, Area area) {
    for (Load load : loads) {
      if (load.area.overlaps(area)) {
        throw misuse(
            lane,
            "column %d of tensor memory is written while PTX line %d is still reading it; %s"
                .formatted(
                    Math.max(area.column, load.area.column),
                    load.line,
                    "tcgen05.wait::ld is missing"));
      }
    }
  }

  private static void checkApart(int lane, Area area, String use, Write write, String wait) {
    if (write.area.overlaps(area)) {
      throw misuse(
          lane,
          "column %d of tensor memory is %s while PTX line %d is still writing it; %s is missing"
              .formatted(Math.max(area.column, write.area.column), use, write.line, wait));
    }
  }

  private static Halt misuse(int lane, String cause) {
    return new Halt(Fault.Kind.OTHER, lane, cause);
  }
}
