package dev.heddle.bench.kernels;

import dev.heddle.run.Dim3;
import dev.heddle.run.Launch;
import dev.heddle.run.Tolerance;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One line of a launch table: {@code KERNEL GRID BLOCK [shared=BYTES] [tolerance=ERROR] ARG...}.
 *
 * @param kernel matches the whole of a kernel's name
 */
record Step(Pattern kernel, Launch launch, Tolerance tolerance, List<String> arguments) {
  static Step parse(List<String> line) {
    if (line.size() < 3) {
      throw new IllegalArgumentException("a launch needs a kernel, a grid and a block");
    }
    Deque<String> words = new ArrayDeque<>(line);
    Pattern kernel = Pattern.compile(words.remove());
    Launch launch = Launch.of(size(words.remove()), size(words.remove()));
    int shared = Integer.parseInt(option(words, "shared="));
    double error = Double.parseDouble(option(words, "tolerance="));
    return new Step(
        kernel, launch.withSharedBytes(shared), new Tolerance(error, error), List.copyOf(words));
  }

  private static String option(Deque<String> words, String name) {
    boolean present = !words.isEmpty() && words.element().startsWith(name);
    return present ? words.remove().substring(name.length()) : "0";
  }

  private static Dim3 size(String text) {
    int[] sizes = Arrays.stream((text + ",1,1").split(",")).mapToInt(Integer::parseInt).toArray();
    return new Dim3(sizes[0], sizes[1], sizes[2]);
  }
}
