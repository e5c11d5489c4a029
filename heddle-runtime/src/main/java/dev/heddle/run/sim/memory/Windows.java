package dev.heddle.run.sim.memory;

import dev.heddle.run.sim.ptx.Space;
import java.util.List;

/**
 * Where each state space lies in the generic address space.
 *
 * <p>Global addresses are generic ones, as on a GPU. The other spaces use 31-bit addresses from
 * ranges that do not overlap, and a window starts with bit 31 set. So an address that is used in
 * the wrong space, converted twice, or truncated instead of converted, reaches nothing.
 *
 * <p>All of them lie where operating systems put no memory of a process, so that the host program's
 * memory can be mapped at its own addresses.
 */
public final class Windows {
  /** A {@code shared::cluster} address has its block's rank, plus two, above this many bits. */
  public static final int SHARED_BITS = 24;

  /** Leaves 0 for a block's own memory, and keeps the bit by which programs find a block's peer. */
  private static final int FIRST_RANK = 2;

  static final long PARAM_START = 0x1800_0000L;
  static final long LOCAL_START = 0x2000_0000L;
  static final long CONST_START = 0x3000_0000L;
  static final long SIZE = 1L << 31;
  static final long GLOBAL_START = 0x4a3c_9135_7000L;
  static final long GLOBAL_END = 0x4f00_0000_0000L;
  static final long CODE_START = 0x4f5d_4c21_3000L;

  private static final long FIRST = 0x4100_8000_0000L;
  private static final long END = 0x5000_0000_0000L;
  private static final int STRIDE_BITS = 40;
  private static final List<Space> WINDOWED =
      List.of(Space.SHARED, Space.LOCAL, Space.CONST, Space.PARAM);

  private Windows() {}

  /** Returns what {@code cvta} adds to an address of the space. */
  public static long startOf(Space space) {
    long index = WINDOWED.indexOf(space == Space.CLUSTER ? Space.SHARED : space);
    return index < 0 ? 0 : FIRST + (index << STRIDE_BITS);
  }

  /**
   * Returns the space whose window holds a generic address; every shared one is in the cluster's.
   */
  public static Space spaceOf(long generic) {
    long index = (generic - FIRST) >>> STRIDE_BITS;
    if (index >= WINDOWED.size() || generic - FIRST - (index << STRIDE_BITS) >= SIZE) {
      return Space.GLOBAL;
    }
    return index == 0 ? Space.CLUSTER : WINDOWED.get((int) index);
  }

  /** Returns whether some bytes lie where the simulator gives out no generic address. */
  static boolean isForHost(long address, long bytes) {
    return address > 0 && (address >= END || address + bytes <= FIRST);
  }

  /** Returns the {@code shared::cluster} address of an offset in the block with a rank. */
  public static long inBlock(long rank, long offset) {
    return ((rank + FIRST_RANK) << SHARED_BITS) + offset;
  }

  /** Returns the rank in a {@code shared::cluster} address, which is negative if it has none. */
  public static long rankOf(long address) {
    return (address >>> SHARED_BITS) - FIRST_RANK;
  }

  /** Returns whether an address lies in the range of threads' stacks. */
  public static boolean isLocal(long address) {
    return address >= LOCAL_START && address < CONST_START;
  }
}
