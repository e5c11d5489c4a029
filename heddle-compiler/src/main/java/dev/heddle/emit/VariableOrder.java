package dev.heddle.emit;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Variable;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The variables of a module, each after those whose address it holds, as PTX demands. In a cycle
 * that cannot be, so one variable is announced with {@code .extern} first.
 */
final class VariableOrder {
  private final IrModule module;
  private final List<Variable> ordered = new ArrayList<>();
  private final List<Variable> announced = new ArrayList<>();
  private final Set<Global> exposed = new HashSet<>();

  // By the index of a variable in the module.
  private final BitSet reached = new BitSet();
  private final BitSet declared = new BitSet();

  /** For each variable on the search's path, its index and how many addresses were followed. */
  private final IntList path = new IntList();

  VariableOrder(IrModule module) {
    this.module = module;
    for (Global global : module.globals()) {
      reach(global);
      while (!path.isEmpty()) {
        step();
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

  private void step() {
    int followed = path.pop();
    Variable variable = (Variable) module.globals().get(path.last());
    Initializer contents = variable.initializer();
    if (contents != null && followed < contents.addresses().size()) {
      path.add(followed + 1);
      reach(contents.addresses().get(followed).target());
    } else {
      declared.set(path.pop());
      ordered.add(variable);
    }
  }

  private void reach(Global symbol) {
    if (!(symbol instanceof Variable variable)) {
      return;
    }
    int index = module.indexOf(variable);
    if (index < 0) {
      throw new CompileError(
          variable.position(), "an initialiser cannot hold the address of " + variable);
    }
    if (!reached.get(index)) {
      reached.set(index);
      path.add(index);
      path.add(0);
    } else if (!declared.get(index)) {
      declared.set(index);
      announced.add(variable);
      if (variable.linkage() == Linkage.INTERNAL) {
        exposed.add(variable);
      }
    }
  }
}
