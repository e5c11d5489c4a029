package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.ptx.ParsedModule;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Statement;
import dev.heddle.run.sim.ptx.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What ptxas gives a kernel: all that it or its callees name. */
public final class KernelUses {
  private final ParsedModule module;
  private final Set<Variable> found = new HashSet<>();
  private final List<Variable> ordered = new ArrayList<>();
  private final Set<String> externalFunctions = new HashSet<>();
  private final Set<PtxFunction> reached = new HashSet<>();
  private final ArrayDeque<PtxFunction> pending = new ArrayDeque<>();

  private KernelUses(ParsedModule module) {
    this.module = module;
  }

  public static KernelUses of(ParsedModule module, PtxFunction kernel) {
    KernelUses search = new KernelUses(module);
    search.pending.add(kernel);
    while (!search.pending.isEmpty()) {
      search.pending.remove().body().forEach(search::visit);
    }
    search.ordered.sort(Comparator.comparingInt(Variable::line));
    return search;
  }

  /** Returns the shared variables, in the order of their declarations. */
  public List<Variable> sharedVariables() {
    return ordered;
  }

  /** Returns the names of the functions that the module leaves to the driver. */
  public Set<String> externalFunctions() {
    return externalFunctions;
  }

  private void visit(Statement statement) {
    boolean namesFunction = false;
    for (String name : RegisterUses.names(statement.operands())) {
      Variable variable = statement.scope().variable(name);
      PtxFunction function = variable == null ? module.function(name) : null;
      if (variable != null && variable.space() == Space.SHARED && found.add(variable)) {
        ordered.add(variable);
      } else if (function != null) {
        namesFunction = true;
        reach(function);
        if (!function.isDefined()) {
          externalFunctions.add(name);
        }
      }
    }
    if (statement.opcode().equals("call") && !namesFunction) {
      module.functions().forEach(this::reach);
    }
  }

  private void reach(PtxFunction function) {
    if (function.isDefined() && !function.isKernel() && reached.add(function)) {
      pending.add(function);
    }
  }
}
