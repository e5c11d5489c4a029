package dev.heddle.run.sim.ptx;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a module, a function or a pair of braces declares. */
public final class NameScope {
  private record Range(Variable first, int count) {}

  private static final int MAX_INDEX_DIGITS = 9;

  private final @Nullable NameScope outer;
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Map<String, Range> ranges = new HashMap<>();
  private final Map<String, Integer> labels = new HashMap<>();
  private final Map<String, List<String>> targetLists = new HashMap<>();

  NameScope(@Nullable NameScope outer) {
    this.outer = outer;
  }

  /** Returns the innermost variable or register of that name. */
  public @Nullable Variable variable(String name) {
    for (NameScope scope = this; scope != null; scope = scope.outer) {
      Variable found = scope.variables.get(name);
      if (found != null || (found = scope.memberOfRange(name)) != null) {
        return found;
      }
    }
    return null;
  }

  /** Returns the index of the statement that a label stands before, or -1. */
  public int label(String name) {
    for (NameScope scope = this; scope != null; scope = scope.outer) {
      Integer found = scope.labels.get(name);
      if (found != null) {
        return found;
      }
    }
    return -1;
  }

  /** Returns the labels of a {@code .branchtargets} list. */
  public @Nullable List<String> targets(String name) {
    List<String> found = targetLists.get(name);
    return found != null || outer == null ? found : outer.targets(name);
  }

  Collection<Variable> variables() {
    return variables.values();
  }

  /** Returns false if the name is taken. A definition replaces an external declaration. */
  boolean declare(Variable variable) {
    Variable earlier = variables.get(variable.name());
    if (earlier == null || earlier.isExternal()) {
      variables.put(variable.name(), variable);
      return true;
    }
    return variable.isExternal();
  }

  void declareRange(Variable first, int count) {
    ranges.put(first.name(), new Range(first, count));
  }

  /** Returns false if the label is taken. */
  boolean declareLabel(String name, int index) {
    return labels.putIfAbsent(name, index) == null;
  }

  void declareTargets(String name, List<String> targets) {
    targetLists.put(name, targets);
  }

  /** Members are made as they are named, so that a range costs nothing for its length. */
  private @Nullable Variable memberOfRange(String name) {
    int end = name.length();
    for (int split = end - 1; split > 0 && end - split <= MAX_INDEX_DIGITS; split--) {
      if (ranges.isEmpty() || !Character.isDigit(name.charAt(split))) {
        break;
      }
      Range range = ranges.get(name.substring(0, split));
      if (range != null && Integer.parseInt(name, split, end, 10) < range.count()) {
        Variable member = range.first().renamed(name);
        variables.put(name, member);
        return member;
      }
    }
    return null;
  }
}
