package dev.heddle.emit.ptx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What PTX allows in a name, and the names that the emitter keeps for itself. */
public final class Identifiers {
  /** Stands for a dot in a name, as in llc. */
  static final String SEPARATOR = "_$_";

  // The names that exist within a function. Each but the first two is followed by a number.
  public static final String RESULT = "func_retval0";
  public static final String CALL_RESULT = "$retval";
  public static final String ARGUMENT = "$param";
  static final String FRAME = "__local_depot";
  public static final String PROTOTYPE = "$L__prototype";

  public static final String LABEL_PREFIX = "$L__";
  static final String NAME = "$L__name";
  static final String PLACE = "$L__at";
  static final String PARAMETER = "_param_";

  private static final List<String> RESERVED_PREFIXES = List.of(ARGUMENT, FRAME, LABEL_PREFIX);
  // No manual mentions A7, but ptxas defines it.
  private static final List<String> RESERVED_WORDS =
      List.of(RESULT, CALL_RESULT, "_", "$", "WARP_SZ", "A7", "function_name", "inlined_at");

  private Identifiers() {}

  /** Whether a symbol may have this name. */
  static boolean isFreeIdentifier(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (!isIdentifierPart(name.charAt(i))) {
        return false;
      }
    }
    for (String prefix : RESERVED_PREFIXES) {
      if (name.startsWith(prefix)) {
        return false;
      }
    }
    return !name.isEmpty() && !isDigit(name.charAt(0)) && !RESERVED_WORDS.contains(name);
  }

  /** A name that a symbol may have, as close to the given one as can be. */
  static String identifier(String name) {
    StringBuilder legal = new StringBuilder();
    boolean number = true;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      number &= isDigit(c);
      if (isIdentifierPart(c)) {
        legal.append(c);
      } else if (c == '.' || c == '@' || c == '<' || c == '>') {
        legal.append(SEPARATOR);
      } else {
        legal.append("_$").append(Integer.toHexString(c)).append('_');
      }
    }
    String spelled = legal.toString();
    return isFreeIdentifier(spelled) ? spelled : (number ? "__unnamed_" : SEPARATOR) + spelled;
  }

  /** The function that could have a parameter of this name, or null. */
  static @Nullable String parameterOwner(String name) {
    int digits = name.length();
    while (digits > 0 && isDigit(name.charAt(digits - 1))) {
      digits--;
    }
    int end = digits - PARAMETER.length();
    return digits < name.length() && name.startsWith(PARAMETER, end)
        ? name.substring(0, end)
        : null;
  }

  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isIdentifierPart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$';
  }
}
