package dev.heddle.cli.run;

import static dev.heddle.cli.run.Commands.SAXPY;
import static dev.heddle.cli.run.Commands.assertFails;
import static dev.heddle.cli.run.Commands.assertPrints;
import static dev.heddle.cli.run.Commands.run;

import dev.heddle.cli.Outcome;
import dev.heddle.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
  @TempDir Path folder;

  @Test
  void aLaunchRecordedFromLlcVerifiesWithHeddle() {
    String ptx = Tools.run(Tools.llvm("llc"), "-mcpu=sm_75", SAXPY, "-o", "-");
    assertPrints(
        "",
        Outcome.withInput(
            ptx,
            "run",
            "-",
            "--grid=4",
            "--block=32",
            "--record",
            folder,
            100,
            0.1,
            "random:f32:100:1",
            "random:f32:100:2"));
    assertPrints("", replay("--verify", "--module", SAXPY, "--grid=2", "--block=64"));
  }

  @Test
  void verifiesExactlyOrWithinATolerance() {
    assertPrints("", run("ones", "y=values:f32:0,1.01,1.01 --block 3 --record", folder));
    assertPrints("", replay("--verify"));
    assertPrints("", replay("--block=1"));
    assertFails(
        "y[1] is 1.01 (0x3f8147ae), but 1.0 (0x3f800000) was recorded; 2 f32 elements differ",
        replay("--block=1", "--verify"));
    assertPrints("", replay("--block=1", "--tolerance=0.02"));
    assertPrints("", replay("--block=1", "--tolerance=0,0.02"));
    assertFails("2 u32 elements", replay("--block=1", "--tolerance=1", "--type=y=u32"));
    assertFails("takes a relative error", replay("--tolerance=-1"));
    assertPrints("", replay("--grid=2", "--check-races"));
    assertFails("data race on y", replay("--grid=2", "--same-value-races"));
  }

  @Test
  void aFaultIsRecordedAndHappensAgain() {
    assertFails("thread (1,0,0)", run("ones", "zeros:f32:1 --block 2 --record", folder));
    assertFails("thread (1,0,0)", replay());
    assertFails("already exists", run("ones", "zeros:f32:1 --record", folder));
  }

  @Test
  void needsARecording() {
    assertFails("this is no recording", replay());
    assertFails("name one recording", Outcome.of("replay"));
  }

  private Outcome replay(Object... options) {
    Object[] words = new Object[options.length + 2];
    words[0] = "replay";
    words[1] = folder;
    System.arraycopy(options, 0, words, 2, options.length);
    return Outcome.of(words);
  }
}
