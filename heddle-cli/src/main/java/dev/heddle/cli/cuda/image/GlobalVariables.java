package dev.heddle.cli.cuda.image;

import java.util.regex.Pattern;

/**
 * CUDA's programming guide promises that a variable in global memory is aligned to 256 bytes, and
 * programs rely on it. The simulator gives only what the PTX declares, so the promise is written
 * there, where a recording keeps it too.
 */
public final class GlobalVariables {
  /** A definition as compilers write it, with a smaller alignment. */
  private static final Pattern DEFINITION =
      Pattern.compile(
          "^(?<start>[ \\t]*+(?:\\.(?:visible|weak|common)\\s++)?\\.global\\s++"
              + "(?:\\.attribute\\(\\.managed\\)\\s++)?\\.align\\s++)(?:\\d\\d?|128)\\b",
          Pattern.MULTILINE);

  private GlobalVariables() {}

  /** Returns the same lines, with each global variable aligned as on a GPU. */
  public static String aligned(String ptx) {
    return DEFINITION.matcher(ptx).replaceAll("${start}256");
  }
}
