package dev.heddle.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds kernels by what people call them: a C++ name, or a part of one. */
final class KernelNames {
  /** A blank that does not stand between two words, as in {@code float *}. */
  private static final Pattern IDLE_BLANK = Pattern.compile("(?<!\\w)\\s+|\\s+(?!\\w)");

  private KernelNames() {}

  /** Returns the kernels that fit best: by their own name, by whole words, or else by any part. */
  static List<String> matching(List<String> kernels, String wanted) {
    if (kernels.contains(wanted)) {
      return List.of(wanted);
    }
    String part = tight(wanted);
    String quoted = Pattern.quote(part);
    List<Predicate<String>> tests =
        List.of(
            Pattern.compile("^(void )?([^<(]*::)?" + quoted + "([<(]|$)").asPredicate(),
            Pattern.compile("(?<!\\w)" + quoted + "(?!\\w)").asPredicate(),
            name -> name.contains(part));
    Map<String, String> spellings = new HashMap<>();
    kernels.forEach(kernel -> spellings.put(kernel, tight(Demangler.demangle(kernel))));
    for (Predicate<String> test : tests) {
      List<String> found =
          kernels.stream().filter(kernel -> test.test(spellings.get(kernel))).toList();
      if (!found.isEmpty()) {
        return found;
      }
    }
    return kernels.stream().filter(kernel -> kernel.contains(wanted)).toList();
  }

  /** Returns a kernel's name with its C++ spelling, where it has one. */
  static String describe(String kernel) {
    String spelling = Demangler.demangle(kernel);
    return spelling.equals(kernel) ? kernel : spelling + " [" + kernel + "]";
  }

  private static String tight(String name) {
    return IDLE_BLANK.matcher(name).replaceAll("");
  }
}
