package dev.heddle.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a batch. Only a line feed ends one, so that a client can count on one answer for
 * each. A line that is too long is cut just past the limit.
 */
final class JobLines {
  static final int LONGEST = 1 << 20;

  /** A longer line is taken for a stream that has no lines, and ends the batch. */
  private static final int LONGEST_SKIPPED = 64 << 20;

  private final InputStream in;
  private final boolean isComplete;
  private final byte[] buffer = new byte[8192];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int next;
  private int end;
  private int length;

  /**
   * Reads lines from a stream.
   *
   * @param isComplete whether all of it is there, as in a file, so that reading never waits
   */
  JobLines(InputStream in, boolean isComplete) {
    this.in = in;
    this.isComplete = isComplete;
  }

  /** Waits for the next line. Returns null at the end. */
  byte @Nullable [] take() throws IOException {
    return read(true);
  }

  /** The next line if the whole of it has arrived, or else null. */
  byte @Nullable [] poll() throws IOException {
    return read(isComplete);
  }

  private byte @Nullable [] read(boolean waits) throws IOException {
    while (end >= 0 && !scanToLineFeed()) {
      if (!waits && in.available() == 0) {
        return null;
      }
      next = 0;
      end = in.read(buffer);
    }
    if (end < 0 && length == 0) {
      return null;
    }
    byte[] whole = line.toByteArray();
    line.reset();
    length = 0;
    return whole;
  }

  /** Adds what the buffer has of the line, and returns whether that completes it. */
  private boolean scanToLineFeed() throws IOException {
    int start = next;
    while (next < end && buffer[next] != '\n') {
      next++;
    }
    line.write(buffer, start, Math.min(next - start, LONGEST + 1 - line.size()));
    length += next - start;
    if (length > LONGEST_SKIPPED) {
      throw new IOException("there is no line break in " + LONGEST_SKIPPED + " bytes");
    }
    if (next == end) {
      return false;
    }
    next++;
    return true;
  }
}
