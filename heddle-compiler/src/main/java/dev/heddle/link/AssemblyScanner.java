package dev.heddle.link;

import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the names that a piece of PTX uses and does not declare. Opcodes, modifiers, registers with
 * a {@code %}, comments and strings are no names. Text that is not PTX is left for ptxas to judge.
 */
final class AssemblyScanner {
  /** What a name would be at the present point of a statement. */
  private enum Expected {
    OPCODE_OR_LABEL,
    GUARD,
    OPERAND,
    DECLARED,
    FUNCTION,
    PARAMETER
  }

  private static final String COMMENT_OPERAND = "${:comment}";

  private final String text;
  private final boolean inline;

  /** Where each name is first used outside the blocks that declare it. */
  private final Map<String, Integer> used = new LinkedHashMap<>();

  /** The names that are in scope, outermost first. */
  private final List<String> declared = new ArrayList<>();

  /** For each open block, where it starts in the text and in {@link #declared}. */
  private final IntList blocks = new IntList();

  private final List<String> parameters = new ArrayList<>();
  private String function = "";
  private boolean external;
  private Expected expected = Expected.OPCODE_OR_LABEL;
  private int at;

  /**
   * @param inline whether {@code $} starts an operand, and {@code $$} is a dollar sign
   */
  AssemblyScanner(String text, boolean inline) {
    this.text = text;
    this.inline = inline;
    while (at < text.length()) {
      token();
    }
    declared.forEach(used::remove);
  }

  /** The names that the rest of the module has to provide, in the order of the text. */
  Set<String> used() {
    return used.keySet();
  }

  /** The names that the text leaves declared. */
  List<String> declared() {
    return declared;
  }

  private void token() {
    int start = at;
    char first = text.charAt(at++);
    if (first <= ' ' || ((first == '/' || first == '$') && skipComment(start))) {
      return;
    }
    if (first == '"') {
      skipPast("\"");
    } else if (first == '.') {
      skipWord();
      directive(start);
    } else if (first == '%' || isWordPart(first)) {
      skipWord();
      word(start);
    } else {
      punctuation(first);
    }
  }

  private boolean skipComment(int start) {
    if (text.startsWith("/*", start)) {
      at++;
      skipPast("*/");
    } else if (text.startsWith("//", start) || text.startsWith(COMMENT_OPERAND, start)) {
      skipPast("\n");
    } else {
      return false;
    }
    return true;
  }

  private void skipPast(String end) {
    int found = text.indexOf(end, at);
    at = found < 0 ? text.length() : found + end.length();
  }

  /** A word includes operands such as <code>${0:c}</code>, and the parts of {@code shared::cta}. */
  private void skipWord() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (isWordPart(c)) {
        at++;
      } else if (c == '{' && inline && text.charAt(at - 1) == '$') {
        skipPast("}");
      } else if (c == ':' && text.startsWith("::", at)) {
        at += 2;
      } else {
        return;
      }
    }
  }

  private void directive(int start) {
    if (expected == Expected.OPCODE_OR_LABEL) {
      if (is(start, ".loc") || is(start, ".file")) {
        skipPast("\n");
        return;
      }
      boolean namesFunctions = is(start, ".calltargets") || is(start, ".alias");
      expected = namesFunctions ? Expected.OPERAND : Expected.DECLARED;
      external = is(start, ".extern");
    }
    if (expected == Expected.DECLARED && !external && (is(start, ".func") || is(start, ".entry"))) {
      expected = Expected.FUNCTION;
    }
  }

  private boolean is(int start, String directive) {
    return at - start == directive.length() && text.startsWith(directive, start);
  }

  private void word(int start) {
    if (expected == Expected.GUARD) {
      expected = Expected.OPCODE_OR_LABEL;
    } else if (expected == Expected.OPCODE_OR_LABEL) {
      if (isColonNext()) {
        declared.add(name(start));
      } else {
        expected = Expected.OPERAND;
      }
    } else if (isName(start)) {
      switch (expected) {
        case OPERAND -> used.putIfAbsent(name(start), start);
        case FUNCTION -> function = name(start);
        case PARAMETER -> parameters.add(name(start));
        default -> declared.add(name(start));
      }
    }
  }

  private boolean isColonNext() {
    int next = at;
    while (next < text.length() && text.charAt(next) <= ' ') {
      next++;
    }
    return text.startsWith(":", next);
  }

  private boolean isName(int start) {
    char first = text.charAt(start);
    return first == '$' ? !inline || text.startsWith("$$", start) : first > '9';
  }

  private String name(int start) {
    String word = text.substring(start, at);
    return inline ? word.replace("$$", "$") : word;
  }

  private void punctuation(char c) {
    if (c == ';') {
      endStatement();
    } else if (c == '{' && expected != Expected.OPERAND) {
      openBlock();
    } else if (c == '}' && expected != Expected.OPERAND) {
      closeBlock();
    } else if (c == '@' && expected == Expected.OPCODE_OR_LABEL) {
      expected = Expected.GUARD;
    } else if (c == '=' && expected == Expected.DECLARED) {
      expected = Expected.OPERAND;
    } else if (c == '(' && (expected == Expected.FUNCTION || expected == Expected.DECLARED)) {
      expected = Expected.PARAMETER;
    } else if (c == ')' && expected == Expected.PARAMETER) {
      expected = external ? Expected.DECLARED : Expected.FUNCTION;
    }
  }

  /** A prototype that is not {@code .extern} still needs a definition in this module. */
  private void endStatement() {
    if (!function.isEmpty()) {
      used.putIfAbsent(function, at);
    }
    function = "";
    parameters.clear();
    expected = Expected.OPCODE_OR_LABEL;
  }

  private void openBlock() {
    if (!function.isEmpty()) {
      declared.add(function);
      function = "";
    }
    blocks.add(at);
    blocks.add(declared.size());
    declared.addAll(parameters);
    endStatement();
  }

  /** Another statement of inline assembly may have opened the block. */
  private void closeBlock() {
    int outerNames = blocks.isEmpty() ? 0 : blocks.pop();
    int start = blocks.isEmpty() ? 0 : blocks.pop();
    while (declared.size() > outerNames) {
      String name = declared.removeLast();
      if (used.getOrDefault(name, -1) >= start) {
        used.remove(name);
      }
    }
    endStatement();
  }

  private static boolean isWordPart(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '$';
  }
}
