package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.memory.Garbage;
import dev.heddle.run.sim.ptx.Statement;
import dev.heddle.run.sim.ptx.Variable;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A decoded function. It belongs to its module, and knows nothing of any launch or thread. */
public final class Routine {
  /** A parameter or result, which fills consecutive registers with eight bytes each. */
  public record Value(int slot, long bytes, boolean predicate) {
    public int words() {
      return (int) ((bytes + 7) >>> 3);
    }
  }

  /**
   * A variable that each call puts on the stack.
   *
   * @param address the slot that gets its address
   * @param value the registers that it stands for, if it is a parameter whose address is taken
   */
  public record Local(Variable variable, int address, @Nullable Value value) {}

  /** A register that has one value in every lane, throughout a launch. */
  public record Preset(int slot, ToLongFunction<Grid> value) {}

  /**
   * What a call sets up.
   *
   * @param size how many slots there are
   * @param stackMark the slot that keeps the top of the caller's stack
   * @param usesStack whether the routine puts anything there
   */
  public record Layout(
      int size,
      List<Preset> presets,
      List<Value> parameters,
      List<Value> results,
      List<Local> locals,
      int stackMark,
      boolean usesStack) {
    /** Returns the registers at first: the presets, and garbage. */
    long[] template(Grid grid) {
      long[] template = new long[size];
      new Garbage(~grid.options().schedule()).fill(template);
      for (Preset preset : presets) {
        long value = preset.value().applyAsLong(grid);
        Arrays.fill(template, preset.slot(), preset.slot() + grid.width(), value);
      }
      return template;
    }
  }

  final Instruction[] code;
  final @Nullable Run[] runs;
  final List<Statement> statements;
  private final Layout layout;

  /** Makes a routine that has one instruction for each statement, and runs by their start. */
  public Routine(
      List<Statement> statements, Instruction[] code, @Nullable Run[] runs, Layout layout) {
    this.runs = runs;
    this.statements = statements;
    this.code = code;
    this.layout = layout;
  }

  public Layout layout() {
    return layout;
  }

  Statement statement(int pc) {
    return statements.get(pc);
  }
}
