package dev.heddle.run.sim.machine;

import java.util.HexFormat;

/** Sets of a warp's lanes, one bit each. */
public final class Lanes {
  public static final int WARP_SIZE = 32;
  public static final int ALL = -1;

  private Lanes() {}

  public static int first(int lanes) {
    return Integer.numberOfTrailingZeros(lanes);
  }

  public static boolean has(int lanes, int lane) {
    return ((lanes >>> lane) & 1) != 0;
  }

  /** Returns those of some lanes in which a register has the same 32 bits as in the first. */
  public static int agreeing(long[] registers, int slot, int lanes) {
    int wanted = (int) registers[slot + first(lanes)];
    int differences = lanes == ALL ? 0 : 1;
    for (int lane = 0; lanes == ALL && lane < WARP_SIZE; lane++) {
      differences |= (int) registers[slot + lane] ^ wanted;
    }
    if (differences == 0) {
      return lanes;
    }
    int same = 0;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      same |= (int) registers[slot + first(rest)] == wanted ? Integer.lowestOneBit(rest) : 0;
    }
    return same;
  }

  /** Sets a predicate, which is one set of lanes, in some of its lanes. */
  public static void setPredicate(long[] registers, int slot, int lanes, int values) {
    registers[slot] = ((int) registers[slot] & ~lanes) | (values & lanes);
  }

  /** Spells a set as a member mask. */
  public static String toString(int lanes) {
    return "0x" + HexFormat.of().toHexDigits(lanes);
  }
}
