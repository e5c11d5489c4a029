package dev.heddle.tests.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Writes functions whose variables are either stack slots, as a front end leaves them, or values
 * and phis, as an optimiser does. The same calls give the same meaning in both forms.
 */
@SuppressWarnings("AnnotateFormatMethod")
final class IrWriter {
  private record Edge(String from, Map<String, String> values) {}

  private final boolean inSlots;
  private final List<Supplier<String>> lines = new ArrayList<>();
  private final Map<String, String> types = new HashMap<>();
  private final Map<String, String> values = new LinkedHashMap<>();
  private Map<String, List<Edge>> edges = new HashMap<>();
  private String block = "";
  private int entry;
  private int names;

  IrWriter(boolean inSlots) {
    this.inSlots = inSlots;
  }

  boolean inSlots() {
    return inSlots;
  }

  String text() {
    return lines.stream().map(Supplier::get).collect(joining());
  }

  void function(String header) {
    line(header + " {");
    values.clear();
    edges = new HashMap<>();
    block = "0";
    entry = lines.size();
  }

  void line(String format, Object... arguments) {
    String line = (arguments.length == 0 ? format : format.formatted(arguments)) + "\n";
    lines.add(() -> line);
  }

  String value(String format, Object... arguments) {
    String name = name();
    line("%s = %s", name, arguments.length == 0 ? format : format.formatted(arguments));
    return name;
  }

  /** A stack slot in either form. */
  String slot(String type) {
    String name = name();
    lines.add(entry, () -> name + " = alloca " + type + ", align 16\n");
    return name;
  }

  // Variables

  /** A variable that starts undefined. */
  String variable(String type) {
    String name = inSlots ? slot(type) : name();
    types.put(name, type);
    return name;
  }

  /** The same with a chosen name, declared here. */
  void declare(String name, String type) {
    types.put(name, type);
    if (inSlots) {
      line(name + " = alloca " + type);
    }
  }

  String get(String variable) {
    return inSlots
        ? value("load %s, ptr %s", types.get(variable), variable)
        : values.getOrDefault(variable, "undef");
  }

  void set(String variable, String value) {
    if (inSlots) {
      line("store %s %s, ptr %s", types.get(variable), value, variable);
    } else {
      values.put(variable, value);
    }
  }

  // Control flow

  String newLabel() {
    return "l" + names++;
  }

  void jump(String target) {
    terminate("br label %" + target, target);
  }

  void branch(String condition, String yes, String no) {
    terminate("br i1 %s, label %%%s, label %%%s".formatted(condition, yes, no), yes, no);
  }

  void terminate(String instruction, String... targets) {
    line(instruction);
    for (String target : targets) {
      edges
          .computeIfAbsent(target, _ -> new ArrayList<>())
          .add(new Edge(block, Map.copyOf(values)));
    }
  }

  /** Starts a block whose edges have all been written. */
  void label(String label) {
    start(label, false);
  }

  /** Starts a block that a later edge comes back to. */
  void loopLabel(String label) {
    start(label, true);
  }

  void ifElse(String condition, Runnable yes, Runnable no) {
    String join = newLabel();
    branch(condition, join + ".yes", join + ".no");
    label(join + ".yes");
    yes.run();
    jump(join);
    label(join + ".no");
    no.run();
    jump(join);
    label(join);
  }

  private void start(String label, boolean open) {
    line(label + ":");
    block = label;
    List<Edge> in = edges.get(label);
    for (Map.Entry<String, String> variable : values.entrySet()) {
      String name = variable.getKey();
      List<String> arriving = in.stream().map(edge -> along(edge, name)).distinct().toList();
      variable.setValue(open || arriving.size() > 1 ? phi(name, in) : arriving.getFirst());
    }
  }

  private String phi(String variable, List<Edge> in) {
    String start = name() + " = phi " + types.get(variable) + " ";
    lines.add(() ->
        in.stream()
            .map(edge -> "[" + along(edge, variable) + ", %" + edge.from + "]")
            .collect(joining(", ", start, "\n")));
    return start.substring(0, start.indexOf(' '));
  }

  private static String along(Edge edge, String variable) {
    return edge.values.getOrDefault(variable, "undef");
  }

  private String name() {
    return "%t" + names++;
  }
}
