package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.PtxFunction;
import dev.heddle.run.sim.ptx.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which registers a function names more than once, and so may read after it has written them. */
final class RegisterUses {
  private final PtxFunction function;
  private final Map<String, Integer> mentions = new HashMap<>();

  RegisterUses(PtxFunction function) {
    this.function = function;
  }

  /** Returns the names in an operand. */
  static List<String> names(Operand operand) {
    return switch (operand) {
      case Operand.Name name -> List.of(name.text());
      case Operand.Address address ->
          Stream.concat(Stream.ofNullable(address.base()), names(address.rest()).stream()).toList();
      case Operand.Vector vector -> names(vector.elements());
      case Operand.Group group -> names(group.elements());
      case Operand.Pair pair -> names(List.of(pair.first(), pair.second()));
      case Operand.Literal literal -> List.of();
    };
  }

  static List<String> names(List<Operand> operands) {
    List<String> names = new ArrayList<>();
    for (Operand operand : operands) {
      names.addAll(names(operand));
    }
    return names;
  }

  /** Returns one bit for each element of a vector that is a sink, or that nothing else names. */
  int unusedElements(Operand operand, boolean loaded) {
    List<Operand> elements =
        operand instanceof Operand.Vector vector ? vector.elements() : List.of();
    int unused = 0;
    for (int i = 0; i < elements.size(); i++) {
      if (elements.get(i) instanceof Operand.Name name
          && (name.isSink() || (loaded && isNamedOnce(name.text())))) {
        unused |= 1 << i;
      }
    }
    return unused;
  }

  /** Returns whether a result is a register that nothing else names. */
  boolean isUnread(Operand result) {
    return result instanceof Operand.Name name
        && !name.text().contains(".")
        && isNamedOnce(name.text());
  }

  private boolean isNamedOnce(String target) {
    if (mentions.isEmpty()) {
      function.results().forEach(result -> mentions.put(result.name(), 1)); // the caller reads them
      for (Statement statement : function.body()) {
        for (String name : names(statement.operands())) {
          mentions.merge(name, 1, Integer::sum);
        }
      }
    }
    return mentions.getOrDefault(target, 0) == 1;
  }
}
