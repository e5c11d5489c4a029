package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Type;

/** Moves between registers, with packing and unpacking, and selection. */
final class MoveOps {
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
    return new Instruction() {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = r[source + lane];
        }
      }
    };
  }

  static Instruction select(int target, int ifTrue, int ifFalse, int predicate) {
    return new Instruction() {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        int chosen = (int) r[predicate];
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          r[target + lane] = r[(Lanes.has(chosen, lane) ? ifTrue : ifFalse) + lane];
        }
      }
    };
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
    int width = d.slots().width();
    int perWord = Math.min(count, Long.SIZE / bits);
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          for (int first = 0; first < count; first += perWord) {
            long word = 0;
            for (int i = 0; i < perWord; i++) {
              word |= (r[parts[first + i] + lane] & Lanewise.mask(bits)) << (i * bits);
            }
            r[target + first / perWord * width + lane] = word;
          }
        }));
  }

  private static boolean unpack(Decoding d, Type type, int count) {
    int bits = partBits(d, type, count);
    int[] parts = d.operands().vector(d.operand(0), count, Type.ofBits(bits), true);
    int low = d.source(1, type);
    int high = type == Type.B128 ? low + d.slots().width() : low;
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          long first = r[low + lane];
          long second = r[high + lane];
          for (int i = 0; i < count; i++) {
            r[parts[i] + lane] = (i * bits < Long.SIZE ? first : second) >>> (i * bits);
          }
        }));
  }

  private static int partBits(Decoding d, Type type, int count) {
    if ((count != 2 && count != 4) || type.bits() / count < Byte.SIZE) {
      throw d.error("a ." + type + " cannot be cut into " + count + " parts");
    }
    return type.bits() / count;
  }
}
