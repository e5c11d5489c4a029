package dev.heddle.run;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;

/** A range of a {@link Device}'s memory. As a kernel argument, it is the pointer to its start. */
public final class Buffer implements AutoCloseable {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private final Device device;
  private final Buffer whole;
  private final String name;
  private final ElementType type;
  private final long address;
  private final long bytes;
  private final boolean owned;

  Buffer(Device device, String name, ElementType type, long address, long bytes, boolean owned) {
    this.device = device;
    this.whole = this;
    this.name = name;
    this.type = type;
    this.address = address;
    this.bytes = bytes;
    this.owned = owned;
  }

  private Buffer(Buffer of, ElementType type, long offset, long bytes) {
    this.device = of.device;
    this.whole = of.whole;
    this.name = of.name;
    this.type = type;
    this.address = of.address + offset;
    this.bytes = bytes;
    this.owned = false;
  }

  /** Returns what faults, races and recordings call this buffer. */
  public String name() {
    return name;
  }

  /** Returns the type of the elements. */
  public ElementType type() {
    return type;
  }

  /** Returns the device address, to store in a struct or in another buffer. */
  public long address() {
    return address;
  }

  /** Returns the size in bytes. */
  public long byteSize() {
    return bytes;
  }

  /** Returns the number of elements. */
  public long count() {
    return bytes / type.bytes();
  }

  /** Returns a view of {@code count} elements from index {@code first}. Views need no closing. */
  public Buffer slice(long first, long count) {
    Objects.checkFromIndexSize(first, count, count());
    return new Buffer(this, type, first * type.bytes(), count * type.bytes());
  }

  /** Returns a view of the same bytes as elements of another type. */
  public Buffer as(ElementType other) {
    checkWholeElements(other);
    return new Buffer(this, other, 0, bytes);
  }

  /** Copies all of {@code source} to the start of this buffer. */
  public void write(MemorySegment source) {
    synchronized (device) {
      Backend backend = backendFor(source);
      if (source.byteSize() > 0) {
        backend.write(address, source);
      }
    }
  }

  /** Fills all of {@code target} from the start of this buffer. */
  public void read(MemorySegment target) {
    synchronized (device) {
      Backend backend = backendFor(target);
      if (target.byteSize() > 0) {
        backend.read(address, target);
      }
    }
  }

  /** Returns a copy of the contents. */
  public byte[] toByteArray() {
    return toArray(ElementType.I8, byte[]::new, MemorySegment::ofArray);
  }

  /** Returns a copy of the contents, read as 16-bit integers. */
  public short[] toShortArray() {
    return toArray(ElementType.I16, short[]::new, MemorySegment::ofArray);
  }

  /** Returns a copy of the contents, read as 32-bit integers. */
  public int[] toIntArray() {
    return toArray(ElementType.I32, int[]::new, MemorySegment::ofArray);
  }

  /** Returns a copy of the contents, read as 64-bit integers. */
  public long[] toLongArray() {
    return toArray(ElementType.I64, long[]::new, MemorySegment::ofArray);
  }

  /** Returns a copy of the contents, read as floats. */
  public float[] toFloatArray() {
    return toArray(ElementType.F32, float[]::new, MemorySegment::ofArray);
  }

  /** Returns a copy of the contents, read as doubles. */
  public double[] toDoubleArray() {
    return toArray(ElementType.F64, double[]::new, MemorySegment::ofArray);
  }

  /** Frees the memory, if the device allocated it. Closing a view does nothing. */
  @Override
  public void close() {
    synchronized (device) {
      if (device.buffers().remove(this) && owned) {
        device.backend().free(address);
      }
    }
  }

  @Override
  public String toString() {
    return name + ": " + type + "[" + count() + "]";
  }

  /** Refuses a buffer that is closed, or whose address would mean nothing to {@code user}. */
  void checkUsableOn(Device user) {
    if (!device.equals(user)) {
      throw new IllegalArgumentException("buffer " + name + " belongs to another device");
    }
    if (!device.buffers().contains(whole)) {
      throw new IllegalStateException("buffer " + name + " is closed");
    }
  }

  private Backend backendFor(MemorySegment host) {
    checkUsableOn(device);
    if (host.byteSize() > bytes) {
      throw new IllegalArgumentException(
          "cannot copy " + host.byteSize() + " bytes: " + name + " has " + bytes);
    }
    return device.backend();
  }

  private <A> A toArray(ElementType as, IntFunction<A> create, Function<A, MemorySegment> view) {
    checkWholeElements(as);
    long length = bytes / as.bytes();
    if (length > MAX_ARRAY_LENGTH) {
      throw new IllegalStateException(this + " is too long for an array; read it in slices");
    }
    A array = create.apply((int) length);
    read(view.apply(array));
    return array;
  }

  private void checkWholeElements(ElementType as) {
    if (bytes % as.bytes() != 0) {
      throw new IllegalArgumentException(
          "the " + bytes + " bytes of " + name + " are not a whole number of " + as + " elements");
    }
  }
}
