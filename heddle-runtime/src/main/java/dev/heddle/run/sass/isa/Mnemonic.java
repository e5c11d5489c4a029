package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.number.Rounding;
import java.util.ArrayList;
import java.util.List;

/**
 * An opcode and its modifiers. A decoder takes each that it obeys; any that is left is an error.
 */
final class Mnemonic {
  private final String opcode;
  private final List<String> modifiers;

  Mnemonic(String text) {
    modifiers = new ArrayList<>(List.of(text.split("\\.", -1)));
    opcode = modifiers.removeFirst();
  }

  String opcode() {
    return opcode;
  }

  boolean has(String modifier) {
    return modifiers.remove(modifier);
  }

  /** Takes the first modifier that is one of these, and returns it, or else nothing. */
  String either(String... choices) {
    List<String> wanted = List.of(choices);
    for (int i = 0; i < modifiers.size(); i++) {
      if (wanted.contains(modifiers.get(i))) {
        return modifiers.remove(i);
      }
    }
    return "";
  }

  /** Takes a modifier that must be one of these. */
  String oneOf(String... choices) {
    String found = either(choices);
    if (found.isEmpty()) {
      finish();
      throw new Unsupported("form of " + opcode + " without ." + String.join(" or .", choices));
    }
    return found;
  }

  /** Takes modifiers that change no result. */
  void ignore(String... hints) {
    modifiers.removeAll(List.of(hints));
  }

  /** Takes the direction of a rounding, to a floating-point number or to a whole one. */
  Rounding rounding() {
    return switch (either("RN", "RZ", "RM", "RP", "TRUNC", "FLOOR", "CEIL")) {
      case "RZ", "TRUNC" -> Rounding.TO_ZERO;
      case "RM", "FLOOR" -> Rounding.DOWN;
      case "RP", "CEIL" -> Rounding.UP;
      default -> Rounding.NEAREST_EVEN;
    };
  }

  void finish() {
    if (!modifiers.isEmpty()) {
      throw new Unsupported("modifier ." + modifiers.getFirst());
    }
  }
}
