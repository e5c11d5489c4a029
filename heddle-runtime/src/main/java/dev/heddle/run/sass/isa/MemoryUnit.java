package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.isa.MemoryOps;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Counters;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;

/**
 * Loads, stores and copies. Each takes effect as it issues, so caches and fences change nothing.
 * The opcode's last letter is the state space.
 */
final class MemoryUnit {
  private static final int WORD = Integer.BYTES;
  private static final int BANK_BITS = 16;

  private static final String[] CACHE_HINTS = {
    "CONSTANT", "BYPASS", "EF", "EL", "EU", "LU", "NA", "LTC64B", "LTC128B", "LTC256B"
  };

  private MemoryUnit() {}

  static void load(Decoder d) {
    Type type = width(d);
    int[] targets = d.operands().targets(d.operands().next(), Math.ceilDiv(type.bytes(), WORD));
    // The loop of a sub-word atomic loads the whole word, of which its variable may be a part.
    Access access = access(d, space(d), Operation.LOAD, type.bytes(), Role.GUESS);
    d.steps().add(MemoryOps.load(access, targets, type.bytes() < WORD ? type : Type.U32));
  }

  static void store(Decoder d) {
    int size = width(d).bytes();
    Access access = access(d, space(d), Operation.STORE, size, Role.ORDINARY);
    int[] sources = d.operands().sources(d.operands().next(), Math.ceilDiv(size, WORD));
    d.steps().add(MemoryOps.store(access, sources, Math.min(size, WORD)));
  }

  /** {@code LDC d, c[bank][R+offset]}. With {@code .IL}, the offset carries on into later banks. */
  static void loadConstant(Decoder d) {
    Arguments in = d.operands();
    Type type = width(d);
    Token target = in.next();
    Token source = in.next();
    Address address = Address.of(source);
    int value;
    if (address.registers().isEmpty()) {
      value = type.bytes() > WORD ? in.pair(source) : in.word(source);
    } else {
      int index = address.base(d, false);
      boolean linear = d.mnemonic().has("IL");
      Environment environment = d.kernel().environment();
      value =
          d.steps()
              .ofLane((warp, r, lane) -> {
                Counters counters = warp.worker().counters();
                if (counters != null) {
                  counters.count(Space.CONST, Operation.LOAD, type.bytes(), 1);
                }
                long offset = (int) (r[index + lane] + address.offset());
                int later = linear ? (int) (offset >> BANK_BITS) : 0;
                long within = offset - ((long) later << BANK_BITS);
                return environment.constant(address.bank() + later, within, type.bytes());
              });
    }
    in.set(target, type.bytes() < WORD ? d.steps().map(value, type::extend) : value, type.bits());
  }

  /**
   * {@code LDGSTS [shared], [global], p} writes zeros where p is false. With {@code .ZFILL}, the
   * source's low bits say how many of the last bytes are zeros too.
   */
  static void copy(Decoder d) {
    int size = width(d).bytes();
    long zeroBits = d.mnemonic().has("ZFILL") ? size - 1 : 0;
    Access target = access(d, Space.SHARED, Operation.STORE, size, Role.ORDINARY);
    Access source = access(d, Space.GLOBAL, Operation.LOAD, size, Role.ORDINARY);
    Access sourceBytes = new Access(site(d, Operation.LOAD, 1, Role.ORDINARY), Space.GLOBAL);
    int reads = d.operands().predicate(d.operands().optionalPredicate());
    d.steps()
        .run((warp, r, lanes) -> {
          Port to = target.begin(warp);
          Port from = source.begin(warp);
          Port fromBytes = sourceBytes.begin(warp);
          for (int rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Lanes.first(rest);
            long index = to.reach(r, lane);
            long address = source.address(r, lane);
            long valid = Lanes.has((int) r[reads], lane) ? size - (address & zeroBits) : 0;
            if (valid == size) {
              long start = from.reachAt(lane, address);
              for (int at = 0; at < size; at += WORD) {
                to.store(index + at, WORD, from.load(start + at, WORD));
              }
              continue;
            }
            for (int at = 0; at < size; at++) {
              long next = (address & ~zeroBits) + at;
              to.store(
                  index + at, 1, at < valid ? fromBytes.load(fromBytes.reachAt(lane, next), 1) : 0);
            }
          }
        });
  }

  static void fence(Decoder d) {
    d.mnemonic().oneOf("SC", "ALL");
    d.mnemonic().oneOf("CTA", "SM", "GPU", "SYS", "VC");
  }

  /** Prefetches, and changes to what the caches keep. */
  static void controlCache(Decoder d) {
    d.mnemonic().ignore("E");
    if (!d.mnemonic().oneOf("IVALL", "PF1", "PF2", "PML2", "DML2", "RML2").equals("IVALL")) {
      d.operands().next();
    }
  }

  /** {@code QSPC p, RZ, [address]} says whether a generic address is in a space. */
  static void querySpace(Decoder d) {
    Arguments in = d.operands();
    d.mnemonic().oneOf("E");
    String wanted = d.mnemonic().oneOf("G", "L", "S");
    Token target = in.next();
    if (!in.next().name().equals("RZ")) {
      throw new Unsupported("result in a register");
    }
    Address address = Address.of(in.next());
    int base = address.base(d, true);
    int offset = d.steps().constant(address.offset());
    in.setPredicate(target, d.steps().test(base, offset, (a, b) -> letterOf(a + b).equals(wanted)));
  }

  /** Returns the letter of a generic address's space. Constants are global memory to a GPU. */
  static String letterOf(long generic) {
    return switch (Windows.spaceOf(generic)) {
      case SHARED, CLUSTER -> "S";
      case LOCAL -> "L";
      default -> "G";
    };
  }

  static Space space(Decoder d) {
    String opcode = d.mnemonic().opcode();
    return switch (opcode.charAt(opcode.length() - 1)) {
      case 'G' -> Space.GLOBAL;
      case 'S' -> Space.SHARED;
      case 'L' -> Space.LOCAL;
      default -> Space.GENERIC;
    };
  }

  /** Takes an address operand, and the modifiers about its caching and ordering. */
  static Access access(Decoder d, Space space, Operation operation, int bytes, Role role) {
    boolean wide = space == Space.GLOBAL || space == Space.GENERIC;
    if (wide) {
      d.mnemonic().oneOf("E");
    }
    d.mnemonic().ignore(CACHE_HINTS);
    Address address = Address.of(d.operands().next());
    Site site = site(d, operation, bytes, role);
    return new Access(site, space, address.base(d, wide), wide ? 64 : 32, address.offset());
  }

  private static Site site(Decoder d, Operation operation, int bytes, Role role) {
    boolean strong = d.mnemonic().has("STRONG");
    if (strong) {
      d.mnemonic().oneOf("CTA", "SM", "GPU", "SYS");
    }
    Ordering ordering = strong ? Ordering.RELAXED : Ordering.WEAK;
    return new Site(d.origin(), operation, bytes, ordering, Scope.SYSTEM, role);
  }

  private static Type width(Decoder d) {
    return switch (d.mnemonic().either("U8", "S8", "U16", "S16", "64", "128")) {
      case "" -> Type.B32;
      case "64" -> Type.B64;
      case "128" -> Type.B128;
      case String narrow -> Type.valueOf(narrow);
    };
  }
}
