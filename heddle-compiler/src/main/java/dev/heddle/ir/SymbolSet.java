package dev.heddle.ir;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/**
 * A set of symbols that takes one bit for each of a module's own. While it is in use, the module
 * may gain only symbols that are not in the set. Its last use may be in {@link IrModule#removeIf}.
 */
public final class SymbolSet {
  private final IrModule module;
  private final BitSet own = new BitSet();
  private final Set<Global> foreign = new HashSet<>();

  public SymbolSet(IrModule module) {
    this.module = module;
  }

  /** Returns whether the symbol is new to the set. */
  public boolean add(Global symbol) {
    int index = module.indexOf(symbol);
    if (index < 0) {
      return foreign.add(symbol);
    }
    boolean isNew = !own.get(index);
    own.set(index);
    return isNew;
  }

  public boolean contains(Global symbol) {
    int index = module.indexOf(symbol);
    return index < 0 ? foreign.contains(symbol) : own.get(index);
  }
}
