package dev.heddle.cli.nvvm;

import dev.heddle.Options;
import dev.heddle.cli.common.Caller;
import dev.heddle.cli.common.Console;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * libNVVM in the background compiler, which is warm where a program's own JVM would still be slow.
 * Programs whose environments lead to one toolkit share a listener, for as long as the server
 * lives.
 */
public final class SharedListeners {
  private static final Set<String> TOOLKIT_VARIABLES = Set.of("PATH", "CUDA_HOME", "CUDA_PATH");

  private final Map<Map<String, String>, NvvmListener> listeners = new ConcurrentHashMap<>();

  /** Options can name files, which only a process of the caller's is sure to find later. */
  public static boolean canServe(Caller caller) {
    return caller.environment().getOrDefault("HEDDLE_FLAGS", "").isBlank();
  }

  /** Answers {@code heddle nvvm}. */
  public void introduce(Caller caller, Console console) {
    var variables = new HashMap<>(caller.environment());
    variables.keySet().retainAll(TOOLKIT_VARIABLES);
    listeners.compute(variables, SharedListeners::usable).introduce(console);
  }

  private static NvvmListener usable(Map<String, String> variables, @Nullable NvvmListener old) {
    if (old != null && old.isReachable()) {
      return old;
    }
    return NvvmListener.open(Options.defaults().withEnvironment(variables));
  }

  public boolean hasWorkedWithin(Duration time) {
    return listeners.values().stream().anyMatch(listener -> listener.hasWorkedWithin(time));
  }
}
