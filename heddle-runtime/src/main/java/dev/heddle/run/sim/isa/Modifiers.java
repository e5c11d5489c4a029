package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.ptx.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A mnemonic, cut at its dots. */
final class Modifiers {
  final String opcode;
  final String[] words;

  /** The type that each word names, if it names one. */
  final @Nullable Type[] types;

  Modifiers(String mnemonic) {
    String[] parts = mnemonic.split("\\.", -1);
    opcode = parts[0];
    words = Arrays.copyOfRange(parts, 1, parts.length);
    types = new Type[words.length];
    for (int i = 0; i < words.length; i++) {
      types[i] = Type.named(words[i]);
    }
  }
}
