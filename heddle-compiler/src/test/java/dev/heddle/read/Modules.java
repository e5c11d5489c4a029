package dev.heddle.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.analysis.Verifier;
import dev.heddle.diag.Sources;
import dev.heddle.ir.Body;
import dev.heddle.ir.DebugBinding;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Variable;
import dev.heddle.print.Printer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Reads whole modules for the tests, and describes all that was read. */
final class Modules {
  static final List<String> SAMPLES =
      List.of(
          "arithmetic",
          "memory",
          "control",
          "calls",
          "constants",
          "symbols",
          "typed-pointers",
          "debug");

  private final StringBuilder out = new StringBuilder();
  private final IdentityHashMap<Metadata, Integer> numbers = new IdentityHashMap<>();
  private final List<Metadata> nodes = new ArrayList<>();

  private Modules() {}

  static String sample(String name) {
    return new String(resource(name + ".ll"), ISO_8859_1);
  }

  static byte[] resource(String file) {
    try (InputStream contents = Modules.class.getResourceAsStream(file)) {
      return contents.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static IrModule read(String text) {
    return read(text.getBytes(ISO_8859_1), new Sources());
  }

  /** Reads and verifies every body. */
  static IrModule read(byte[] bytes, Sources sources) {
    IrModule module = ModuleReader.read("input", bytes, sources, false);
    for (Function function : module.definitions()) {
      Verifier.verify(function.body(), sources);
    }
    return module;
  }

  /** The printed IR, then the debug information that it reaches. */
  static String describe(IrModule module) {
    var description = new Modules();
    description.out.append(Printer.print(module));
    module.compileUnits().forEach(unit -> description.line("unit", unit));
    module.globals().forEach(description::describe);
    for (int i = 0; i < description.nodes.size(); i++) {
      description.describe(description.nodes.get(i));
    }
    return description.out.toString();
  }

  private void describe(Global symbol) {
    if (symbol instanceof Variable variable && variable.debugVariable() != null) {
      line(symbol, variable.debugVariable());
    } else if (symbol instanceof Function function && function.subprogram() != null) {
      line(symbol, function.subprogram());
      Body body = function.body();
      for (int value = 1; value < body.valueCount(); value++) {
        if (body.payload(value) instanceof DebugBinding binding) {
          line(
              binding.isAddress() ? "address" : "value",
              binding.variable(),
              binding.expression(),
              body.op(body.debugValue(value)));
        }
        for (DebugLocation at = body.location(value); at != null; at = at.inlinedAt()) {
          line(body.op(value), "at", at.line(), at.column(), at.scope());
        }
      }
    }
  }

  private void describe(Metadata node) {
    List<Object> parts = new ArrayList<>(List.of(node, "=", node.kind()));
    for (int i = 0; i < node.size(); i++) {
      parts.add(node.item(i));
    }
    for (Metadata.Field field : Metadata.Field.values()) {
      if (node.has(field)) {
        parts.add(field.label() + ":");
        parts.add(node.get(field));
      }
    }
    line(parts.toArray());
  }

  private void line(Object... parts) {
    for (Object part : parts) {
      out.append(part instanceof Metadata node ? name(node) : part).append(' ');
    }
    out.append('\n');
  }

  /** Text spells out an expression at each use, where bitcode shares it. */
  private String name(Metadata node) {
    if (node.kind() == Metadata.Kind.EXPRESSION) {
      List<Object> operations = new ArrayList<>();
      for (int i = 0; i < node.size(); i++) {
        operations.add(node.item(i));
      }
      return operations.toString();
    }
    if (numbers.putIfAbsent(node, nodes.size()) == null) {
      nodes.add(node);
    }
    return "!" + numbers.get(node);
  }
}
