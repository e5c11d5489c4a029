package dev.heddle.cli.run;

import dev.heddle.cli.common.Arguments;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the launches of a command line, which {@code --then} separates. */
public final class Steps {
  private final List<Step> finished = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private Shape shape = new Shape();
  private @Nullable String kernel;

  /** Takes the word at the cursor if it describes a launch, and returns whether it did. */
  public boolean accept(Arguments word) {
    if (!word.isOption()) {
      arguments.add(word.word());
      return true;
    }
    switch (word.name()) {
      case "kernel" -> kernel = word.value();
      case "then" -> startNext();
      default -> {
        return shape.accept(word);
      }
    }
    return true;
  }

  /** The launches, in their order. */
  public List<Step> all() {
    List<Step> all = new ArrayList<>(finished);
    all.add(current());
    return all;
  }

  private void startNext() {
    finished.add(current());
    arguments.clear();
    shape = new Shape();
    kernel = null;
  }

  private Step current() {
    return new Step(kernel, shape.launch(), List.copyOf(arguments));
  }
}
