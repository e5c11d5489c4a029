package dev.heddle.cli.run;

import static dev.heddle.cli.run.Commands.KERNELS;
import static dev.heddle.cli.run.Commands.SAXPY;
import static dev.heddle.cli.run.Commands.assertFails;
import static dev.heddle.cli.run.Commands.assertPrints;
import static dev.heddle.cli.run.Commands.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.cli.Outcome;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
  @TempDir Path folder;

  @Test
  void compilesIrAndRunsItsOnlyKernel() {
    assertPrints(
        "0.0 3.0 6.0 9.0\n",
        Outcome.of(
            "run",
            SAXPY,
            "-O3",
            "--grid=2",
            "--block=2",
            4,
            2,
            "iota:f32:4",
            "y=iota:f32:4",
            "--print=y"));
  }

  @Test
  void timesMachineCode() {
    Tools.program("nvdisasm");
    String line = "--device=sass --stats --grid=1 --block=2 2 2 iota:f32:2 y=iota:f32:2 --print=y";
    Outcome outcome = Outcome.of((Object[]) ("run " + SAXPY + " " + line).split(" "));
    assertEquals("0.0 3.0\n", outcome.out());
    assertTrue(outcome.err().matches("(?s) *\\d+  warp instructions\n *\\d+  cycles\n.* FFMA\n.*"));
  }

  @Test
  void tellsPtxByItsContents() throws IOException {
    String ptx = "\uFEFF" + Files.readString(KERNELS).replace("\n", "\r\n");
    assertPrints(
        "", Outcome.withInput(ptx, "run", "-", "--kernel=idle", "--grid=1", "--block=1", 0));
    assertFails(
        "<stdin>:2: error",
        Outcome.withInput(".version 7.0\n.bad", "run", "-", "--grid=1", "--block=1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          idle    | values:i8:-1,0x7f --print arg0                           | -1 127
          idle    | a=iota:bf16:2x2 --print a                                | 0.0 1.0;2.0 3.0
          idle    | a=values:u16:1,2 --print a:u32                           | 131073
          idle    | 0 --set weights=values:f32:1.5 --print weights:f32       | 1.5 0.0
          scalars | 255 -2 -0.0 f32:1 o=zeros:i64:4 --print o                | 255 -2 -9223372036854775808 1065353216
          scalars | 0 0 -.5 f32:0 o=zeros:f64:4 --print o                    | 0.0 0.0 -0.5 0.0
          scalars | 0 0 -inf f32:0 o=zeros:f64:4 --print o --threads 2       | 0.0 0.0 -Infinity 0.0
          sum     | struct:i8:-1,i32:20,o=zeros:i32:1,i16:300 --print o      | 319
          sum     | packed:i8:1,pad:3,i32:2,zeros:i32:1,i64:3 --print arg0.3 | 6
          sum     | struct:array:repeat:i8:4:1,2,i32:20,o=values:i32:7,8,... --print o | 21 8
          idle    | a=repeat:u8:2x3:1,2 --print a                            | 1 2 1;2 1 2
          idle    | a=uniform:i32:3:-2..-1 --print a                         | -2 -2 -2
          idle    | a=rising:i32:4:2..3 --print a                            | 0 2 4 6
          scalars | 0 0 0 0 o=iota:i64:4 --print o                           | 0 0 0 0
          idle    | y=zeros:f32:3 --then --kernel ones --grid 1 --block 1 @y+4 --print y | 0.0 1.0 0.0
          ones    | y=zeros:f32:3 --block 2 --print y                        | 1.0 1.0 0.0
          """)
  void passesAndPrints(String kernel, String line, String rows) {
    assertPrints(rows.replace(';', '\n') + "\n", run(kernel, line));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .align 64 .b8 map[128] | cvta.param.u64 at, map;  | tensormap:2x4:nan:iota:f32:3x4
          .u64 map               | ld.param.u64 at, [map];  | tensormap:2x4:nan:x=iota:f32:3x4
          .align 64 .b8 map[192] | cvta.param.u64 at, map+64; | struct:i32:1,tensormap:2x4:nan:iota:f32:3x4
          """)
  void passesATensorMap(String parameter, String address, String word) {
    String ptx =
        """
        .version 8.0
        .target sm_90
        .address_size 64
        .global .align 16 .f32 out[8];
        .entry box(.param %s) {
          .shared .align 128 .b8 tile[32]; .shared .b64 bar; .reg .b64 at; .reg .pred done;
          %s
          mbarrier.init.shared.b64 [bar], 1; mbarrier.arrive.expect_tx.shared.b64 _, [bar], 32;
          cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes
              [tile], [at, {0, 2}], [bar];
          wait: mbarrier.try_wait.parity.shared.b64 done, [bar], 0; @!done bra wait;
          cp.async.bulk.global.shared::cta.bulk_group [out], [tile], 32;
          cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;
        }
        """
            .formatted(parameter, address);
    assertPrints(
        "8.0 9.0 10.0 11.0 NaN NaN NaN NaN\n",
        Outcome.withInput(ptx, "run", "-", "--grid=1", "--block=1", word, "--print=out"));
  }

  @Test
  void pointsIntoAnEarlierBuffer() {
    assertPrints(
        "1.0 3.0 3.0\n",
        Outcome.of(
            "run",
            SAXPY,
            "--grid=1",
            "--block=1",
            1,
            1,
            "x=values:f32:1,2,3",
            "@x+4",
            "--print=x"));
  }

  @Test
  void randomBuffersFollowTheirSeed() {
    String first = run("idle", "a=random:f64:4:7 --print a").out();
    assertPrints(first, run("idle", "a=random:f64:4:7 --print a"));
    assertNotEquals(first, run("idle", "a=random:f64:4 --print a").out());
  }

  @Test
  void savedFilesAreReadBackWithTheirShape() throws IOException {
    Path npy = folder.resolve("a b=c.npy");
    Path raw = folder.resolve("raw");
    assertPrints("", run("idle", "a=iota:i16:2x3", "--save=a=" + npy, "--save=a=" + raw));
    assertPrints("0 1 2\n3 4 5\n", run("idle", "--print arg0", "npy:" + npy));
    assertPrints("0 1 2 3 4 5\n", run("idle", "--print a", "a=raw:i16:" + raw));
    assertFails("not a whole number of f64", run("idle", "", "raw:f64:" + raw));
    assertFails("is not a .npy file", run("idle", "", "npy:" + raw));
    assertEquals(128 + 12, Files.size(npy));
  }

  @Test
  void bfloatsAreSavedForNumpyAsFloats() {
    Path npy = folder.resolve("b.npy");
    assertPrints("", run("idl", "a=values:bf16:-1.5,256,inf", "--save=a=" + npy));
    assertPrints("-1.5 256.0 Infinity\n", run("idle", "--print arg0:f32", "npy:" + npy));
  }

  @Test
  void largeBuffersAreCopiedInPieces() {
    Path npy = folder.resolve("large.npy");
    assertPrints("", run("idle", "a=iota:u32:2x70000", "--save=a=" + npy));
    String out = run("idle", "--print arg0", "npy:" + npy).out();
    assertTrue(out.contains(" 65535 65536 ") && out.contains(" 69999\n70000 "));
    assertTrue(out.endsWith(" 139999\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          '<i2'  | '>i2'  | not little-endian
          '<i2'  | '<c8'  | holds '<c8'
          False  | True,  | Fortran order
          (2, 3, | (9, 3, | has 12 bytes for 27 i16 elements
          shape  | shap_  | not a plain array
          """)
  void refusesOtherNpyFiles(String good, String bad, String words) throws IOException {
    Path npy = folder.resolve("a.npy");
    assertPrints("", run("idle", "a=iota:i16:2x3", "--save=a=" + npy));
    Files.writeString(npy, Files.readString(npy, ISO_8859_1).replace(good, bad), ISO_8859_1);
    assertFails(words, run("idle", "", "npy:" + npy));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          other   | 0                                  | no kernel 'other'; it has idle, scalars
          idle    | 0 0                                | idle(ptr) needs 1 argument(s), not 2
          idle    | 5                                  | a pointer takes a buffer
          idle    | f64:1                              | must be ptr, not an f64
          idle    | zeros:f8:1                         | 'f8' is none of the types
          idle    | zeros:f32                          | a buffer is written like
          idle    | zeros:f32:-1                       | cannot have -1 elements
          idle    | zeros:u8:9999999999x9999999999     | too large
          idle    | zeros:f64:99999999999999           | bytes of arg0
          idle    | npy:missing.npy                    | cannot read 'missing.npy'
          idle    | @nothing                           | no buffer or variable is called 'nothing'
          idle    | @weights+9                         | weights has 8 bytes
          idle    | weights=zeros:u8:1                 | the name 'weights' is taken
          idle    | 0 --set weights=zeros:f32:3        | does not fit
          l       | 0                                  | kernels that fit 'l': idle, scalars
          idle    | 0 --time-limit 0                   | a number of seconds above 0
          idle    | 0 --host-threads 0                 | a number from 1 to 1024
          ones    | zeros:f32:64 --block 64 --instruction-limit 1 | 32 threads running, from thread (32,0,0)
          idle    | a=zeros:u8:1 --save a=no/such/file | there is no folder
          idle    | a=zeros:u8:1 --save a=.            | It is a folder
          idle    | 0 --block 33,32                    | 1056 threads
          idle    | 0 --grid 1,1,1,1                   | one to three whole numbers
          idle    | 0 --device gpu --stats             | --stats needs --device cpu
          idle    | 0 --colour                         | unknown option
          scalars | 256 0 0 f32:0 0                    | 256 is out of range for u8
          scalars | 0 1.5 0 f32:0 0                    | '1.5' is not a number of type u32
          scalars | 0 0 0 1 0                          | does not say what type
          sum     | struct:i8:1,i32:2                  | must be 24 bytes, not a struct of 8 bytes
          idle    | uniform:f32:3:1..1                 | a range is written LOW..HIGH
          idle    | repeat:f32:3                       | numbers must follow
          sum     | struct:array:zeros:f64:5000        | no kernel takes more than
          idle    | 0 --then 0                         | give the launch's shape
          idle    | 0 --record r --then --grid 1 --block 1 | a recording holds one launch
          sum     | struct:1                           | needs a type
          ones    | y=zeros:f32:1 --block 2 --print y  | error: kernel ones: thread (1,0,0) of block (0,0,0)
          ones    | y=zeros:f32:1 --grid 2 --same-value-races | data race on y at offset 0
          """)
  void refuses(String kernel, String line, String words) {
    assertFails(words, run(kernel, line));
  }

  @Test
  void aByteMayHaveAnOrderInANpyFile() throws IOException {
    Path npy = folder.resolve("a.npy");
    assertPrints("", run("idle", "a=iota:i8:2", "--save=a=" + npy));
    Files.writeString(npy, Files.readString(npy, ISO_8859_1).replace("|i1", "<i1"), ISO_8859_1);
    assertPrints("0 1\n", run("idle", "--print arg0", "npy:" + npy));
  }

  @Test
  void theModuleIsNeverReplaced() throws IOException {
    Path module = Files.copy(KERNELS, folder.resolve("module.ptx"));
    assertFails(
        "is an input",
        Outcome.of(
            "run",
            module,
            "--kernel=idle",
            "--grid=1",
            "--block=1",
            "a=zeros:u8:1",
            "--save=a=" + module));
  }

  @Test
  void statisticsGoToStandardError() {
    Outcome outcome = run("ones", "zeros:f32:8 --block 8 --stats --schedule 3 --time");
    assertEquals("", outcome.out());
    assertTrue(outcome.err().contains(" 40  instructions\n"), outcome.err());
    assertTrue(outcome.err().contains(" 8    4-byte global store\n"), outcome.err());
    assertTrue(outcome.err().contains("ones took "), outcome.err());
  }
}
