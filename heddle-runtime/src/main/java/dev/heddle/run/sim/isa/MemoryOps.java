package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import java.util.Arrays;

/** Loads and stores. */
public final class MemoryOps {
  private static final int MAX_BYTES = 32;

  private MemoryOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "ld", "ldu" -> transfer(d, Operation.LOAD);
      case "st" -> transfer(d, Operation.STORE);
      default -> false;
    };
  }

  static int vectorLength(Decoding d) {
    String vector = d.either("v2", "v4", "v8");
    return vector.isEmpty() ? 1 : vector.charAt(1) - '0';
  }

  static Ordering takeOrdering(Decoding d, Ordering otherwise) {
    return switch (d.either("weak", "volatile", "relaxed", "acquire", "release", "acq_rel", "sc")) {
      case "weak" -> Ordering.WEAK;
      case "volatile" -> Ordering.VOLATILE;
      case "relaxed" -> Ordering.RELAXED;
      case "acquire" -> Ordering.ACQUIRE;
      case "release" -> Ordering.RELEASE;
      case "acq_rel" -> Ordering.ACQ_REL;
      case "sc" -> Ordering.SC;
      default -> otherwise;
    };
  }

  static Scope takeScope(Decoding d, Scope otherwise) {
    return switch (d.either("cta", "cluster", "gpu", "gl", "sys")) {
      case "cta" -> Scope.BLOCK;
      case "cluster" -> Scope.CLUSTER;
      case "gpu", "gl" -> Scope.DEVICE;
      case "sys" -> Scope.SYSTEM;
      default -> otherwise;
    };
  }

  /** Takes what only steers caches, with the policy operand that comes last. */
  static void takeCacheHints(Decoding d) {
    d.either("ca", "cg", "cs", "lu", "cv", "wb", "wt");
    d.withPrefix("L1::");
    if (d.has("L2::cache_hint")) {
      d.source(d.operandCount() - 1, Type.B64);
    }
    d.withPrefix("L2::evict");
    d.either("L2::64B", "L2::128B", "L2::256B");
  }

  /** Returns the registers of a vector, with each 128-bit value as two of 64 bits. */
  static int[] registers(Decoding d, int operand, int count, Type type, boolean written) {
    int[] slots = d.operands().vector(d.operand(operand), count, type, written);
    if (type != Type.B128) {
      return slots;
    }
    int[] halves = new int[2 * count];
    for (int i = 0; i < halves.length; i++) {
      halves[i] = slots[i / 2] + i % 2 * d.slots().width();
    }
    return halves;
  }

  /** Returns the site of a plain access. */
  static Site weak(Decoding d, Operation operation, int bytes, Role role) {
    return new Site(d.statement(), operation, bytes, Ordering.WEAK, Scope.BLOCK, role);
  }

  private static boolean transfer(Decoding d, Operation operation) {
    boolean loads = operation == Operation.LOAD;
    Space space = d.space();
    Type type = d.type(8, 128);
    int count = vectorLength(d);
    int bytes = count * type.bytes();
    if (bytes > MAX_BYTES) {
      throw d.error("an access is at most " + MAX_BYTES + " bytes wide");
    }
    int addressOperand = loads ? 1 : 0;
    int[] slots = registers(d, 1 - addressOperand, count, type, loads);
    Type element =
        type == Type.B128 ? Type.B64 : type.elements() > 1 ? Type.ofBits(type.bits()) : type;
    if (space == Space.PARAM && ParameterOps.decode(d, addressOperand, slots, element)) {
      return true;
    }
    d.has("mmio");
    takeCacheHints(d);
    Ordering ordering = takeOrdering(d, Ordering.WEAK);
    Role role = loads ? roleOfLoad(d) : Role.ORDINARY;
    int unused = d.function().uses().unusedElements(d.operand(1 - addressOperand), loads);
    int wanted = type.bytes() * elementsInBounds(unused, count);
    Scope scope = takeScope(d, Scope.SYSTEM);
    int skipped = unused == (1 << count) - 1 && loads ? 0 : bytesOf(unused, type.bytes());
    skipped |= loads ? d.statement().ignoredBytes() & (int) ((1L << wanted) - 1) : 0;
    Site site = new Site(d.statement(), operation, wanted, ordering, scope, role, skipped);
    Access access = d.operands().address(addressOperand, space, site).alignedTo(bytes);
    int[] kept = Arrays.copyOf(slots, wanted / element.bytes());
    return d.emit(loads ? load(access, kept, element) : store(access, kept, element.bytes()));
  }

  /**
   * Compilers round three elements up to four, and seven to eight, and then ignore the last, which
   * may lie beyond the variable.
   */
  private static int elementsInBounds(int unused, int count) {
    int used = Integer.SIZE - Integer.numberOfLeadingZeros(~unused & ((1 << count) - 1));
    return used > count / 2 ? used : count;
  }

  /** Turns a set of a vector's elements into the set of their bytes. */
  private static int bytesOf(int elements, int width) {
    int bytes = 0;
    for (int rest = elements; rest != 0; rest &= rest - 1) {
      bytes |= (int) Lanewise.mask(width) << (width * Integer.numberOfTrailingZeros(rest));
    }
    return bytes;
  }

  private static Role roleOfLoad(Decoding d) {
    if (d.has("nc") || d.opcode().equals("ldu")) {
      return Role.NON_COHERENT;
    }
    return d.function().swapLoops().isGuess(d.pc()) ? Role.GUESS : Role.ORDINARY;
  }

  /** Returns what loads consecutive elements into registers. */
  public static Instruction load(Access access, int[] targets, Type type) {
    int unused = type.isSigned() ? Long.SIZE - type.bits() : 0;
    LaneStep.Load load =
        new LaneStep.Load(Arrays.stream(targets).boxed().toList(), access, type.bytes(), unused);
    // A strong load is a poll, and each lane's local memory is a region of its own.
    if (access.site().ordering().isStrong() || access.space() == Space.LOCAL) {
      return Lanewise.once((warp, r, lanes) -> load(load, targets, warp, r, lanes));
    }
    return new LaneStep(load) {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        load(load, targets, warp, r, lanes);
      }
    };
  }

  private static void load(LaneStep.Load load, int[] targets, Warp warp, long[] r, int lanes) {
    Port port = load.access().begin(warp);
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      int lane = Lanes.first(rest);
      long index = port.reach(r, lane);
      for (int target : targets) {
        r[target + lane] = widen(port.load(index, load.bytes()), load.unused());
        index += load.bytes();
      }
    }
  }

  /** Fills so many high bits with the sign of the rest. */
  static long widen(long value, int unused) {
    return value << unused >> unused;
  }

  /** Returns what stores registers as consecutive elements of so many bytes. */
  public static Instruction store(Access access, int[] sources, int bytes) {
    int skipped = access.site().skipped();
    return new Instruction() {
      @Override
      public void execute(Warp warp, long[] r, int lanes) {
        Port port = access.begin(warp);
        if (lanes == Lanes.ALL
            && sources.length == 1
            && skipped == 0
            && port.storeCoalesced(r, sources[0])) {
          return;
        }
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
          int lane = Lanes.first(rest);
          long index = port.reach(r, lane);
          for (int i = 0, at = 0; i < sources.length; i++, at += bytes) {
            if (((skipped >>> at) & 1) == 0) {
              port.store(index + at, bytes, r[sources[i] + lane]);
            }
          }
        }
      }
    };
  }
}
