package dev.heddle.cli.server;

import static dev.heddle.cli.server.Installation.await;
import static dev.heddle.cli.server.Installation.awaitEnd;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.cli.Outcome;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a server starts and ends, and what its callers get when it fails. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class ServerLifeTest {
  private static final String COMPILE = "heddle k.ll -o -";
  private static final Outcome PTX = Outcome.withInput(Installation.KERNEL);

  private Installation heddle;

  @BeforeEach
  void install(@TempDir Path scratch) throws IOException {
    heddle = new Installation(scratch);
  }

  @AfterEach
  void stop() {
    heddle.close();
  }

  @Test
  void statusCountsTheJobsAndStopEndsIt() throws Exception {
    assertEquals("not running\n", heddle.run("heddle server status").out());
    ProcessHandle server = heddle.start();
    assertEquals(PTX, heddle.run(0, COMPILE));
    assertEquals(
        "running as process " + server.pid() + "; jobs served: 1\n",
        heddle.run("heddle server status").out());
    assertEquals(new Outcome(0, "stopped\n", ""), heddle.run("heddle server stop"));
    assertFalse(heddle.folder.isLocked());
    assertEquals(new Outcome(0, "not running\n", ""), heddle.run("heddle server stop"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"export HEDDLE_SERVER=off", "ulimit -t 100", "export HEDDLE_OPTS=-Xmx1g"})
  void someCallersStartNone(String setting) {
    assertEquals(PTX, heddle.run(setting + "; " + COMPILE));
    String status = heddle.run(setting + "; heddle server status").out();
    assertTrue(status.startsWith("not running\nnot used here: "), status);
  }

  @Test
  void manyCallersAtOnceStartOne() throws Exception {
    String build = "for i in $(seq 16); do heddle k.ll -o $i.s & done; wait; cat *.s; rm *.s";
    assertEquals(new Outcome(0, PTX.out().repeat(16), ""), heddle.run(build));
    heddle.awaitServer();
    assertEquals(new Outcome(0, PTX.out().repeat(16), ""), heddle.run(0, build));
    assertEquals(1, heddle.serversStarted());
  }

  @Test
  void itHoldsNothingOfItsFirstCallerAndHasNoPort() throws Exception {
    // The outcome comes only once every writer has closed the caller's pipes.
    String script = "exec 3>&1 5>lock 63>&2; SECRET=1 " + COMPILE;
    assertEquals(PTX, heddle.run(Tools.program("bash") + " -c '" + script + "'"));
    var server = new Proc(Long.toString(heddle.awaitServer().pid()));
    assertEquals(heddle.folder.path, server.workingFolder());
    assertFalse(server.environment().containsKey("SECRET"));
    try (var descriptors = Files.list(server.descriptor(0).getParent())) {
      for (Path descriptor : descriptors.toList()) {
        String file = Files.readSymbolicLink(descriptor).toString();
        assertFalse(file.matches("pipe:.*|.*/work/lock"), file);
        if (file.startsWith("socket:")) {
          // The JVM wakes its own threads through a pair of sockets that have no name.
          String unnamed = " " + file.replaceAll("\\D", "") + "\n";
          assertTrue(Files.readString(Path.of("/proc/net/unix"), ISO_8859_1).contains(unnamed));
        }
      }
    }
  }

  @Test
  void itEndsWhenIdle() throws Exception {
    heddle.run("HEDDLE_SERVER_IDLE=0 " + COMPILE);
    await(() -> Files.exists(heddle.folder.pid) && !heddle.folder.isLocked());
    assertEquals("", Files.readString(heddle.folder.log));
  }

  @Test
  void aFolderThatOthersCanEnterIsNotUsed() throws Exception {
    ProcessHandle server = heddle.start();
    Files.setPosixFilePermissions(
        heddle.folder.home(), PosixFilePermissions.fromString("rwxrwxrwx"));
    assertEquals(PTX, heddle.run(1, COMPILE));
    awaitEnd(server);
    assertEquals(PTX, heddle.run(1, COMPILE));
    assertEquals(1, heddle.serversStarted());
    assertTrue(heddle.run("heddle server status").out().contains("only you"));
  }

  @Test
  void aLinkInPlaceOfTheFolderIsNotFollowed() throws Exception {
    var mode = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
    Path elsewhere = Files.createDirectory(heddle.work.resolve("elsewhere"), mode);
    Files.createSymbolicLink(heddle.folder.home(), elsewhere);
    assertEquals(PTX, heddle.run(1, COMPILE));
    assertEquals(List.of(), List.of(elsewhere.toFile().list()));
  }

  @Test
  void aNewArchiveGetsANewServer() throws Exception {
    ProcessHandle old = heddle.start();
    Files.writeString(heddle.root.resolve("runtime/lib/modules"), "newer");
    assertEquals(PTX, heddle.run(1, COMPILE));
    awaitEnd(old);
    heddle.run(COMPILE);
    assertNotEquals(old.pid(), heddle.awaitServer().pid());
  }

  @Test
  void anotherInstallationDoesNotGetThisOnesServer() throws Exception {
    heddle.start();
    heddle.run("cp -R '" + heddle.root + "' copy");
    Installation.script(heddle.work.resolve("copy/runtime/bin/java"), "echo the copy");
    assertEquals("the copy\n", heddle.run("copy/bin/" + COMPILE).out());
  }

  @Test
  void aChangedSourceOfACheckoutIsBuiltFirst() throws Exception {
    Path source = heddle.root.resolve("heddle-cli/src/main/java/Main.java");
    Path built = Files.createDirectories(heddle.root.resolve("target/launcher"));
    Files.createDirectories(heddle.root.resolve("heddle-cli/src/training"));
    Files.createDirectories(source.getParent());
    Files.writeString(source, "before");
    Files.createFile(heddle.root.resolve("pom.xml"));
    Files.createFile(heddle.root.resolve("heddle-cli/pom.xml"));
    Installation.script(heddle.root.resolve("bin/find-jdk"), "echo building >&2; exit 1");
    Files.writeString(built.resolve("stamp"), heddle.root + "\n" + heddle.java + "\n");
    heddle.start();
    assertEquals(PTX, heddle.run(0, COMPILE));
    Files.writeString(source, "after!");
    assertEquals(new Outcome(1, "", "building\n"), heddle.run(COMPILE));
  }

  @Test
  void aDeadServerIsReplaced() throws Exception {
    ProcessHandle dead = heddle.start();
    dead.destroyForcibly();
    await(() -> !heddle.folder.isLocked());
    assertNotEquals(dead.pid(), heddle.start().pid());
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "TERM", "STOP"})
  void aCallerOutlivesItsServer(String signal) throws Exception {
    ProcessHandle server = heddle.start();
    Process caller = startLongJob("<k.ll");
    heddle.run("kill -" + signal + " " + server.pid());
    if (!signal.equals("TERM")) {
      Files.delete(heddle.work.resolve("held"));
    }
    assertEquals(PTX, Outcome.await(caller));
    awaitEnd(server);
  }

  @Test
  void aLongJobIsNotTakenForAStuckOne() throws Exception {
    heddle.start();
    Process caller = startLongJob("k.ll -o -");
    // Each sleeper lasts a second, and the client gives up after five without a sign of life.
    var sleepers = new HashSet<ProcessHandle>();
    await(() -> {
      caller.children().forEach(sleepers::add);
      return sleepers.size() > 6 || !caller.isAlive();
    });
    Files.delete(heddle.work.resolve("held"));
    assertEquals(PTX, Outcome.await(caller));
    assertEquals(1, heddle.ownProcesses());
  }

  @Test
  void aCallerThatIsKilledTakesItsJobWithIt() throws Exception {
    ProcessHandle server = heddle.start();
    Process caller = startLongJob("k.ll");
    caller.destroy();
    await(() -> server.children().findAny().isEmpty());
    assertEquals(PTX, heddle.run(0, COMPILE));
    assertFalse(Files.exists(heddle.work.resolve("k.s")));
  }

  @Test
  void aServerThatRunsOutOfMemoryLeavesTheJobToTheCaller() throws Exception {
    String script = Files.readString(heddle.java);
    Files.writeString(
        heddle.java,
        script.replace(
            "\nexec ",
            "\n[ ! -p requests ] || export _JAVA_OPTIONS='-Xmx12m -Xms12m -Xmn4m'\nexec "));
    ProcessHandle server = heddle.start();
    var module = new StringBuilder("define void @f(ptr %p) {\n%v0 = load <1024 x i32>, ptr %p\n");
    for (int i = 1; i <= 300; i++) {
      module.append("%%v%d = mul <1024 x i32> %%v%d, %%v0\n".formatted(i, i - 1));
    }
    module.append("store <1024 x i32> %v300, ptr %p\nret void\n}\n");
    Files.writeString(heddle.work.resolve("big.ll"), module);
    assertEquals(new Outcome(0, "", ""), heddle.run(1, "heddle big.ll -O0 -filetype=null"));
    awaitEnd(server);
  }

  /** A job that, the first time it is done, waits in ptxas until the file "held" is deleted. */
  private Process startLongJob(String arguments) throws Exception {
    Installation.script(
        heddle.work.resolve("tools/ptxas"),
        """
        cd "$WORK" || exit
        mkdir first 2>/dev/null || exit 0
        touch held
        while [ -e held ]; do sleep 0.05; done
        """);
    String command = "WORK=$PWD PATH=$PWD/tools:$PATH exec heddle --verify " + arguments;
    Process caller = heddle.shell(command).start();
    await(() -> Files.exists(heddle.work.resolve("held")));
    return caller;
  }
}
