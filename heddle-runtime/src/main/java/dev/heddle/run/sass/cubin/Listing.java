package dev.heddle.run.sass.cubin;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What nvdisasm prints of a cubin's code. The sections get addresses one after another.
 *
 * <pre>{@code
 * .section .text.scale,"ax",@progbits
 * .L_x_0: @!P0 FMUL.FTZ R2, -R3, c[0x0][0x160] ;
 * }</pre>
 */
public final class Listing {
  /**
   * An instruction.
   *
   * @param literal the 32 bits that its encoding has for a number
   * @param control the high 64 bits of its encoding
   * @param ptxLine the line that it comes from, or 0
   */
  public record Line(int address, String text, int literal, long control, int ptxLine) {}

  /** The size of every instruction. */
  public static final int INSTRUCTION_BYTES = 16;

  /** No function is at the null pointer. */
  private static final int FIRST_ADDRESS = 0x1000;

  private static final String SECTION = ".section\t.text.";
  private static final String PTX_LINE = "//## File \".nv_debug_ptx_txt\", line ";

  private final Cubin cubin;
  private final Map<String, List<Line>> kernels = new HashMap<>();
  private final List<Line> functions = new ArrayList<>();
  private final Map<String, Integer> labels = new HashMap<>();

  // Where the reading is.
  private List<Line> lines = functions;
  private ByteBuffer encodings = ByteBuffer.allocate(0);
  private int address = FIRST_ADDRESS;
  private int ptxLine;

  private Listing(Cubin cubin) {
    this.cubin = cubin;
  }

  static Listing read(String text, Cubin cubin) {
    Listing listing = new Listing(cubin);
    text.lines().forEach(line -> listing.add(line.strip()));
    return listing;
  }

  /**
   * Returns a kernel's instructions, and then those of the functions that have a section of their
   * own. Only a debug build has such; otherwise each kernel holds a copy of what it calls.
   */
  public List<Line> codeOf(String kernel) {
    List<Line> code = new ArrayList<>(kernels.getOrDefault(kernel, List.of()));
    code.addAll(functions);
    return code;
  }

  /** Returns the addresses of the labels and the functions. */
  public Map<String, Integer> labels() {
    return labels;
  }

  private void add(String line) {
    if (line.startsWith("/*")) {
      addInstruction(line);
    } else if (line.startsWith(PTX_LINE)) {
      ptxLine = Integer.parseInt(line.substring(PTX_LINE.length()));
    } else if (line.startsWith(SECTION)) {
      String name = line.substring(SECTION.length(), line.indexOf(','));
      boolean isKernel = cubin.section(".nv.constant0." + name).size() > 0;
      lines = isKernel ? kernels.computeIfAbsent(name, _ -> new ArrayList<>()) : functions;
      encodings = cubin.section(".text." + name).contents().rewind();
      ptxLine = 0;
    } else if (line.endsWith(":")) {
      labels.put(line.substring(0, line.length() - 1), address);
    }
  }

  private void addInstruction(String line) {
    int note = line.indexOf("(*");
    String text = line.substring(line.indexOf("*/") + 2, note >= 0 ? note : line.length() - 1);
    int literal = (int) (encodings.getLong() >>> Integer.SIZE);
    // Before a suffix, a constant is printed with a space in it.
    String joined = text.strip().replace("] [", "][");
    lines.add(new Line(address, joined, literal, encodings.getLong(), ptxLine));
    address += INSTRUCTION_BYTES;
  }
}
