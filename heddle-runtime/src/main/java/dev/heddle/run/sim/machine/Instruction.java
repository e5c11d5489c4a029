package dev.heddle.run.sim.machine;

import java.util.List;

/**
 * A decoded instruction, which runs many lanes at once.
 *
 * <p>Its operands are <em>slots</em> of a frame's registers: lane {@code n} has its value at {@code
 * slot + n}, and the bits above the operand's width mean nothing. A predicate is a set of lanes at
 * its slot. Constants have slots too.
 *
 * <p>Launches and host threads share an instruction, so it keeps no state and no scratch space.
 */
public abstract class Instruction {
  /** The slot of the predicate that is always true. */
  public static final int ALWAYS = 0;

  int guard = ALWAYS;
  int guardFlip;

  /** Whether this may change where lanes go, so that the interpreter has to look again. */
  final boolean redirects;

  /** Where a plain branch goes, or -1. */
  final int target;

  /** Makes an instruction after which lanes go on to the next. */
  protected Instruction() {
    this(false, -1);
  }

  Instruction(boolean redirects, int target) {
    this.redirects = redirects;
    this.target = target;
  }

  /** Runs some lanes, at least one. */
  public abstract void execute(Warp warp, long[] registers, int lanes);

  /** Limits the instruction to the lanes in which a predicate is true, or false if negated. */
  public final void guardBy(int predicate, boolean negated) {
    guard = predicate;
    guardFlip = negated ? Lanes.ALL : 0;
  }

  /** Returns the slot of the predicate that guards this. */
  public final int guard() {
    return guard;
  }

  public final boolean isGuardNegated() {
    return guardFlip != 0;
  }

  /** Returns the instructions that this is made of. */
  public List<Instruction> parts() {
    return List.of(this);
  }

  /** Returns those of some lanes that the guard lets through. */
  final int enabled(long[] registers, int lanes) {
    return lanes & ((int) registers[guard] ^ guardFlip);
  }

  /** Returns one instruction that runs several, of which only the last may be a {@link Control}. */
  public static Instruction sequence(List<Instruction> parts) {
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    Instruction[] steps = parts.toArray(new Instruction[0]);
    return new Instruction(steps.length > 0 && parts.getLast().redirects, -1) {
      @Override
      public void execute(Warp warp, long[] registers, int lanes) {
        for (Instruction step : steps) {
          step.execute(warp, registers, lanes);
        }
      }

      @Override
      public List<Instruction> parts() {
        return List.of(steps);
      }
    };
  }
}
