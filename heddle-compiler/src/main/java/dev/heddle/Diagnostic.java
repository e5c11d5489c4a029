package dev.heddle;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning, with its place in the input.
 *
 * @param severity whether it stopped the compilation
 * @param file the {@linkplain Source#name() name of the source}
 * @param line the line, counted from 1, or 0 where there is none, as in bitcode
 * @param column the column, counted from 1, or 0 where there is none
 * @param function the function in which it arose, or null where that is not known
 * @param message what is wrong, and what to change
 */
public record Diagnostic(
    Severity severity, String file, int line, int column, @Nullable String function, String message)
    implements Serializable {

  /** How serious a diagnostic is. */
  public enum Severity {
    /** There is no PTX. */
    ERROR,
    /** There is PTX, but it may not be what was meant. */
    WARNING
  }

  /** An error about a source as a whole. */
  static Diagnostic error(String file, String message) {
    return new Diagnostic(Severity.ERROR, file, 0, 0, null, message);
  }

  /** Returns {@code file:line:column: error: message}, with the function if there is one. */
  @Override
  public String toString() {
    var text = new StringBuilder(file);
    if (line > 0) {
      text.append(':').append(line);
      if (column > 0) {
        text.append(':').append(column);
      }
    }
    text.append(severity == Severity.ERROR ? ": error: " : ": warning: ");
    if (line == 0 && function != null) {
      text.append("in function '").append(function).append("': ");
    }
    text.append(message);
    // A line number says little to someone whose front end generated the text.
    if (line > 0 && function != null && !message.contains("@" + function)) {
      text.append(" (in function '").append(function).append("')");
    }
    return text.toString();
  }
}
