package dev.heddle.cli.cuda.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class EntryPointsTest {
  /** A misspelt name would leave its function among those that the simulator lacks. */
  @Test
  void everyBodyHasASymbolInTheLibraries() throws IOException {
    Set<String> unknown = new TreeSet<>(EntryPoints.names());
    for (String file : List.of("cuda.def", "cuda.c", "cudart.def", "cudart.c")) {
      unknown.removeAll(
          Set.copyOf(List.of(Files.readString(Path.of("../native", file)).split("\\W+"))));
    }
    assertEquals(Set.of(), unknown);
  }
}
