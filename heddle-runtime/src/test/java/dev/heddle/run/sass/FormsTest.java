package dev.heddle.run.sass;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import dev.heddle.run.PtxModule;
import dev.heddle.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** ptxas is the oracle: its code for each row of {@code forms.txt} must give what the PTX gives. */
final class FormsTest {
  private static final int BLOCKS = 16;
  private static final int THREADS = 64;

  /** Each thread reads three inputs of 64 bits, and writes two results over them. */
  private static final int WORDS = 3;

  private static final Pattern CHOICE = Pattern.compile("<([^<>]*)>");

  private static final List<String> ROWS = readRows();
  private static final long[] INPUTS = inputs();
  private static Device simulator;
  private static Device sass;
  private static PtxModule ptx;
  private static PtxModule machineCode;

  /** One module holds every row, since starting ptxas and nvdisasm is most of the time. */
  @BeforeAll
  static void load() {
    Tools.program("ptxas");
    Tools.program("nvdisasm");
    var text = new StringBuilder(".version 8.0\n.target sm_80\n.address_size 64\n");
    rows().forEach(i -> text.append(kernel(i)));
    simulator = Device.simulator();
    sass = Device.sass();
    ptx = simulator.load(text.toString());
    machineCode = sass.load(text.toString());
  }

  @AfterAll
  static void close() {
    Stream.of(simulator, sass).filter(device -> device != null).forEach(Device::close);
  }

  static IntStream rows() {
    return IntStream.range(0, ROWS.size());
  }

  @ParameterizedTest
  @MethodSource("rows")
  void machineCodeGivesWhatItsPtxGives(int row) {
    long[] wanted = run(simulator, ptx, row);
    long[] got = run(sass, machineCode, row);
    for (int i = 0; i < wanted.length; i++) {
      int at = i;
      int first = i - i % WORDS;
      assertTrue(
          agree(wanted[i], got[i], i == first, ROWS.get(row)),
          () ->
              "%s of %x, %x, %x gives %x, not %x"
                  .formatted(
                      ROWS.get(row),
                      INPUTS[first],
                      INPUTS[first + 1],
                      INPUTS[first + 2],
                      got[at],
                      wanted[at]));
    }
  }

  private static String kernel(int row) {
    return """
    .visible .entry row%d(.param .u64 data) {
      .reg .pred %%p, %%q; .reg .b16 %%x, %%y, %%z, %%h; .reg .b32 %%a, %%b, %%c, %%r, %%t, %%u, %%m<4>;
      .reg .b64 %%A, %%B, %%C, %%R, %%T, %%global, %%shared, %%own;
      .shared .align 16 .b64 tile[64];
      mov.u32 %%t, %%tid.x; cvta.shared.u64 %%shared, tile; mad.wide.u32 %%shared, %%t, 8, %%shared;
      mov.u32 %%u, %%ctaid.x; mad.lo.u32 %%t, %%u, 64, %%t;
      ld.param.u64 %%global, [data]; mad.wide.u32 %%global, %%t, 24, %%global;
      ld.b64 %%A, [%%global]; ld.b64 %%B, [%%global+8]; ld.b64 %%C, [%%global+16];
      st.b64 [%%shared], %%C;
      mov.b64 {%%t, %%a}, %%A; mov.b64 {%%t, %%b}, %%B; mov.b64 {%%t, %%c}, %%C;
      mov.b32 {%%h, %%x}, %%a; mov.b32 {%%h, %%y}, %%b; mov.b32 {%%h, %%z}, %%c;
      lop3.b32 %%m0, %%a, 0x80608060, 0x40004000, 0xea; lop3.b32 %%m1, %%b, 0x80608060, 0x40004000, 0xea;
      lop3.b32 %%m2, %%c, 0x80608060, 0x40004000, 0xea; lop3.b32 %%m3, %%t, 0x80608060, 0x40004000, 0xea;
      setp.lt.s32 %%q, %%c, 0;
      mov.b32 %%r, 0; mov.b64 %%R, 0; mov.b16 %%h, 0; mov.pred %%p, 0;
      %s
      st.b64 [%%global], %%R; st.b32 [%%global+8], %%r; st.b16 [%%global+12], %%h;
      selp.b16 %%h, 1, 0, %%p; st.b16 [%%global+14], %%h;
    }
    """
        .formatted(row, ROWS.get(row).replace("~", ""));
  }

  /** PTX leaves open which operand's payload a NaN of 64 bits has. */
  private static boolean agree(long wanted, long got, boolean wide, String row) {
    if (wanted == got) {
      return true;
    }
    if (wide) {
      return row.contains(".f64")
          && Double.isNaN(Double.longBitsToDouble(wanted))
          && Double.isNaN(Double.longBitsToDouble(got));
    }
    float x = Float.intBitsToFloat((int) wanted);
    float y = Float.intBitsToFloat((int) got);
    return row.startsWith("~") && Math.abs(x - y) <= 1e-6 * Math.max(Math.abs(x), 1);
  }

  private static long[] run(Device device, PtxModule module, int row) {
    try (Buffer data = device.upload(INPUTS)) {
      module.kernel("row" + row).launch(Launch.of(BLOCKS, THREADS), data);
      return data.toLongArray();
    }
  }

  /** Random bits, and the edges of every format that starts at a word's top. */
  private static long[] inputs() {
    int[] edges = {
      0,
      1,
      2,
      31,
      32,
      33,
      64,
      -1,
      0x7fff_ffff,
      0x007f_ffff,
      0x0080_0000,
      0x3f80_0000,
      0x3fff_ffff,
      0x7f7f_ffff,
      0x7f80_0000,
      0x7fc0_0000,
      0x3c00_0001,
      0x7c00_7bff,
      0x03ff_7e00,
      0x000f_ffff,
      0x0010_0000,
      0x3ff0_0000,
      0x7fef_ffff,
      0x7ff0_0000,
      0x7ff8_0000,
      0x4f00_0000,
      0x43e0_0000
    };
    var random = new SplittableRandom(1);
    long[] values = new long[BLOCKS * THREADS * WORDS];
    for (int i = 0; i < values.length; i++) {
      long edge = edges[random.nextInt(edges.length)] ^ (random.nextBoolean() ? 0 : 1L << 31);
      values[i] =
          switch (random.nextInt(6)) {
            case 0, 1 -> random.nextLong();
            case 2 -> random.nextLong() >> random.nextInt(64);
            case 3 -> (edge << 32) | 0xffff_ffffL;
            default -> edge << 32;
          };
    }
    return values;
  }

  private static List<String> readRows() {
    try (InputStream table = FormsTest.class.getResourceAsStream("forms.txt")) {
      List<String> rows = new ArrayList<>();
      new String(table.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .forEach(line -> expand(line, rows));
      return rows;
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static void expand(String row, List<String> rows) {
    Matcher choice = CHOICE.matcher(row);
    if (!choice.find()) {
      rows.add(row);
      return;
    }
    for (String word : choice.group(1).split("\\|", -1)) {
      expand(row.substring(0, choice.start()) + word + row.substring(choice.end()), rows);
    }
  }
}
