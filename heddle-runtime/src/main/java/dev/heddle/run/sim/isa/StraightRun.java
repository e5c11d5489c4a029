package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Run;
import dev.heddle.run.sim.machine.Warp;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of {@link LaneStep}s, which is compiled to one loop over lanes once it has proved hot. */
public final class StraightRun implements Run {
  /** The JVM stops inlining in a method that has grown large. */
  private static final int MAX_STEPS = 48;

  /** Interpreting this many lanes takes about as long as compiling does. */
  private static final int HOT_LANES = 1 << 17;

  private final List<Instruction> instructions;
  private final int start;
  private final SlotUses slots;

  /** Host threads may lose each other's counts, which only puts compiling off. */
  private int heat;

  private @Nullable CompiledLoop loop;

  /** The loop for a device that has memory of the host's, which takes longer to read. */
  private @Nullable CompiledLoop mappedLoop;

  private StraightRun(List<Instruction> instructions, int start, SlotUses slots) {
    this.instructions = instructions;
    this.start = start;
    this.slots = slots;
  }

  /** Cuts a function's code into runs, and returns each at the place of its first instruction. */
  public static @Nullable Run[] find(Instruction[] code, BitSet jumpTargets, SlotUses slots) {
    @Nullable Run[] runs = new Run[code.length];
    for (int start = 0; start < code.length; ) {
      int end = start;
      int steps = 0;
      while (end < code.length
          && isLanewise(code[end])
          && (end == start || !jumpTargets.get(end))) {
        steps += code[end++].parts().size();
      }
      // Equal pieces, so that the last is not too short to gain anything.
      int length = Math.ceilDiv(end - start, steps / MAX_STEPS + 1);
      for (int at = start; at < end; at += length) {
        List<Instruction> piece = Arrays.asList(code).subList(at, Math.min(at + length, end));
        runs[at] = new StraightRun(piece, at, slots);
      }
      start = Math.max(end, start + 1);
    }
    return runs;
  }

  @Override
  public int length() {
    return instructions.size();
  }

  @Override
  public int attempt(Warp warp, long[] registers, int lanes) {
    boolean mapped = warp.grid().hasMappedMemory();
    CompiledLoop compiled = mapped ? mappedLoop : loop;
    if (compiled != null) {
      return compiled.run(warp, registers, lanes);
    }
    heat += Integer.bitCount(lanes);
    return heat > HOT_LANES ? compile(mapped).run(warp, registers, lanes) : lanes;
  }

  private synchronized CompiledLoop compile(boolean mapped) {
    CompiledLoop compiled = mapped ? mappedLoop : loop;
    if (compiled == null) {
      compiled = LoopCompiler.compile(instructions, start, slots, mapped);
      loop = mapped ? loop : compiled;
      mappedLoop = mapped ? compiled : mappedLoop;
    }
    return compiled;
  }

  private static boolean isLanewise(Instruction instruction) {
    for (Instruction part : instruction.parts()) {
      if (!(part instanceof LaneStep)) {
        return false;
      }
    }
    return true;
  }
}
