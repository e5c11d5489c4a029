package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.ptx.Space;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An instruction's address operand. Each execution reaches memory through the {@link Port} that
 * {@link #begin} gives.
 */
public final class Access {
  /** A base register, of which only some bits count, and what is added to it. */
  public record Pointer(int slot, long offset, long mask) {
    /** Returns the address for a value of the register. */
    public long from(long base) {
      return (base + offset) & mask;
    }
  }

  private static final AtomicInteger MADE = new AtomicInteger();

  /** Tells this from the accesses that were decoded around it, for a worker to find its port. */
  final int number = MADE.getAndIncrement();

  final Site site;
  final Space space;

  /** The low bits that an address must not have. */
  final int misalignment;

  private final Pointer pointer;

  /** Makes the operand {@code [base+offset]}, whose base register has so many bits. */
  public Access(Site site, Space space, int base, int baseBits, long offset) {
    this(site, space, new Pointer(base, offset, -1L >>> (Long.SIZE - baseBits)), site.bytes());
  }

  /** Makes an access whose addresses are in no slot, and are given to {@link Port#reachAt}. */
  public Access(Site site, Space space) {
    this(site, space, -1, Long.SIZE, 0);
  }

  private Access(Site site, Space space, Pointer pointer, int alignment) {
    this.site = site;
    this.space = space;
    this.pointer = pointer;
    misalignment = alignment - 1;
  }

  /** Returns this as a wider access, of which only the site's bytes matter. */
  public Access alignedTo(int bytes) {
    return new Access(site, space, pointer, bytes);
  }

  public int alignment() {
    return misalignment + 1;
  }

  public Pointer pointer() {
    return pointer;
  }

  public Space space() {
    return space;
  }

  public Site site() {
    return site;
  }

  /** Returns a lane's address. */
  public long address(long[] registers, int lane) {
    return pointer.from(registers[pointer.slot() + lane]);
  }

  /** Returns whether each of 32 lanes' addresses is so many bytes after the one before. */
  boolean strides(long[] registers, long bytes) {
    long expected = registers[pointer.slot()];
    long differences = 0;
    for (int lane = 0; lane < Lanes.WARP_SIZE; lane++, expected += bytes) {
      differences |= registers[pointer.slot() + lane] ^ expected;
    }
    return (differences & pointer.mask()) == 0;
  }

  /** Looks up a lane's address, without checking it. */
  public Location lookUp(Warp warp, long[] registers, int lane) {
    return Location.of(warp, lane, space, address(registers, lane));
  }

  /** Starts an execution of the instruction. */
  public Port begin(Warp warp) {
    if (site.ordering().isStrong() && site.operation() != Site.Operation.STORE) {
      warp.poll();
    }
    return warp.worker().portOf(this, warp);
  }
}
