package dev.heddle.emit.storage;

import dev.heddle.emit.ptx.RegisterClass;
import dev.heddle.emit.ptx.Streamer;

/**
 * Numbers the registers of a function in the order in which they are first asked for. A register is
 * an int that holds its class and its number.
 */
public final class Registers {
  public static final int NO_REGISTER = 0;

  private static final RegisterClass[] CLASSES = RegisterClass.values();
  private static final int CLASS_BITS = 3;

  private final int[] leaders;
  private final int[] assigned;
  private final int[] counts = new int[CLASSES.length];

  /** Variables with the same leader get the same register. */
  public Registers(int[] leaders) {
    this.leaders = leaders;
    assigned = new int[leaders.length];
  }

  public static RegisterClass classOf(int register) {
    return CLASSES[register & ((1 << CLASS_BITS) - 1)];
  }

  public static int numberOf(int register) {
    return register >>> CLASS_BITS;
  }

  /** The register of a variable, if it has been given one yet. */
  public int known(int variable) {
    return assigned[leaders[variable]];
  }

  public void assign(int variable, int register) {
    assigned[leaders[variable]] = register;
  }

  @SuppressWarnings("EnumOrdinal") // It indexes tables, and never leaves this class.
  public int fresh(RegisterClass kind) {
    return ++counts[kind.ordinal()] << CLASS_BITS | kind.ordinal();
  }

  public void declare(Streamer out) {
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        out.registers(CLASSES[i], counts[i] + 1);
      }
    }
  }
}
