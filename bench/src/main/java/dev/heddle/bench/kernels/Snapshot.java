package dev.heddle.bench.kernels;

import dev.heddle.bench.common.Failure;
import dev.heddle.run.Buffer;
import dev.heddle.run.ElementType;
import dev.heddle.run.Tolerance;
import java.lang.foreign.MemorySegment;

/** What a buffer held at one time. */
final class Snapshot {
  private final String name;
  private final ElementType type;
  private final MemorySegment contents;

  Snapshot(Buffer buffer) {
    this.name = buffer.name();
    this.type = buffer.type();
    this.contents = MemorySegment.ofArray(buffer.toByteArray());
  }

  boolean sameBitsAs(Snapshot other) {
    return contents.mismatch(other.contents) < 0;
  }

  /** Fails at the first element that is not within the tolerance of LLVM's. */
  void checkAgainst(Snapshot llvm, Tolerance tolerance) {
    for (long offset = 0; offset < contents.byteSize(); offset += type.bytes()) {
      long ours = type.get(contents, offset);
      long theirs = type.get(llvm.contents, offset);
      if (!tolerance.accepts(type, theirs, ours)) {
        throw new Failure(
            "%s[%d] is %s from Heddle's PTX and %s from LLVM's"
                .formatted(name, offset / type.bytes(), type.format(ours), type.format(theirs)));
      }
    }
  }
}
