package dev.heddle.run.sim.isa;

import static dev.heddle.run.sim.isa.RegisterUses.names;

import dev.heddle.run.sim.async.Warpgroups;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Statement;
import dev.heddle.run.sim.ptx.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * Finds where a function may read the result of a {@code wgmma} that it has not waited for. The ISA
 * forbids that, but ptxas adds the wait, and Triton relies on it.
 *
 * <pre>
 *   wgmma.mma_async {d}, ...        wgmma.mma_async {d}, ...
 *   add.f32 s, s, d            =>   wait for d, if it is in flight
 *                                   add.f32 s, s, d
 * </pre>
 */
final class EarlyReads {
  private final List<Statement> statements;

  /** The statements that a product can reach before it is committed and waited for. */
  private final BitSet inFlight = new BitSet();

  /** The accumulators, and the registers that they are copied to. */
  private final Set<String> results = new HashSet<>();

  EarlyReads(List<Statement> statements, FlowGraph flow) {
    this.statements = statements;
    BitSet products = new BitSet();
    for (int pc = 0; pc < statements.size(); pc++) {
      if (statements.get(pc).mnemonic().startsWith("wgmma.mma_async")) {
        products.set(pc);
        results.addAll(written(statements.get(pc)));
      }
    }
    if (!products.isEmpty()) {
      inFlight.or(reached(products, flow, EarlyReads::commits));
      BitSet groups = new BitSet();
      inFlight.stream().filter(pc -> commits(statements.get(pc))).forEach(groups::set);
      inFlight.or(reached(groups, flow, EarlyReads::waitsForAll));
      addCopies();
    }
  }

  /** Emits the wait that a statement needs before its own work, if it needs one. */
  void emitWait(Decoding d) {
    if (!inFlight.get(d.pc())) {
      return;
    }
    Statement statement = d.statement();
    if (!isCopy(statement)) {
      emitWaits(d, read(statement), _ -> true);
    }
    if (mayMixLanes(statement)) {
      emitWaits(d, registers(statement.operands()), lanes -> lanes != 0 && lanes != Lanes.ALL);
    }
  }

  /**
   * A placeholder needs all 32 lanes, so a write by only some of them waits, as in ptxas's code. A
   * plain copy does not: the parts of a diverged warp each make it where their ways meet.
   */
  private boolean mayMixLanes(Statement statement) {
    if (isCopy(statement)) {
      return statement.guard() != null || read(statement).stream().noneMatch(results::contains);
    }
    return !statement.opcode().equals("wgmma")
        && written(statement).stream().anyMatch(results::contains);
  }

  private void emitWaits(Decoding d, List<String> names, IntPredicate forLanes) {
    for (String name : names) {
      Variable register = results.contains(name) ? d.operands().variable(name) : null;
      for (int i = 0; register != null && i < register.vector(); i++) {
        int slot = d.operands().register(name, register.type(), false) + i * d.slots().width();
        d.emit(
            Lanewise.once((warp, r, lanes) -> {
              if (forLanes.test(lanes)) {
                Warpgroups.awaitResult(warp, r, slot);
              }
            }));
      }
    }
  }

  /** Returns the statements that some lead to, up to and including the first that stops the way. */
  private BitSet reached(BitSet starts, FlowGraph flow, Predicate<Statement> stops) {
    BitSet reached = new BitSet();
    ArrayDeque<Integer> pending = new ArrayDeque<>(starts.stream().boxed().toList());
    while (!pending.isEmpty()) {
      for (int next : flow.successors(pending.remove())) {
        if (next >= 0 && next < statements.size() && !reached.get(next)) {
          reached.set(next);
          if (statements.get(next).guard() != null || !stops.test(statements.get(next))) {
            pending.add(next);
          }
        }
      }
    }
    return reached;
  }

  private static boolean commits(Statement statement) {
    return statement.mnemonic().startsWith("wgmma.commit_group");
  }

  private static boolean waitsForAll(Statement statement) {
    return statement.mnemonic().startsWith("wgmma.wait_group")
        && !statement.operands().isEmpty()
        && statement.operands().getFirst() instanceof Operand.Literal spared
        && spared.bits() == 0;
  }

  private void addCopies() {
    Map<String, List<String>> copies = new HashMap<>();
    for (Statement copy : inFlight.stream().mapToObj(statements::get).toList()) {
      for (String source : isCopy(copy) ? read(copy) : List.<String>of()) {
        copies.computeIfAbsent(source, _ -> new ArrayList<>()).addAll(written(copy));
      }
    }
    ArrayDeque<String> pending = new ArrayDeque<>(results);
    while (!pending.isEmpty()) {
      for (String target : copies.getOrDefault(pending.remove(), List.of())) {
        if (results.add(target)) {
          pending.add(target);
        }
      }
    }
  }

  private static boolean isCopy(Statement statement) {
    return statement.opcode().equals("mov");
  }

  private static List<String> written(Statement statement) {
    return registers(statement.operands().subList(0, resultCount(statement)));
  }

  private static List<String> read(Statement statement) {
    List<Operand> operands = statement.operands();
    return registers(operands.subList(resultCount(statement), operands.size()));
  }

  private static int resultCount(Statement statement) {
    List<Operand> operands = statement.operands();
    return operands.isEmpty() || operands.getFirst() instanceof Operand.Address ? 0 : 1;
  }

  /** A component of a vector register stands for all of it. */
  private static List<String> registers(List<Operand> operands) {
    return names(operands).stream().map(name -> name.split("\\.", -1)[0]).toList();
  }
}
