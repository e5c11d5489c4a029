package dev.heddle.cli.cc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.cli.Main;
import dev.heddle.cli.Outcome;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CcCommandTest {
  private static final String SOURCE = "a $b'.cu";

  /** What a kernel's stub needs, so that no test waits for CUDA's headers. */
  private static final String HEADER =
      """
      struct dim3 { unsigned x, y, z; };
      extern "C" int cudaLaunchKernel(const void *, dim3, dim3, void **, unsigned long, struct S *);
      """;

  private static final String KERNEL =
      """
      #include "runtime.h"
      __attribute__((global)) void k(float *p) { BODY; }
      """;

  @TempDir Path folder;
  @TempDir Path temporary;

  @BeforeEach
  void writeSource() throws IOException {
    Files.writeString(folder.resolve("runtime.h"), HEADER);
    write("p[0] = p[1] * p[2] + p[3] / p[4]");
  }

  @AfterEach
  void leavesNoTemporaryFile() {
    assertEquals(List.of(), List.of(temporary.toFile().list()));
  }

  private void write(String body) throws IOException {
    Files.writeString(folder.resolve(SOURCE), KERNEL.replace("BODY", body));
  }

  private static List<String> clang(String options) {
    Path toolkit = Tools.libdevice().resolve("../../..").normalize();
    var words =
        new ArrayList<>(List.of(Tools.llvm("clang++").toString(), "--cuda-path=" + toolkit));
    words.addAll(List.of("-nocudainc", "-Wno-unknown-cuda-version", "--offload-arch=sm_80"));
    words.addAll(List.of(options.split(" ")));
    words.add(SOURCE);
    return words;
  }

  private Outcome run(ProcessBuilder command) {
    command.directory(folder.toFile()).environment().put("TMPDIR", temporary.toString());
    return Outcome.ofProcess(command, "");
  }

  private Outcome heddle(String options, String... own) {
    var words = new ArrayList<>(List.of(own));
    words.addFirst("cc");
    words.addAll(clang(options));
    return run(Outcome.java(Main.class, words.toArray()));
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name), ISO_8859_1);
  }

  @ParameterizedTest
  @CsvSource({
    "-O2, fma.rn.f32",
    "-O2 -ffp-contract=off, mul.rn.f32",
    "-O2 -fgpu-flush-denormals-to-zero, fma.rn.ftz.f32",
    "-Os -mllvm -nvptx-prec-divf32=0, div.approx.f32",
    "-O0 -g, '.target sm_80, debug'"
  })
  void clangsOptionsReachTheBackEnd(String options, String expected) {
    String ptx = heddle(options + " --cuda-device-only -S -o -").out();
    assertTrue(ptx.contains("Heddle") && ptx.contains(expected), ptx);
  }

  @Test
  void heddleCanBeTheOnlyOptimiser() {
    Outcome outcome =
        heddle("-O2 --cuda-device-only -S -o -", "--optimize", "--print-after", "read");
    assertTrue(outcome.err().contains("alloca"), outcome.err());
    assertFalse(outcome.out().contains(".local"), outcome.out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"--offload-new-driver", "--no-offload-new-driver -fgpu-rdc"})
  void anObjectHasEachGpusCodeAndClangsSideFiles(String driver) throws IOException {
    String options = driver + " --offload-arch=sm_90 -O2 -g -c -o k.o -MD -MJ k.json";
    assertEquals(new Outcome(0, "", ""), run(new ProcessBuilder(clang(options))));
    String dependencies = read("k.d");
    for (String name : List.of("k.o", "k.d", "k.json")) {
      Files.delete(folder.resolve(name));
    }
    assertEquals(new Outcome(0, "", ""), heddle(options));
    assertEquals(dependencies, read("k.d"));
    assertTrue(read("k.json").contains("k.o"));
    assertTrue(read("k.o").contains("-arch sm_80") && read("k.o").contains("-arch sm_90"));
  }

  @Test
  void aResponseFileMayExceedTheLimitOfACommandLine() throws IOException {
    write("*p = VALUE");
    String huge = "-DUNUSED=" + "x".repeat(200_000);
    Files.writeString(folder.resolve("more"), huge + " \"-DVALUE=2 + 2\" -O1 -S -o -");
    Outcome outcome = heddle("--cuda-device-only @more");
    assertTrue(
        outcome.out().matches("(?s).*Heddle.*(0f40800000|1082130432).*"), outcome.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "int unused, -c -Wall -lm",
    "*p = missing, -c",
    "*p = 1, -c --no-such-option",
    "*p = 1, -E -P",
    "*p = 1, --version"
  })
  void messagesAndStatusAreClangs(String body, String options) throws IOException {
    write(body);
    assertEquals(run(new ProcessBuilder(clang(options))), heddle(options));
  }

  @Test
  void aFailureOfPtxasGivesClangsStatus() throws IOException {
    write("asm volatile(\"nonsense;\")");
    Outcome outcome = heddle("-c");
    assertTrue(outcome.err().contains("ptxas command failed with exit code 255"), outcome.err());
    assertEquals(1, outcome.status());
  }

  @Test
  void aFailedLinkIsReportedAsClangDoes() {
    Outcome outcome = heddle("--no-offload-new-driver");
    assertEquals(1, outcome.status());
    String last = "error: linker command failed with exit code 1 (use -v to see invocation)\n";
    assertTrue(outcome.err().endsWith(last), outcome.err());
  }

  @Test
  void heddlesMessagesNameTheSourceAndObeyTheSwitchForWarnings() throws IOException {
    write("__nvvm_atom_add_gen_i((int *) p, 1)");
    String options = "-O1 --cuda-device-only -S -o k.s";
    assertTrue(heddle(options).err().startsWith(SOURCE + ": warning: "));
    assertEquals(new Outcome(0, "", ""), heddle(options + " -w"));
  }

  @Test
  void aWordMayHoldAnyCharacter() {
    String listing = "Target: x\n \"cc\" \"a\n \\\"b\\\"\n\\$\\\\\" \"\"\n \"ld\"\n";
    assertEquals(
        List.of(new ClangJob(List.of("cc", "a\n \"b\"\n$\\", "")), new ClangJob(List.of("ld"))),
        ClangJob.parse(listing));
  }

  @Test
  void llvmIsNeverUsedUnnoticed() {
    Outcome outcome = heddle("-c --offload-new-driver -fgpu-rdc -foffload-lto");
    assertEquals(1, outcome.status());
    assertTrue(outcome.err().contains("remove -foffload-lto"), outcome.err());
  }

  @Test
  void aLauncherThatHidesClangIsRefused() {
    Outcome outcome = heddle("-c", "env");
    assertTrue(outcome.err().contains("'env' is not clang"), outcome.err());
  }

  @Test
  void bytesThatWouldChangeOnTheirWayAreRefused() throws IOException {
    Files.writeString(folder.resolve("more"), "-DNAME=caf\u00e9", ISO_8859_1);
    Outcome outcome = heddle("-c @more");
    assertTrue(outcome.err().contains("is not UTF-8"), outcome.err());
  }

  @Test
  void aCommandIsNeeded() {
    assertTrue(Outcome.of("cc", "--optimize").err().contains("name a command"));
    assertTrue(Outcome.of("cc", "no-such-clang").err().contains("no-such-clang"));
  }
}
