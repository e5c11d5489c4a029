package dev.heddle.run;

import static dev.heddle.run.Fixtures.PTX;
import static dev.heddle.run.Fixtures.assertRefused;
import static dev.heddle.run.Fixtures.pointers;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Verification.Difference;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordingTest {
  private static final Launch THREAD = Launch.of(1, 1);
  private static final Launch WARP = Launch.of(1, 32);

  /** Replays happen here too, beside the recorded memory, so every address differs. */
  @AutoClose private final Device device = Device.simulator();

  private final PtxModule module = device.load(PTX);
  private final Kernel saxpy = module.kernel("saxpy");
  @TempDir Path root;
  private Path folder;

  @BeforeEach
  void nameFolder() {
    folder = root.resolve("recording");
  }

  @Test
  void aReplayRaisesTheLimitsThatWereRaised(@TempDir Path empty) {
    try (Device device = Device.simulator();
        Device other = Device.simulator()) {
      device.setLimit(Limit.STACK, 4096);
      Buffer y = device.upload(new float[] {1});
      device.load(Fixtures.PTX).kernel("saxpy").record(empty, Launch.of(1, 1), 1, 2f, y, y);
      Recording.open(empty).replay(other);
      assertEquals(4096, other.limit(Limit.STACK));
      assertEquals(Limit.HEAP.defaultBytes(), other.limit(Limit.HEAP));
    }
  }

  @Test
  void aRecordingSaysWhetherMemoryWasWeak() {
    try (Device weak = Device.simulator(SimulatorOptions.defaults().withWeakMemory(true))) {
      Buffer y = weak.upload(new float[] {1});
      weak.load(PTX).kernel("saxpy").record(folder, THREAD, 1, 2f, y, y);
    }
    assertTrue(Recording.open(folder).weakMemory());
    assertFalse(Recording.open(Fixtures.resource("recording-v1")).weakMemory());
  }

  @Test
  void theKeptRecordingOfVersion1Replays() {
    Recording kept = Recording.open(Fixtures.resource("recording-v1"));
    assertTrue(kept.verify(device, Tolerance.EXACT).matches());
    assertFalse(edited(kept, "%n, %n, 1", "%n, %n, 2").verify(device, Tolerance.EXACT).matches());
  }

  /** Its kernel needs each of that release's limits, and stores addresses and an order of turns. */
  @Test
  void aRecordingOfTheFirstReleaseReplaysByItsRules() {
    Recording kept = Recording.open(Fixtures.resource("recording-0.1.0"));
    try (Device fresh = Device.simulator()) {
      assertEquals(List.of(), kept.verify(fresh, Tolerance.EXACT).differences());
      assertEquals(Limit.HEAP.defaultBytes(), fresh.limit(Limit.HEAP));
    }
    Recording other = edited(kept, "[%out+8], %address", "[%out+8], %out");
    try (Device fresh = Device.simulator()) {
      assertFalse(other.verify(fresh, Tolerance.EXACT).matches());
    }
  }

  @Test
  void aNewRecordingKeepsTheDefaultLimits() {
    Recording greedy = edited(recordSaxpy(), "st.global.f32 [%py], %y;", "alloca.u64 %py, 2048;");
    assertRefused(KernelException.class, "stack limit of 1024", () -> greedy.replay(device));
  }

  @Test
  void pointersToBuffersVariablesAndFunctionsFollowThemAndTheFolderMoves() throws IOException {
    recordChase();
    Recording moved = Recording.open(Files.move(folder, root.resolve("moved")));
    String shifted = ".global .b8 first[4096];\n.func other() { ret; }\n.visible .global";
    for (Recording recording : List.of(moved, edited(moved, ".visible .global", shifted))) {
      assertEquals(List.of(), recording.verify(device, Tolerance.EXACT).differences());
    }
  }

  @Test
  void onlyWhatTheLaunchReachesIsSaved() {
    device.allocate("unrelated", ElementType.U8, 8);
    recordChase();
    String manifest = Fixtures.read(folder.resolve("manifest.json"));
    assertTrue(manifest.contains("\"values\""));
    assertFalse(manifest.contains("unrelated"));
  }

  @Test
  void differencesNameTheFirstElementAndTheCount() {
    Recording recording = recordSaxpy().withLaunch(Launch.of(1, 1));
    Difference difference = recording.verify(device, Tolerance.EXACT).differences().getFirst();
    assertEquals(
        "y[1] is 20.0 (0x41a00000), but 21.0 (0x41a80000) was recorded; 2 f32 elements differ",
        difference.toString());
    assertTrue(recording.verify(device, new Tolerance(0.05, 0)).matches());
    assertFalse(recording.verify(device, new Tolerance(0, 1.25)).matches());
    assertFalse(
        recording.withType("y", ElementType.U32).verify(device, new Tolerance(1, 1)).matches());
  }

  @Test
  void aWriteToMemoryThatTheRecordedLaunchLeftAloneIsADifference() {
    String stray =
        "st.global.f32 [%px], %y; st.global.u32 [launches], %n; st.global.f32 [%py], %y;";
    Recording other = edited(recordSaxpy(), "st.global.f32 [%py], %y;", stray);
    List<Difference> differences = other.verify(device, Tolerance.EXACT).differences();
    assertEquals(List.of("x", "launches"), differences.stream().map(Difference::name).toList());
  }

  @Test
  void anotherModuleKeepsItsOwnInitialValuesButMustHaveTheVariablesThatWereSet() {
    Recording recording = recordChase();
    assertTrue(edited(recording, "handler", "$table").verify(device, Tolerance.EXACT).matches());
    Recording renamed = edited(recording, "bias", "other");
    assertRefused(RecordingException.class, "no variable 'bias'", () -> renamed.replay(device));
    Recording lacking = edited(recording, "entry chase", "entry other");
    assertRefused(RecordingException.class, "no kernel 'chase'", () -> lacking.replay(device));
    Recording wider = edited(recording, "both[16]", "both[24]");
    assertRefused(RecordingException.class, "[24] bytes, not [16]", () -> wider.replay(device));
  }

  @Test
  void aChangedVariableThatTheOtherModuleLacksIsListed() {
    Buffer table = device.upload(new long[] {device.upload(new int[1]).address()});
    module.kernel("chase").record(folder, THREAD, pointers(table, device.upload(new long[4])));
    Recording renamed = edited(Recording.open(folder), "launches", "count");
    assertEquals(List.of("launches"), renamed.verify(device, Tolerance.EXACT).uncompared());
  }

  @Test
  void overlappingWrappedBuffersStillAlias() {
    long base = device.upload(new float[] {1, 2, 3}).address();
    Buffer same = device.wrap("same", ElementType.F32, base, 2);
    saxpy.record(folder, WARP, 2, 1f, same, device.wrap("again", ElementType.F32, base, 3));
    assertTrue(Recording.open(folder).verify(device, Tolerance.EXACT).matches());
  }

  @Test
  void aFaultingLaunchIsRecordedAndFaultsAgain() {
    Buffer small = device.allocate("small", ElementType.F32, 1);
    assertThrows(KernelException.class, () -> saxpy.record(folder, WARP, 2, 1f, small, small));
    Recording recording = Recording.open(folder);
    assertRefused(KernelException.class, "small", () -> recording.replay(device));
    assertRefused(
        RecordingException.class, "faulted", () -> recording.verify(device, Tolerance.EXACT));
  }

  @Test
  void anExistingRecordingIsNotOverwritten() {
    recordSaxpy();
    assertRefused(RecordingException.class, "already exists", this::recordChase);
    assertEquals("saxpy", Recording.open(folder).kernel());
  }

  @Test
  void aFailedRecordingLeavesNothingThatLooksComplete() throws IOException {
    assertRefused(
        RecordingException.class, "Device.wrap", () -> saxpy.record(folder, WARP, 0, 1f, 64L, 0L));
    assertRefused(RecordingException.class, "interrupted", () -> Recording.open(folder));
    try (Stream<Path> left = Files.list(folder)) {
      assertEquals(List.of(), left.toList());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "version": 1     | "version": 2           | format version 2 is newer
          heddle-recording | other                  | $.format must be
          "kernel"         | kernel                 | the JSON is damaged
          "kernel"         | "colonel"              | $.kernel is missing
          "module.ptx"     | 3                      | $.module must be a string
          "grid": [        | "grid": [1,            | $.grid must be three sizes
          "block": [       | "block": [1.5,         | $.block[0] must be a whole number
          "03000000"       | "3"                    | $.arguments[0] must be pairs of hexadecimal
          "f32"            | "f8"                   | $.buffers[0].type must be an element type
          "bytes": 12      | "bytes": 4000000000000 | has 12 bytes, but the manifest says
          "3.before.bin"   | "gone.bin"             | gone.bin: no such file
          "3.before.bin"   | "."                    | not a regular file
          "3.before.bin"   | "../outside"           | leads outside the folder
          "module.ptx"     | "link"                 | leads outside the folder
          """)
  void aDamagedManifestIsRefused(String good, String bad, String words) throws IOException {
    recordSaxpy();
    Files.createSymbolicLink(
        folder.resolve("link"), Files.write(root.resolve("outside"), new byte[12]));
    Path manifest = folder.resolve("manifest.json");
    Files.writeString(manifest, Files.readString(manifest).replace(good, bad));
    assertRefused(RecordingException.class, words, () -> Recording.open(folder));
  }

  @Test
  void everyTruncationOfTheManifestIsRefused() throws IOException {
    recordSaxpy();
    Path manifest = folder.resolve("manifest.json");
    String whole = Files.readString(manifest).strip();
    for (int length = 0; length < whole.length(); length++) {
      Files.writeString(manifest, whole.substring(0, length));
      assertRefused(RecordingException.class, "manifest.json", () -> Recording.open(folder));
    }
    Files.writeString(manifest, "\uFEFF" + whole.replace("\n", "\r\n"));
    assertEquals("saxpy", Recording.open(folder).kernel());
  }

  private Recording recordSaxpy() {
    Buffer x = device.upload("x", ElementType.F32, MemorySegment.ofArray(new float[] {1, 2, 3}));
    Buffer y = device.upload("y", ElementType.F32, MemorySegment.ofArray(new float[] {10, 20, 30}));
    saxpy.record(folder, WARP, 3, 0.5f, x, y);
    return Recording.open(folder);
  }

  /** Records a second launch, which reaches {@code values} only through a pointer in a buffer. */
  private Recording recordChase() {
    module.variable("bias").write(MemorySegment.ofArray(new int[] {1000}));
    Buffer values =
        device.upload("values", ElementType.I32, MemorySegment.ofArray(new int[] {4, 5}));
    Buffer table = device.upload(new long[] {values.slice(1, 1).address()});
    MemorySegment argument = pointers(table, device.allocate("out", ElementType.U64, 4));
    module.kernel("chase").launch(THREAD, argument);
    module.kernel("chase").record(folder, THREAD, argument);
    return Recording.open(folder);
  }

  private static Recording edited(Recording recording, String from, String to) {
    assertTrue(recording.ptx().contains(from));
    return recording.withModule("edited.ptx", recording.ptx().replace(from, to));
  }
}
