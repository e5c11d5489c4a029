package dev.heddle.cli.cuda.model;

import static dev.heddle.cli.cuda.model.CudaException.require;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.run.Dim3;
import java.lang.foreign.MemorySegment;

/** An address in the program's memory. Using a null one refuses the call. */
public record Pointer(long address) {
  public static final Pointer NULL = new Pointer(0);

  @SuppressWarnings("restricted")
  private static final MemorySegment EVERYTHING = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  public boolean isNull() {
    return address == 0;
  }

  public Pointer plus(long offset) {
    return new Pointer(checked() + offset);
  }

  public MemorySegment bytes(long count) {
    return EVERYTHING.asSlice(checked(), count);
  }

  /** Returns all memory from here on, for data that tells its own size. */
  public MemorySegment onwards() {
    return EVERYTHING.asSlice(checked());
  }

  public String string() {
    return EVERYTHING.getString(checked());
  }

  public int intAt(long offset) {
    return EVERYTHING.get(JAVA_INT_UNALIGNED, checked() + offset);
  }

  public long longAt(long offset) {
    return EVERYTHING.get(JAVA_LONG_UNALIGNED, checked() + offset);
  }

  public Pointer pointerAt(long offset) {
    return new Pointer(longAt(offset));
  }

  public Dim3 dim3At(long offset) {
    return new Dim3(intAt(offset), intAt(offset + 4), intAt(offset + 8));
  }

  public void setInt(int value) {
    EVERYTHING.set(JAVA_INT_UNALIGNED, checked(), value);
  }

  public void setLong(long value) {
    EVERYTHING.set(JAVA_LONG_UNALIGNED, checked(), value);
  }

  public void setDim3(Dim3 size) {
    setInt(size.x());
    plus(4).setInt(size.y());
    plus(8).setInt(size.z());
  }

  /** Stores a result that the program need not ask for. */
  public void offerInt(int value) {
    if (!isNull()) {
      setInt(value);
    }
  }

  /** Stores a result that the program need not ask for. */
  public void offerLong(long value) {
    if (!isNull()) {
      setLong(value);
    }
  }

  /** Stores as much of a text as fits in so many bytes with its final zero. */
  public void setString(String text, int room) {
    require(room > 0, "there is no room for the text");
    byte[] bytes = text.getBytes(UTF_8);
    int length = Math.min(bytes.length, room - 1);
    bytes(length + 1L).fill((byte) 0).copyFrom(MemorySegment.ofArray(bytes).asSlice(0, length));
  }

  private long checked() {
    require(address > 0, "a pointer is null");
    return address;
  }
}
