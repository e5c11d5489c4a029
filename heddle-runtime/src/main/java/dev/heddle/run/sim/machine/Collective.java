package dev.heddle.run.sim.machine;

/** An instruction that several lanes of a warp perform together, once all have reached it. */
public abstract class Collective extends Control {
  /** In place of a member mask's slot: every lane of the warp. */
  public static final int WHOLE_WARP = -1;

  /** In place of a member mask's slot: the lanes that happen to execute the instruction. */
  public static final int WHOEVER_EXECUTES = -2;

  final String name;
  final int members;
  final boolean aligned;
  final int[] operands;

  /**
   * Makes a collective instruction.
   *
   * @param name equal for the instructions at which lanes can meet each other
   * @param members the member mask's slot
   * @param aligned whether all members must be at this very instruction
   * @param operands the slots that {@link Gathering} reads and writes by their position here
   */
  protected Collective(String name, int members, boolean aligned, int... operands) {
    this.name = name;
    this.members = members;
    this.aligned = aligned;
    this.operands = operands;
  }

  /** Does the work of all the lanes, whichever copy of the instruction each is at. */
  protected abstract void perform(Warp warp, Gathering gathering, int lanes);

  @Override
  public final void execute(Warp warp, long[] registers, int lanes) {
    warp.interpreter().gathering.arrive(this, registers, lanes);
  }
}
