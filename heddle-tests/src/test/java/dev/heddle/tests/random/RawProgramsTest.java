package dev.heddle.tests.random;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.cli.Outcome;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Inlining, slot splitting, and the control flow and loop passes keep what a program computes. */
class RawProgramsTest {
  @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
  void optimisedProgramPrintsTheSame(@ForAll long seed) {
    String program = new RawProgram(seed).text();
    Outcome plain = run(program, "-O0");
    assertEquals(0, plain.status(), plain.err());
    assertEquals(plain, run(program, "-O3"));
  }

  private static Outcome run(String program, String level) {
    return Outcome.withInput(
        program, "run", "-", "--kernel", "main", "--grid", 1, "--block", 1, level);
  }
}
