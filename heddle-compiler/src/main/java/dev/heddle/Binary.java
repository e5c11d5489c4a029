package dev.heddle;

import dev.heddle.toolkit.Image;
import java.io.IOException;
import java.io.OutputStream;

/** Machine code as the CUDA driver loads it: a cubin, or a fat binary. */
public final class Binary {
  private final Image image;

  Binary(Image image) {
    this.image = image;
  }

  /** Returns a copy of the contents. */
  public byte[] bytes() {
    return image.bytes().clone();
  }

  /** Writes the contents to a stream, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    out.write(image.bytes());
  }

  /**
   * Returns what the toolkit printed, such as ptxas's warnings and the report of its {@code -v}.
   */
  public String log() {
    return image.log();
  }
}
