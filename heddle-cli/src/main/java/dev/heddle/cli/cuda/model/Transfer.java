package dev.heddle.cli.cuda.model;

import static dev.heddle.cli.cuda.model.CudaException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/**
 * A copy or a fill of a box: {@code depth} slices of {@code height} rows of {@code width} bytes.
 */
public record Transfer(Memory memory, long width, long height, long depth) {
  private static final int PIECE_BYTES = 1 << 20;

  /**
   * Where a box lies.
   *
   * @param pitch the bytes from one row to the next
   * @param rows the rows from one slice to the next
   * @param onDevice whether the program says that it is device memory
   * @param x the bytes of a row, and {@code y} the rows of a slice, that come before the address
   */
  public record Side(long address, long pitch, long rows, boolean onDevice, long x, long y) {
    public Side(long address, long pitch, long rows, boolean onDevice) {
      this(address, pitch, rows, onDevice, 0, 0);
    }

    /** Returns the place of a single row. */
    public static Side at(long address, boolean onDevice) {
      return new Side(address, 0, 0, onDevice);
    }

    /** Returns the place of a box that starts at a byte, a row and a slice of this one. */
    public Side from(long x, long y, long z) {
      return new Side(address + offset(y, z) + x, pitch, rows, onDevice, x, y);
    }

    private long offset(long y, long z) {
      return Math.multiplyExact(Math.addExact(Math.multiplyExact(z, rows), y), pitch);
    }
  }

  private interface PieceAction {
    void run(long x, long y, long z, MemorySegment piece);
  }

  /** Returns the transfer of a single row. */
  public static Transfer of(Memory memory, long bytes) {
    return new Transfer(memory, bytes, 1, 1);
  }

  public void copy(Side to, Side from, Order order) {
    if (isEmpty()) {
      return;
    }
    Span target = span(to);
    Span source = span(from);
    order.stream()
        .submit(() ->
            inPieces(
                newPiece(),
                (x, y, z, piece) -> {
                  source.read(from.offset(y, z) + x, piece);
                  target.write(to.offset(y, z) + x, piece);
                }));
    boolean pageable = target instanceof Span.Pageable || source instanceof Span.Pageable;
    if (pageable && order.stream().capture() == null) {
      order.stream().synchronize();
    } else {
      finish(order, isHidden(to) && isHidden(from));
    }
  }

  /** Fills the box with an element of one, two or four bytes. */
  public void fill(Side to, int element, int elementBytes, Order order) {
    if (isEmpty()) {
      return;
    }
    require(
        (to.address | to.pitch) % elementBytes == 0, "the memory is not aligned as its elements");
    Span target = span(to);
    order.stream()
        .submit(() -> {
          MemorySegment pattern = newPiece();
          for (int i = 0; i < pattern.byteSize(); i++) {
            pattern.set(JAVA_BYTE, i, (byte) (element >>> (Byte.SIZE * (i & (elementBytes - 1)))));
          }
          inPieces(pattern, (x, y, z, piece) -> target.write(to.offset(y, z) + x, piece));
        });
    finish(order, isHidden(to));
  }

  /** Even a blocking call does not wait for a transfer that the host cannot see. */
  private static void finish(Order order, boolean hidden) {
    if (order.blocks() && !hidden) {
      order.stream().synchronize();
    }
  }

  private boolean isHidden(Side side) {
    return memory.find(side.address).filter(own -> !own.isPinned() && !own.isManaged()).isPresent();
  }

  private boolean isEmpty() {
    return width == 0 || height == 0 || depth == 0;
  }

  private Span span(Side side) {
    require(width > 0 && height > 0 && depth > 0, "the size is too large");
    if (height > 1 || depth > 1) {
      require(width <= side.pitch, Result.INVALID_PITCH, "the rows overlap");
      require(side.x <= side.pitch - width, "the box passes the end of its rows");
    }
    require(depth == 1 || side.y <= side.rows - height, "the box passes the end of its slices");
    long bytes = Math.addExact(side.offset(height - 1, depth - 1), width);
    return memory.span(side.address, bytes, side.onDevice);
  }

  private MemorySegment newPiece() {
    return MemorySegment.ofArray(new byte[(int) Math.min(width, PIECE_BYTES)]);
  }

  private void inPieces(MemorySegment room, PieceAction action) {
    for (long z = 0; z < depth; z++) {
      for (long y = 0; y < height; y++) {
        for (long x = 0; x < width; x += PIECE_BYTES) {
          action.run(x, y, z, room.asSlice(0, Math.min(PIECE_BYTES, width - x)));
        }
      }
    }
  }
}
