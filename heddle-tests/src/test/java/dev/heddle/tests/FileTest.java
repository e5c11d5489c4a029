package dev.heddle.tests;

import static java.util.stream.Collectors.partitioningBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.heddle.cli.Outcome;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.testing.Check;
import dev.heddle.testing.Check.Kind;
import dev.heddle.testing.FileCheck;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs each {@code RUN} line of each file test. docs/contributing.md gives their syntax. */
class FileTest {
  private static final Path ROOT = Path.of("src/test/resources/filetests");
  private static final String RUN = "; RUN:";

  @TestFactory
  List<DynamicTest> fileTests() throws IOException {
    var tests = new ArrayList<DynamicTest>();
    for (Path file : chosenFiles()) {
      List<String> lines = Files.readAllLines(file);
      List<String> runs = lines.stream().filter(line -> line.startsWith(RUN)).toList();
      assertFalse(runs.isEmpty(), file + " has no RUN line");
      for (String run : runs) {
        String name = ROOT.relativize(file) + run.substring(RUN.length());
        tests.add(
            dynamicTest(name, () -> new Run(file, run.substring(RUN.length())).verify(lines)));
      }
    }
    assertFalse(tests.isEmpty(), "no file test is chosen");
    return tests;
  }

  /** A folder named "inputs" holds the modules that tests link. */
  private static List<Path> chosenFiles() throws IOException {
    Pattern chosen = Pattern.compile(System.getProperty("filetests", ""));
    try (Stream<Path> files = Files.walk(ROOT)) {
      return files
          .filter(file -> file.toString().endsWith(".ll") && !file.getParent().endsWith("inputs"))
          .filter(file -> chosen.matcher(ROOT.relativize(file).toString()).find())
          .sorted()
          .toList();
    }
  }

  private static final class Run {
    private static final String PREFIXES = "--check-prefix=";

    private final List<String> prefixes = new ArrayList<>(List.of("CHECK"));
    private final List<String> command = new ArrayList<>();
    private boolean assembles = true;

    Run(Path file, String line) {
      command.addAll(List.of(file.toString(), "-o", "-"));
      for (String word : ShellWords.split(line)) {
        if (word.startsWith(PREFIXES)) {
          prefixes.addAll(List.of(word.substring(PREFIXES.length()).split(",", -1)));
        } else if (word.equals("--no-ptxas")) {
          assembles = false;
        } else if (word.equals("--needs-libdevice")) {
          command.add("--libdevice=" + Tools.libdevice());
        } else {
          command.add(word.replace("%S", file.getParent().toString()));
        }
      }
      if (assembles && Tools.has("ptxas")) {
        command.add("--verify");
      }
    }

    void verify(List<String> lines) {
      List<Check> checks = Check.parse(lines, prefixes);
      assertFalse(
          checks.stream().allMatch(check -> check.kind() == Kind.NOT),
          "empty output would pass: check for something that must be there");
      List<Check> errors = checks.stream().filter(check -> check.kind() == Kind.ERROR).toList();
      Outcome outcome = Outcome.of(command.toArray());
      assertEquals(errors.isEmpty() ? 0 : 1, outcome.status(), outcome.err());
      if (errors.isEmpty()) {
        verifySuccess(checks, outcome);
      } else {
        FileCheck.verify(errors, outcome.err());
      }
    }

    private void verifySuccess(List<Check> checks, Outcome outcome) {
      Map<Boolean, List<Check>> byWarning =
          checks.stream().collect(partitioningBy(check -> check.kind() == Kind.WARNING));
      boolean printsIr = command.stream().anyMatch(word -> word.contains("-print-after"));
      FileCheck.verify(byWarning.get(true), outcome.err());
      FileCheck.verify(byWarning.get(false), printsIr ? outcome.err() : outcome.out());
      if (assembles) {
        // The checks hold, but without ptxas the test is not complete.
        Tools.program("ptxas");
      }
    }
  }
}
