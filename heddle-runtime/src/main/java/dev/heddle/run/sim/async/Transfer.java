package dev.heddle.run.sim.async;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Span;
import dev.heddle.run.sim.tensor.Bits;
import dev.heddle.run.sim.tensor.Chunks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** One bulk copy or reduction, in chunks of 16 bytes. It first reads them all, and then writes. */
public final class Transfer {
  /** Changes a chunk on its way, which is two words. */
  public interface Conversion {
    Conversion NONE = chunk -> {};

    void apply(long[] chunk);
  }

  /** Puts a chunk into its target. */
  public interface Delivery {
    Delivery COPY = Transfer::store;

    void deliver(long[] chunk, Span target);
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Piece(@Nullable Span source, Span target, Conversion conversion, long[] chunk) {}

  private final List<Piece> pieces = new ArrayList<>();
  private final Delivery delivery;
  private final long fill;
  private boolean hasRead;

  /** Makes a transfer in which the bytes that a source lacks come from {@code fill}. */
  public Transfer(Delivery delivery, long fill) {
    this.delivery = delivery;
    this.fill = fill;
  }

  /** Returns a delivery of only some bytes of each chunk. */
  public static Delivery masked(int bytes) {
    return (chunk, target) -> {
      for (int rest = bytes & 0xffff; rest != 0; rest &= rest - 1) {
        int at = Integer.numberOfTrailingZeros(rest);
        target.store(at, 1, Bits.get(chunk, Byte.SIZE * at, Byte.SIZE));
      }
    };
  }

  /** Returns a delivery that combines each element of the target with the chunk's. */
  public static Delivery reducing(int bytes, LongBinaryOperator update) {
    return (chunk, target) -> {
      for (int at = 0; at < target.site().bytes(); at += bytes) {
        long operand = Bits.get(chunk, Byte.SIZE * at, Byte.SIZE * bytes);
        target.store(at, bytes, update.applyAsLong(target.load(at, bytes), operand));
      }
    };
  }

  public void add(@Nullable Span source, Span target, Conversion conversion) {
    pieces.add(new Piece(source, target, conversion, new long[] {fill, fill}));
  }

  /** Adds a chunk that comes from registers. */
  public void add(long[] chunk, Span target) {
    pieces.add(new Piece(null, target, Conversion.NONE, chunk));
  }

  /** Returns how many bytes an mbarrier is told of. */
  public int bytes() {
    return pieces.stream().mapToInt(piece -> piece.target.site().bytes()).sum();
  }

  /** Reads the sources, which may then be used again. */
  public void read() {
    for (int i = 0; !hasRead && i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      if (piece.source != null) {
        load(piece.source, piece.chunk);
        piece.source.complete();
      }
      piece.conversion.apply(piece.chunk);
    }
    hasRead = true;
  }

  /** Does all that is left to do. */
  public void finish() {
    read();
    for (Piece piece : pieces) {
      delivery.deliver(piece.chunk, piece.target);
      piece.target.complete();
    }
  }

  /** Returns whether this writes to the buffer that another reads. Each end is in one buffer. */
  boolean feeds(Transfer other) {
    for (Piece piece : other.pieces) {
      if (piece.source != null) {
        return !pieces.isEmpty() && pieces.getFirst().target.region().equals(piece.source.region());
      }
    }
    return false;
  }

  boolean hasRead() {
    return hasRead;
  }

  /** Reads a span into the start of a chunk, for a lane that has waited for it. */
  static void load(Span source, long[] chunk) {
    if (!source.region().isLive()) {
      String cause = "the asynchronous read of PTX line " + source.site().statement().line();
      throw new Halt(
          Fault.Kind.OUT_OF_BOUNDS,
          source.lane(),
          cause + " was in flight when the block that has " + source.region().name() + " exited");
    }
    if (source.site().bytes() == Chunks.BYTES) {
      chunk[0] = source.load(0, Long.BYTES);
      chunk[1] = source.load(Long.BYTES, Long.BYTES);
      return;
    }
    int step = stepOf(source);
    for (int at = 0; at < source.site().bytes(); at += step) {
      Bits.set(chunk, Byte.SIZE * at, Byte.SIZE * step, source.load(at, step));
    }
  }

  private static void store(long[] chunk, Span target) {
    int step = stepOf(target);
    for (int at = 0; at < target.site().bytes(); at += step) {
      target.store(at, step, Bits.get(chunk, Byte.SIZE * at, Byte.SIZE * step));
    }
  }

  private static int stepOf(Span span) {
    return Integer.lowestOneBit(span.site().bytes() | Long.BYTES);
  }
}
