package dev.heddle.run.sass.cubin;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What nvdisasm prints of a cubin's code.
 *
 * <pre>
 *   .section .text.scale,"ax",@progbits
 *   .L_x_0:
 *   //## File ".nv_debug_ptx_txt", line 21
 *   /&#42;0040&#42;/  @!P0 FMUL.FTZ R2, -R3, c[0x0][0x160] ;
 * </pre>
 */
public final class Listing {
  /** An instruction's text, and the line of the PTX that it comes from, or 0. */
  public record Line(String text, int ptxLine) {}

  /** A kernel with the functions that it calls: the instructions, and the labels' addresses. */
  public record Code(List<Line> lines, Map<String, Integer> labels) {}

  /** The size of every instruction. */
  public static final int INSTRUCTION_BYTES = 16;

  private static final String SECTION = ".section\t";
  private static final String PTX_LINE = "//## File \".nv_debug_ptx_txt\", line ";

  private final Map<String, Code> sections = new HashMap<>();
  private Code code = noCode();
  private int ptxLine;

  private Listing() {}

  static Listing read(String text) {
    Listing listing = new Listing();
    text.lines().forEach(line -> listing.add(line.strip()));
    return listing;
  }

  /** Returns the code in a section such as {@code .text.scale}. */
  public Code section(String name) {
    return sections.getOrDefault(name, noCode());
  }

  private void add(String line) {
    if (line.startsWith("/*")) {
      int note = line.indexOf("(*");
      String text = line.substring(line.indexOf("*/") + 2, note >= 0 ? note : line.length() - 1);
      code.lines().add(new Line(text.strip(), ptxLine));
    } else if (line.startsWith(PTX_LINE)) {
      ptxLine = Integer.parseInt(line.substring(PTX_LINE.length()));
    } else if (line.startsWith(SECTION)) {
      code = noCode();
      ptxLine = 0;
      sections.put(line.substring(SECTION.length(), line.indexOf(',')), code);
    } else if (line.endsWith(":")) {
      String label = line.substring(0, line.length() - 1);
      code.labels().put(label, code.lines().size() * INSTRUCTION_BYTES);
    }
  }

  private static Code noCode() {
    return new Code(new ArrayList<>(), new HashMap<>());
  }
}
