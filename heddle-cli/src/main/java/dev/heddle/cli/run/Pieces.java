package dev.heddle.cli.run;

import dev.heddle.run.Buffer;

/** Goes through a buffer a piece at a time, since one on a GPU may outgrow the heap. */
final class Pieces {
  /** The most elements in a piece. */
  static final int LENGTH = 1 << 16;

  /** Is given each piece, with the index of its first element in the whole. */
  interface Visitor<E extends Exception> {
    void visit(Buffer piece, long first) throws E;
  }

  private Pieces() {}

  static <E extends Exception> void forEach(Buffer buffer, Visitor<E> visitor) throws E {
    for (long first = 0; first < buffer.count(); first += LENGTH) {
      visitor.visit(buffer.slice(first, Math.min(LENGTH, buffer.count() - first)), first);
    }
  }
}
