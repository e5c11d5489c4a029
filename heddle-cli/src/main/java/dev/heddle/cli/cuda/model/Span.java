package dev.heddle.cli.cuda.model;

import dev.heddle.run.Buffer;
import java.lang.foreign.MemorySegment;

/** Bytes that a copy or a fill has been checked for. */
public sealed interface Span {
  void read(long offset, MemorySegment target);

  void write(long offset, MemorySegment source);

  /** Part of an allocation. */
  record OnDevice(Buffer buffer) implements Span {
    @Override
    public void read(long offset, MemorySegment target) {
      buffer.slice(offset, target.byteSize()).read(target);
    }

    @Override
    public void write(long offset, MemorySegment source) {
      buffer.slice(offset, source.byteSize()).write(source);
    }
  }

  /** Ordinary memory of the program, which it may reuse as soon as the call returns. */
  record Pageable(MemorySegment bytes) implements Span {
    @Override
    public void read(long offset, MemorySegment target) {
      target.copyFrom(bytes.asSlice(offset, target.byteSize()));
    }

    @Override
    public void write(long offset, MemorySegment source) {
      bytes.asSlice(offset).copyFrom(source);
    }
  }
}
