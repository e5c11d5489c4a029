package dev.heddle.print;

import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** The intrinsics that a module calls, each under one name for each set of types. */
final class IntrinsicDeclarations {
  private record Overload(String name, String result, String parameters) {}

  private final Map<Overload, String> names = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();

  /**
   * Declares an overload and returns its name. LLVM corrects the suffix of an overloaded intrinsic,
   * so where a name is taken, any suffix that differs will do.
   */
  String declare(String name, Type result, List<Type> parameters) {
    StringJoiner listed = new StringJoiner(", ", "(", ")");
    parameters.forEach(type -> listed.add(type.toString()));
    return names.computeIfAbsent(
        new Overload(name, result.toString(), listed.toString()),
        _ -> freeName(name, result, parameters));
  }

  void print(StringBuilder out) {
    names.forEach((overload, name) ->
        out.append("\ndeclare " + overload.result + " @" + name + overload.parameters + "\n"));
  }

  private String freeName(String wanted, Type result, List<Type> parameters) {
    List<Type> types = new ArrayList<>(parameters);
    types.addFirst(result);
    types.removeIf(type -> type.bits() == 0);
    String name = wanted;
    for (int i = 0; !taken.add(name); i++) {
      name += "." + Spelling.mangled(i < types.size() ? types.get(i) : Type.I1);
    }
    return name;
  }
}
