package dev.heddle.testing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One expectation of a file test, such as {@code ; CHECK-NEXT: ret;}.
 *
 * @param line where it stands in the test
 * @param kind where its match has to be
 * @param text literal text with {@code {{regex}}}, {@code [[NAME:regex]]} and {@code [[NAME]]}
 *     parts
 */
public record Check(int line, Kind kind, String text) {
  /** The suffix after the prefix. */
  public enum Kind {
    /** No suffix: anywhere after the previous match. */
    PLAIN,
    /** On the line after the previous match. */
    NEXT,
    /** On the line of the previous match. */
    SAME,
    /** Nowhere between the previous match and the next. */
    NOT,
    /** In any order with its neighbours of this kind. */
    DAG,
    /** Found first, so that the checks between two labels see only the text between them. */
    LABEL,
    /** The compilation fails, with this in its message. */
    ERROR,
    /** The compilation succeeds, with this in its warnings. */
    WARNING
  }

  private static final Pattern PART =
      Pattern.compile(
          "\\{\\{(?<regex>.*?\\}*)\\}\\}|\\[\\[(?<name>[A-Za-z]\\w*)(?::(?<definition>.*?))?\\]\\]|(?<blanks>[ \\t]+)|.");

  /** The checks of a test that have one of the prefixes, with each {@code COUNT-n} repeated. */
  public static List<Check> parse(List<String> lines, List<String> prefixes) {
    Pattern directive =
        Pattern.compile(
            ";\\s*(?:" + String.join("|", prefixes) + ")(?:-COUNT-(\\d+)|-([A-Z]+))?:(.*)");
    var checks = new ArrayList<Check>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher found = directive.matcher(lines.get(i));
      if (found.find()) {
        Kind kind = found.group(2) == null ? Kind.PLAIN : Kind.valueOf(found.group(2));
        var check = new Check(i + 1, kind, found.group(3).strip());
        if (check.text.isEmpty()) {
          throw new IllegalArgumentException(check + " is empty");
        }
        for (int n = found.group(1) == null ? 1 : Integer.parseInt(found.group(1)); n > 0; n--) {
          checks.add(check);
        }
      }
    }
    return checks;
  }

  /**
   * The text as a regular expression, in which each definition is a group named by {@link #group}.
   */
  Pattern pattern(Map<String, String> variables) {
    var regex = new StringBuilder();
    var definedHere = new HashSet<String>();
    for (Matcher part = PART.matcher(text); part.find(); ) {
      String name = part.group("name");
      if (part.group("regex") != null) {
        regex.append("(?:").append(part.group("regex")).append(')');
      } else if (part.group("definition") != null) {
        definedHere.add(name);
        regex
            .append("(?<")
            .append(group(name))
            .append('>')
            .append(part.group("definition"))
            .append(')');
      } else if (name == null) {
        regex.append(part.group("blanks") != null ? "[ \\t]+" : Pattern.quote(part.group()));
      } else if (definedHere.contains(name)) {
        regex.append("\\k<").append(group(name)).append('>');
      } else if (variables.containsKey(group(name))) {
        regex.append(Pattern.quote(variables.get(group(name))));
      } else {
        throw new IllegalArgumentException(this + " uses " + name + " before its definition");
      }
    }
    return Pattern.compile(regex.toString(), Pattern.MULTILINE);
  }

  /** A group's name may not have underscores. */
  private static String group(String variable) {
    return variable.replace("_", "Underscore");
  }

  @Override
  public String toString() {
    return "line " + line + ": " + (kind == Kind.PLAIN ? "" : kind + ": ") + text;
  }
}
