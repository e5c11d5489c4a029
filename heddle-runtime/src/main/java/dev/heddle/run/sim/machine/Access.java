package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.ptx.Space;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An instruction's address operand. Each execution reaches memory through the {@link Port} that
 * {@link #begin} gives.
 */
public final class Access {
  private static final AtomicInteger MADE = new AtomicInteger();

  /** Tells this from the accesses that were decoded around it, for a worker to find its port. */
  final int number = MADE.getAndIncrement();

  final Site site;
  final Space space;

  /** The low bits that an address must not have. */
  final int misalignment;

  private final int base;
  private final long offset;
  private final long addressMask;

  /** Makes the operand {@code [base+offset]}, whose base register has so many bits. */
  public Access(Site site, Space space, int base, int baseBits, long offset) {
    this(site, space, base, -1L >>> (Long.SIZE - baseBits), offset, site.bytes());
  }

  /** Makes an access whose addresses are in no slot, and are given to {@link Port#reachAt}. */
  public Access(Site site, Space space) {
    this(site, space, -1, Long.SIZE, 0);
  }

  private Access(Site site, Space space, int base, long addressMask, long offset, int alignment) {
    this.site = site;
    this.space = space;
    this.base = base;
    this.offset = offset;
    this.addressMask = addressMask;
    misalignment = alignment - 1;
  }

  /** Returns this as a wider access, of which only the site's bytes matter. */
  public Access alignedTo(int bytes) {
    return new Access(site, space, base, addressMask, offset, bytes);
  }

  public Site site() {
    return site;
  }

  /** Returns a lane's address. */
  public long address(long[] registers, int lane) {
    return (registers[base + lane] + offset) & addressMask;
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
