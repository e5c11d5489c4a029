package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.ptx.Initializer;
import dev.heddle.run.sim.ptx.Operand;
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
import org.jspecify.annotations.Nullable;

/** What ptxas gives a kernel: all that it or its callees name. */
public final class KernelUses {
  private final ParsedModule module;
  private final Set<Variable> found = new HashSet<>();
  private final List<Variable> ordered = new ArrayList<>();
  private final Set<String> externalFunctions = new HashSet<>();
  private final Set<PtxFunction> reached = new HashSet<>();
  private final ArrayDeque<PtxFunction> pending = new ArrayDeque<>();
  private boolean callsIndirectly;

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
      }
    }
    if (statement.opcode().equals("call") && !namesFunction && !callsIndirectly) {
      callsIndirectly = true;
      reachAddressed();
    }
  }

  /** A call through a pointer may go to any function whose address the module takes. */
  private void reachAddressed() {
    module.variables().forEach(this::reachFromInitializer);
    for (PtxFunction function : module.functions()) {
      if (function.isDefined()) {
        function.body().forEach(this::reachFromOperands);
      }
    }
  }

  private void reachFromOperands(Statement statement) {
    for (Operand operand : statement.operands()) {
      boolean isCallee = statement.opcode().equals("call") && operand instanceof Operand.Name;
      for (String name : RegisterUses.names(operand)) {
        Variable variable = statement.scope().variable(name);
        if (variable == null && !isCallee) {
          reach(module.function(name));
        } else if (variable != null && !variable.equals(module.variable(name))) {
          reachFromInitializer(variable);
        }
      }
    }
  }

  private void reachFromInitializer(Variable variable) {
    Initializer initializer = variable.initializer();
    if (initializer != null) {
      initializer.references().forEach(reference -> reach(module.function(reference.symbol())));
    }
  }

  private void reach(@Nullable PtxFunction function) {
    if (function == null || function.isKernel() || !reached.add(function)) {
      return;
    }
    if (function.isDefined()) {
      pending.add(function);
    } else {
      externalFunctions.add(function.name());
    }
  }
}
