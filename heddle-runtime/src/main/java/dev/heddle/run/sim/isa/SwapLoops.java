package dev.heddle.run.sim.isa;

import static dev.heddle.run.sim.isa.RegisterUses.names;

import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Statement;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Recognises the load that gives a compare-and-swap loop its first guess. */
final class SwapLoops {
  /** How many statements may lie between the load and the swap. */
  private static final int REACH = 128;

  private final List<Statement> statements;
  private final boolean swaps;

  SwapLoops(List<Statement> statements) {
    this.statements = statements;
    boolean found = false;
    for (Statement statement : statements) {
      found |= isSwap(statement);
    }
    swaps = found;
  }

  /** Returns whether a load's value becomes what a swap at the same address expects. */
  boolean isGuess(int load) {
    if (!swaps) {
      return false;
    }
    List<Operand> operands = statements.get(load).operands();
    Set<String> derived = new HashSet<>(names(operands.get(0)));
    int pc = load + 1;
    for (int step = 0; step < REACH && pc >= 0 && pc < statements.size(); step++) {
      Statement next = statements.get(pc++);
      List<Operand> used = next.operands();
      if (isSwap(next)) {
        return used.get(1).equals(operands.get(1))
            && !Collections.disjoint(derived, names(used.get(2)));
      }
      if (next.guard() == null && next.opcode().equals("bra") && !used.isEmpty()) {
        pc = used.getFirst() instanceof Operand.Name label ? next.scope().label(label.text()) : -1;
      } else if (used.size() > 1
          && !Collections.disjoint(derived, names(used.subList(1, used.size())))) {
        derived.addAll(names(used.getFirst()));
      }
    }
    return false;
  }

  private static boolean isSwap(Statement statement) {
    String mnemonic = statement.mnemonic();
    return mnemonic.startsWith("atom.")
        && mnemonic.contains(".cas.")
        && statement.operands().size() > 3;
  }
}
