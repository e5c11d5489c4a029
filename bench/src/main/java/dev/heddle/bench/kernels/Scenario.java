package dev.heddle.bench.kernels;

import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.UsageException;
import dev.heddle.cli.run.Step;
import dev.heddle.cli.run.Steps;
import dev.heddle.run.Tolerance;
import java.util.ArrayList;
import java.util.List;

/**
 * Launches that follow one another on the same buffers. They are written as for {@code heddle run},
 * but that {@code --kernel} is a regular expression.
 *
 * @param ignored the buffers that are not compared
 */
record Scenario(List<Step> steps, Tolerance tolerance, List<String> ignored) {
  static Scenario parse(List<String> words) {
    var steps = new Steps();
    double error = 0;
    List<String> ignored = new ArrayList<>();
    for (var word = new Arguments(words); word.advance(); ) {
      if (!steps.accept(word)) {
        switch (word.name()) {
          case "tolerance" -> error = Double.parseDouble(word.value());
          case "ignore" -> ignored.addAll(List.of(word.value().split(",")));
          default -> throw new UsageException("unknown option '" + word.word() + "'");
        }
      }
    }
    return new Scenario(steps.all(), new Tolerance(error, error), ignored);
  }

  /** The words for {@code heddle run} that launch these kernels in the first steps. */
  List<String> words(List<String> kernels) {
    List<String> words = new ArrayList<>();
    for (int i = 0; i < kernels.size(); i++) {
      words.addAll(i == 0 ? List.of() : List.of("--then"));
      words.addAll(steps.get(i).words(kernels.get(i)));
    }
    return words;
  }
}
