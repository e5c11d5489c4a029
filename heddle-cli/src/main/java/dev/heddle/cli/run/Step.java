package dev.heddle.cli.run;

import dev.heddle.run.Launch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One launch of a command line.
 *
 * @param kernel what {@code --kernel} said, if it was given
 * @param arguments one word for each parameter of the kernel
 */
public record Step(@Nullable String kernel, Launch launch, List<String> arguments) {
  /** This launch as a command line would give it, for the named kernel. */
  public List<String> words(String name) {
    List<String> words = new ArrayList<>(List.of("--kernel", name));
    words.addAll(Shape.words(launch));
    words.addAll(arguments);
    return words;
  }
}
