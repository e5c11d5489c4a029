package dev.heddle.cli.cuda.image;

import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One PTX module that a program offers, with the GPU that it is for.
 *
 * @param architecture the number in the target's name: 90 for {@code sm_90a}
 * @param suffix {@code a} for one GPU alone, {@code f} for its family, or else empty
 * @param text gives the PTX, which may have to be decompressed
 */
public record PtxImage(int architecture, String suffix, Supplier<String> text) {
  private static final Pattern TARGET =
      Pattern.compile("^\\s*\\.target\\s+(?:sm|compute)_(\\d{1,4})([af]?)", Pattern.MULTILINE);

  /** Returns the image of a text. One that names no GPU is left for the simulator to refuse. */
  public static PtxImage of(String ptx) {
    Matcher target = TARGET.matcher(ptx);
    return target.find()
        ? new PtxImage(Integer.parseInt(target.group(1)), target.group(2), () -> ptx)
        : new PtxImage(0, "", () -> ptx);
  }

  /** Returns whether a GPU's driver could compile this. */
  public boolean runsOn(int gpu) {
    return switch (suffix) {
      case "a" -> gpu == architecture;
      case "f" -> gpu >= architecture && gpu / 10 == architecture / 10;
      default -> gpu >= architecture;
    };
  }

  @Override
  public String toString() {
    return "sm_" + architecture + suffix;
  }
}
