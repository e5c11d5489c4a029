package dev.heddle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Heddle;
import dev.heddle.Source;
import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.Failure;
import dev.heddle.cli.common.ShellWords;
import dev.heddle.cli.common.UsageException;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  static final String KERNEL =
      """
      define ptx_kernel void @mark(ptr addrspace(1) %out) {
        store i32 1, ptr addrspace(1) %out
        ret void
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -O2                                                   | 6.3 | sm_75
          -mcpu=sm_80                                           | 7.0 | sm_80
          --mcpu sm_80 --mattr +ptx81                           | 8.1 | sm_80
          -mcpu=sm_60 -mcpu=sm_90a -O=3                         | 8.0 | sm_90a
          -mattr=+ptx80,+ptx87,+ptx70 -mattr= -mattr=+ptx71     | 8.7 | sm_75
          -mattr=+sm_86,+sm_70                                  | 7.1 | sm_86
          -mcpu=sm_80 -mattr=+sm_90                             | 7.0 | sm_80
          -march=nvptx64 -mtriple nvptx64-nvidia-cuda -mcpu=    | 6.3 | sm_75
          -asm-verbose=false -relocation-model pic -filetype=asm | 6.3 | sm_75
          -frame-pointer=none -data-sections -mattr=-ptx80,+ptx70 | 7.0 | sm_75
          """)
  void optionsChooseTheTarget(String options, String version, String gpu) {
    Outcome outcome = compile(options);
    assertEquals("", outcome.err());
    assertTrue(
        outcome.out().contains(".version " + version + "\n.target " + gpu + "\n"), outcome.out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --nosuch                     | unknown option '--nosuch'
          -mcpu                        | '-mcpu' needs a value
          -mcpu=sm_999                 | unknown GPU 'sm_999'
          -mattr=+avx2                 | '-mattr' takes a list of +ptxNN and +sm_NN, not '+avx2'
          -mattr=+ptx0                 | no PTX version 0.0
          -mattr=+ptx4294967295        | takes a list of +ptxNN
          -mattr=+ptx79                | unknown PTX version +ptx79
          -mcpu=sm_90 -mattr=+ptx70    | ptx78
          -mtriple=nvptx-nvidia-cuda   | the only architecture is nvptx64
          -O=4                         | from 0 to 3, not '4'
          -filetype=exe                | fatbin or null, not 'exe'
          -nvptx-short-ptr=maybe       | true or false, not 'maybe'
          -nvvm-reflect-add=x          | NAME=NUMBER
          --print-after=nosuch         | not 'nosuch'
          --threads 0                  | from 1 to
          a.ll b.ll                    | two inputs
          missing.ll                   | missing.ll: error: cannot read the file: No such file
          --link missing.bc            | missing.bc: error: cannot read the file
          --libdevice missing.bc       | missing.bc: error: cannot read the file
          -o missing/out.ptx           | cannot write 'missing/out.ptx': No such file
          --batch - a.ll               | each line names its own input
          --batch missing              | cannot read 'missing'
          """)
  void aBadCommandLineGetsOneLine(String options, String message) {
    Outcome outcome = compile(options);
    assertEquals(1, outcome.status(), outcome.err());
    assertEquals("", outcome.out());
    assertEquals(1, outcome.err().lines().count(), outcome.err());
    assertTrue(outcome.err().contains(message), outcome.err());
  }

  @Test
  void anErrorInTheInputHasItsPlace() {
    Outcome outcome = Outcome.withInput(KERNEL.replace("i32 1", "i32 %nothing"));
    assertEquals(1, outcome.status());
    assertTrue(outcome.err().matches("<stdin>:2:\\d+: error: .*nothing.*\n"), outcome.err());
  }

  @Test
  void theCommandLineOverridesTheEnvironment() {
    CompileFlags flags = CompileFlags.parse("-mcpu=sm_70 '-mattr=+ptx87'");
    var arguments = new Arguments(List.of("-mcpu=sm_89"));
    assertTrue(arguments.advance());
    flags.accept(arguments);
    String ptx =
        flags
            .compile(
                new Heddle(),
                Source.of("k", KERNEL),
                new PrintStream(PrintStream.nullOutputStream()))
            .text();
    assertTrue(ptx.contains(".version 8.7\n.target sm_89\n"), ptx);
  }

  @Test
  void aBadOptionInTheEnvironmentSaysWhereItIs() {
    var error = assertThrows(UsageException.class, () -> CompileFlags.parse("-nosuch"));
    assertTrue(error.getMessage().startsWith("in HEDDLE_FLAGS: "), error.getMessage());
  }

  @Test
  void reportsGoToStandardErrorAndChangeNothing() {
    Outcome outcome = compile("--time-passes --print-after=all");
    assertEquals(compile("").out(), outcome.out());
    assertTrue(outcome.err().contains("@mark("), outcome.err());
    assertTrue(outcome.err().endsWith("100.0%  total\n"), outcome.err());
  }

  @Test
  void theNullFileTypeWritesNothing() {
    assertEquals(new Outcome(0, "", ""), compile("-filetype=null"));
  }

  @Test
  void helpAndVersionNeedNoInput() {
    assertEquals(new Outcome(0, Help.TEXT, ""), Outcome.of("-help"));
    assertEquals(new Outcome(0, "Heddle " + Heddle.version() + "\n", ""), Outcome.of("--version"));
  }

  @Test
  void onlyABugGivesStatus70AndATrace() {
    Failure bug = Failure.of(new IllegalStateException());
    assertEquals(70, bug.status());
    assertTrue(bug.report().contains("\tat "));
    Failure memory = Failure.of(new OutOfMemoryError());
    assertEquals(1, memory.status());
    assertTrue(memory.report().matches("heddle: error: out of memory.*HEDDLE_OPTS=-Xmx.*\n"));
  }

  private static Outcome compile(String options) {
    return Outcome.withInput(KERNEL, ShellWords.split(options).toArray());
  }
}
