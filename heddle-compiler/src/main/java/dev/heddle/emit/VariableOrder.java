package dev.heddle.emit;

import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The variables of a module, each after those whose address it holds, as PTX demands. In a cycle
 * that cannot be, so one variable is announced with {@code .extern} first.
 */
final class VariableOrder {
  private record Visit(Variable variable, Iterator<Initializer.Address> addresses) {}

  private final List<Variable> ordered = new ArrayList<>();
  private final List<Variable> announced = new ArrayList<>();
  private final Set<Global> exposed = new HashSet<>();
  private final Map<Variable, Boolean> declared;

  VariableOrder(IrModule module) {
    declared = HashMap.newHashMap(module.globals().size());
    Deque<Visit> path = new ArrayDeque<>();
    for (Global global : module.globals()) {
      if (global instanceof Variable variable) {
        reach(variable, path);
      }
      while (!path.isEmpty()) {
        Visit visit = path.getLast();
        if (!visit.addresses().hasNext()) {
          declared.put(visit.variable(), true);
          ordered.add(path.removeLast().variable());
        } else if (visit.addresses().next().target() instanceof Variable next) {
          reach(next, path);
        }
      }
    }
  }

  List<Variable> ordered() {
    return ordered;
  }

  List<Variable> announced() {
    return announced;
  }

  /** The announced variables that are internal: ptxas lets only a visible one be announced. */
  Set<Global> exposed() {
    return exposed;
  }

  private void reach(Variable variable, Deque<Visit> path) {
    Boolean known = declared.putIfAbsent(variable, false);
    if (known == null) {
      Initializer contents = variable.initializer();
      path.addLast(
          new Visit(
              variable, (contents == null ? Initializer.ZERO : contents).addresses().iterator()));
    } else if (!known) {
      declared.put(variable, true);
      announced.add(variable);
      if (variable.linkage() == Linkage.INTERNAL) {
        exposed.add(variable);
      }
    }
  }
}
