package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.ptx.Statement;
import dev.heddle.run.sim.ptx.Variable;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A decoded function, with the frames that its calls reuse. */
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

  /**
   * What a call sets up.
   *
   * @param template the registers at first: constants, and garbage
   * @param stackMark the slot that keeps the top of the caller's stack
   * @param usesStack whether the routine puts anything there
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Layout(
      long[] template,
      List<Value> parameters,
      List<Value> results,
      List<Local> locals,
      int stackMark,
      boolean usesStack) {}

  final Instruction[] code;
  private final List<Statement> statements;
  private final Layout layout;
  private final ArrayDeque<long[]> spareRegisters = new ArrayDeque<>();

  /** Makes a routine that has one instruction for each statement. */
  public Routine(List<Statement> statements, Instruction[] code, Layout layout) {
    this.statements = statements;
    this.code = code;
    this.layout = layout;
  }

  public Layout layout() {
    return layout;
  }

  /** Adds how often each opcode has run to a table. */
  public void countInto(Map<String, Long> counts) {
    for (int pc = 0; pc < code.length; pc++) {
      if (code[pc].executions > 0) {
        counts.merge(statements.get(pc).opcode(), code[pc].executions, Long::sum);
      }
    }
  }

  Statement statement(int pc) {
    return statements.get(pc);
  }

  long[] takeRegisters() {
    long[] spare = spareRegisters.poll();
    return spare != null ? spare : layout.template().clone();
  }

  void giveBack(long[] registers) {
    spareRegisters.push(registers);
  }
}
