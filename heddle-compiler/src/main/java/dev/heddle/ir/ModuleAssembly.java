package dev.heddle.ir;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** A module's own inline assembly, and what the linker has learnt from all text of assembly. */
public final class ModuleAssembly {
  private final Set<String> names = new LinkedHashSet<>();
  private final Set<String> declarations = new HashSet<>();
  private String text = "";
  private boolean afterVariables;

  ModuleAssembly() {}

  /** Module-level inline assembly, or "". */
  public String text() {
    return text;
  }

  public void setText(String text) {
    this.text = text;
  }

  /** Whether the module-level assembly names a variable, which must then come before it. */
  public boolean isAfterVariables() {
    return afterVariables;
  }

  public void putAfterVariables() {
    afterVariables = true;
  }

  /** Whether the module-level assembly declares or defines an identifier, once that is linked. */
  public boolean declares(String identifier) {
    return declarations.contains(identifier);
  }

  public void addDeclaration(String identifier) {
    declarations.add(identifier);
  }

  /** The names of the symbols that any text of assembly uses, once the module is linked. */
  public Set<String> names() {
    return Collections.unmodifiableSet(names);
  }

  public void addName(String name) {
    names.add(name);
  }
}
