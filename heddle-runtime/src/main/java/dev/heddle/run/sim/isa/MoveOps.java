package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Type;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Moves between registers, with packing and unpacking, and selection. */
public final class MoveOps {
  private MoveOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "mov" -> move(d);
      case "selp" -> {
        Type type = d.type(16, 64);
        yield d.emit(
            select(
                d.target(0, type), d.source(1, type), d.source(2, type), d.source(3, Type.PRED)));
      }
      default -> false;
    };
  }

  static Instruction copy(int target, int source) {
    return new LaneStep(new LaneStep.Apply(target, LongUnaryOperator.identity(), List.of(source))) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = r[source + lane];
        }
      }
    };
  }

  public static Instruction select(int target, int ifTrue, int ifFalse, int predicate) {
    return new LaneStep(new LaneStep.Select(target, ifTrue, ifFalse, predicate)) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        int chosen = (int) r[predicate];
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = choose(r[ifTrue + lane], r[ifFalse + lane], (chosen >>> lane) & 1);
        }
      }
    };
  }

  /** Chooses by a bit without a branch, which the host could not predict. */
  static long choose(long ifOne, long ifZero, int bit) {
    return ifZero ^ ((ifOne ^ ifZero) & -bit);
  }

  private static boolean move(Decoding d) {
    int count = MemoryOps.vectorLength(d);
    Type type = d.type();
    if (count > 1) {
      return moveVector(d, count, type);
    }
    int targets = d.operands().elementsOf(d.operand(0)).size();
    int sources = d.operands().elementsOf(d.operand(1)).size();
    if (targets > 0 || sources > 0) {
      return targets > 0 ? unpack(d, type, targets) : pack(d, type, sources);
    }
    int target = d.target(0, type);
    int source = d.source(1, type);
    if (type == Type.B128) {
      d.emit(copy(target + d.slots().width(), source + d.slots().width()));
    }
    return d.emit(
        type == Type.PRED
            ? Lanewise.logic(target, source, source, (a, b) -> a)
            : copy(target, source));
  }

  /** Goes through fresh registers, because the two vectors may share some. */
  private static boolean moveVector(Decoding d, int count, Type type) {
    int[] targets = d.operands().vector(d.operand(0), count, type, true);
    int[] sources = d.operands().vector(d.operand(1), count, type, false);
    int held = d.slots().allocate(count);
    for (int i = 0; i < count; i++) {
      d.emit(copy(held + i * d.slots().width(), sources[i]));
    }
    for (int i = 0; i < count; i++) {
      d.emit(copy(targets[i], held + i * d.slots().width()));
    }
    return true;
  }

  private static boolean pack(Decoding d, Type type, int count) {
    int bits = partBits(d, type, count);
    int[] parts = d.operands().vector(d.operand(1), count, Type.ofBits(bits), false);
    int target = d.target(0, type);
    long mask = Lanewise.mask(bits);
    int perWord = Math.min(count, Long.SIZE / bits);
    for (int first = 0; first < count; first += perWord) {
      int word = target + first / perWord * d.slots().width();
      d.emit(
          switch (perWord) {
            case 1 -> copy(word, parts[first]);
            case 2 ->
                Lanewise.binary(
                    word, parts[first], parts[first + 1], (a, b) -> (a & mask) | (b << bits));
            default ->
                Lanewise.quaternary(
                    word,
                    parts[0],
                    parts[1],
                    parts[2],
                    parts[3],
                    (a, b, c, e) ->
                        (a & mask)
                            | ((b & mask) << bits)
                            | ((c & mask) << (2 * bits))
                            | (e << (3 * bits)));
          });
    }
    return true;
  }

  private static boolean unpack(Decoding d, Type type, int count) {
    int bits = partBits(d, type, count);
    int[] parts = d.operands().vector(d.operand(0), count, Type.ofBits(bits), true);
    int low = d.source(1, type);
    int high = type == Type.B128 ? low + d.slots().width() : low;
    // A part may be the source's own register, which then has to be read for the others first.
    for (boolean overwrites : new boolean[] {false, true}) {
      for (int i = 0; i < count; i++) {
        int shift = i * bits;
        if ((parts[i] == low) == overwrites) {
          d.emit(Lanewise.unary(parts[i], shift < Long.SIZE ? low : high, a -> a >>> shift));
        }
      }
    }
    return true;
  }

  private static int partBits(Decoding d, Type type, int count) {
    if ((count != 2 && count != 4) || type.bits() / count < Byte.SIZE) {
      throw d.error("a ." + type + " cannot be cut into " + count + " parts");
    }
    return type.bits() / count;
  }
}
