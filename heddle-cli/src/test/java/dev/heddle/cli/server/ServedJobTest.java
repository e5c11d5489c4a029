package dev.heddle.cli.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heddle.cli.Outcome;
import dev.heddle.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With a server running, a script gives what it gives without one. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class ServedJobTest {
  private static Installation heddle;

  @BeforeAll
  static void start(@TempDir Path scratch) throws Exception {
    heddle = new Installation(scratch);
    Files.writeString(heddle.work.resolve("bad.ll"), Installation.KERNEL.replace("1", "%x"));
    Files.writeString(
        heddle.work.resolve("sine.ll"),
        """
        declare float @__nv_sinf(float)
        define float @f(float %x) {
          %y = call float @__nv_sinf(float %x)
          ret float %y
        }
        """);
    Installation.script(heddle.work.resolve("tools/ptxas"), "echo \"ptxas fatal : $MARK\"; exit 1");
    heddle.start();
  }

  @AfterAll
  static void stop() {
    heddle.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "heddle k.ll -o -",
        "heddle --version",
        "heddle bad.ll",
        "heddle .//bad.ll",
        "heddle k.ll -o /dev/null",
        "mkdir in && cd in && cp ../k.ll a.ll && heddle a.ll && cat a.s && ls -l a.s | cut -c-10",
        "ln -s \"$(command -v heddle)\" llc && ./llc k.ll -o -",
        "ln -s made link && heddle k.ll -o link && cat made",
        "printf '%s\\n' k.ll -o - >arguments && heddle @arguments",
        "heddle k.ll --link sine.ll --no-libdevice -o -",
        "HEDDLE_FLAGS='-mcpu=sm_90 \"-O1\"' heddle k.ll -o -",
        "MARK=mine PATH=$PWD/tools:$PATH heddle k.ll --verify",
        "cat k.ll | heddle",
        "heddle <bad.ll",
        "(echo not IR; cat k.ll) >two && (read -r line && heddle && cat) <two",
        "(echo before; heddle k.ll -o -; echo after) >log && cat log",
        "heddle k.ll -o - --print-after=read 2>&1",
        "heddle k.ll -o - >/dev/full",
        "heddle k.ll -o - >&-",
        "heddle <&-",
        "n=$(printf 'd\\377') && mkdir $n && cp k.ll $n && (cd $n && heddle k.ll && cat k.s); rm -r $n",
        "mkfifo closed && exec 5<>closed 6>closed 5<&- && heddle k.ll -o - >&6",
        "n=$(printf -- '-a \"b\"\\n$(c) \\\\n\\t*\\001\\303\\201`d`;') && cp -- bad.ll \"$n\" && heddle -- \"$n\"",
        "heddle -mcpu '' k.ll -mtriple '' -o -"
      })
  void theServerDoesIt(String script) {
    assertSameAsAlone(0, script);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat k.ll | heddle /dev/stdin -o -",
        "heddle /dev/stdin -o - <k.ll",
        "heddle /dev/fd/8 -o /dev/fd/9 8<k.ll 9>&1",
        "ln -s /proc/self/cwd here && heddle here/k.ll -o -",
        "heddle k.ll -o /dev/stdout >log && cat log",
        "mkfifo pipe; cat k.ll >pipe & heddle pipe -o -",
        "mkfifo pipe; cat pipe & heddle k.ll -o pipe; wait",
        "umask 073 && heddle k.ll && ls -l k.s | cut -c-10",
        "ulimit -f 100 && heddle k.ll -o -",
        "MARK=mine PATH=tools:$PATH heddle k.ll --verify",
        "heddle --nosuch",
        "heddle missing.ll",
        "heddle k.ll -o missing/k.s",
        "heddle -o missing/k.s <k.ll",
        "heddle -o k.ll <k.ll",
        "echo k.ll | heddle --batch -",
        "n=$(printf 'a\\377') && cp k.ll \"$n\" && heddle \"$n\" -o -; rm \"$n\"",
        "HEDDLE_OPTS=-XX:+NoSuchOption heddle k.ll",
        "HEDDLE_SERVER=off heddle k.ll -o -"
      })
  void theCallerDoesIt(String script) {
    assertSameAsAlone(1, script);
  }

  @Test
  void aDeletedWorkingFolderIsNamed() {
    String message = assertSameAsAlone(0, "mkdir g && cd g && rmdir ../g && heddle").err();
    assertTrue(message.endsWith("error: the working folder has been deleted\n"), message);
  }

  @Test
  void noOtherNameStandsInForOneThatIsNotUtf8() {
    Outcome outcome = assertSameAsAlone(1, "heddle k.ll -o \"$(printf 'a\\377')\"");
    assertTrue(outcome.err().contains("is not UTF-8"), outcome.err());
  }

  @Test
  void theToolkitsProgramsRunInTheCallersTemporaryFolder() {
    String script = "sed -i 's|$MARK|${PWD%/*}|' tools/ptxas\n";
    String variables = "TMPDIR=$PWD/tools PATH=$PWD/tools:$PATH ";
    String message = assertSameAsAlone(0, script + variables + "heddle k.ll --verify").err();
    assertTrue(message.endsWith("/new/tools\n"), message);
  }

  @Test
  void aProgramThatHeddleRunsHasTheCallersVariables() throws Exception {
    Installation.script(heddle.work.resolve("clang"), "echo \"$root $java $home $LC_ALL\"");
    assertEquals(
        new Outcome(0, "a b c'\n POSIX\n", ""),
        heddle.run("root=a java=b home=\"c'\n\" LC_ALL=POSIX heddle cc ./clang"));
  }

  @Test
  void machineCodeKeepsItsBytes() {
    String ptxas = "PATH=" + Tools.program("ptxas").getParent() + ":$PATH ";
    String script = ptxas + "heddle k.ll -filetype=obj -o - >cubin && od -An -c cubin";
    assertTrue(assertSameAsAlone(0, script).out().contains("E   L   F"));
  }

  @Test
  void theToolkitIsTheCallers() {
    String toolkit = "mkdir -p cuda/libdevice && echo nonsense >cuda/libdevice/libdevice.10.bc\n";
    String message = assertSameAsAlone(0, toolkit + "CUDA_HOME=$PWD/cuda heddle sine.ll").err();
    assertTrue(message.contains("cuda/libdevice"), message);
    assertSameAsAlone(1, toolkit + "CUDA_HOME=cuda heddle sine.ll");
  }

  @Test
  void aFileThatKeepsItsSizeAndDateIsReadAgain() throws Exception {
    for (int number : new int[] {11, 12}) {
      String library = "define float @__nv_sinf(float %x) { ret float " + number + ".0 }";
      Files.write(heddle.work.resolve(number + ".bc"), Tools.bitcode(library));
    }
    String script = "cat %s.bc >lib && touch -r k.ll lib && heddle sine.ll --libdevice lib -o -";
    assertNotEquals(heddle.run(0, script.formatted(11)), heddle.run(0, script.formatted(12)));
  }

  @Test
  void spooledInputSurvivesADeclinedJob() {
    // These messages are more than the client passes on.
    String module = "(cat k.ll; for i in $(seq 99); do sed \"s/@k/@k$i/\" k.ll; done)";
    Outcome outcome = assertSameAsAlone(1, module + " | heddle --print-after=all 2>/dev/null");
    assertTrue(outcome.out().contains("k99"), outcome.out());
  }

  @Test
  void aCallerWithFewerRightsDoesItItself() throws Exception {
    assumeTrue(Proc.SELF.rights().contains("NoNewPrivs:\t0"));
    assertSameAsAlone(1, Tools.program("setpriv") + " --no-new-privs heddle k.ll -o -");
  }

  @Test
  void aCallerWithMountsOfItsOwnSeesThose() {
    String unshare = Tools.program("unshare") + " --map-root-user --mount ";
    assumeTrue(heddle.run(unshare + "true").status() == 0);
    String script = unshare + "sh -c 'mount --bind bad.ll k.ll && heddle k.ll -o -'";
    assertEquals(1, assertSameAsAlone(1, script).status());
    assertEquals(1, heddle.serversStarted());
  }

  private static Outcome assertSameAsAlone(int ownProcesses, String script) {
    String inNewFolder =
        "rm -rf new && mkdir new && cp -R *.ll tools new && cd new || exit 99\n" + script;
    Outcome alone = heddle.runAlone(inNewFolder);
    assertEquals(alone, heddle.run(ownProcesses, inNewFolder));
    return alone;
  }
}
