package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Location;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;

/** Conversions and tests of addresses, and the stack's own instructions. */
final class AddressOps {
  private static final int STACK_ALIGNMENT = 8;
  private static final int MAX_STACK_ALIGNMENT = 1 << 20;

  private AddressOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "cvta" -> convert(d);
      case "isspacep" -> isInSpace(d);
      case "mapa" -> mapToBlock(d);
      case "getctarank" -> rankOf(d);
      case "alloca" -> allocate(d, d.type(32, 64));
      case "stacksave" -> {
        int target = d.target(0, d.type(32, 64));
        yield d.emit(Lanewise.each((warp, r, lane) -> r[target + lane] = warp.stack(lane).top()));
      }
      case "stackrestore" -> restore(d, d.type(32, 64));
      case "prefetch", "prefetchu", "applypriority", "discard" -> d.ignore();
      case "createpolicy" ->
          d.emit(MoveOps.copy(d.target(0, Type.B64), d.slots().constant(0))) && d.ignore();
      default -> false;
    };
  }

  /**
   * Returns the slot of a shared variable's address with its block's rank. A GPU's has it, and code
   * for pairs of blocks clears a bit of the address to reach the even block.
   */
  static int withRank(Decoding d, int address) {
    int result = d.slots().allocate(1);
    d.emit(
        Lanewise.each((warp, r, lane) ->
            r[result + lane] =
                warp.grid().clusterSize().count() == 1
                    ? r[address + lane]
                    : Windows.inBlock(warp.block().rank(), r[address + lane])));
    return result;
  }

  private static boolean convert(Decoding d) {
    long sign = d.has("to") ? -1 : 1;
    int distance = d.slots().constant(sign * Windows.startOf(namedSpace(d)));
    Type type = d.type(64, 64);
    return d.emit(IntegerOps.add(d.target(0, type), d.source(1, type), distance));
  }

  private static boolean isInSpace(Decoding d) {
    Space space = namedSpace(d);
    int target = d.target(0, Type.PRED);
    int address = d.source(1, Type.U64);
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          Location location = Location.of(warp, lane, Space.GENERIC, r[address + lane]);
          boolean inside =
              location.space() == Space.SHARED
                  ? space == Space.CLUSTER
                      || (space == Space.SHARED && location.block() == warp.block())
                  : location.space() == space
                      || (location.space() == Space.PARAM && space == Space.GLOBAL);
          Lanes.setPredicate(r, target, 1 << lane, inside ? Lanes.ALL : 0);
        }));
  }

  private static boolean mapToBlock(Decoding d) {
    Space space = d.space();
    Type type = d.type(32, 64);
    int target = d.target(0, type);
    int address = d.source(1, type);
    int rank = d.source(2, Type.U32);
    long window = space == Space.GENERIC ? Windows.startOf(Space.SHARED) : 0;
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          long offset = sharedLocation(warp, lane, space, type.extend(r[address + lane])).address();
          long wanted = Type.U32.extend(r[rank + lane]);
          if (warp.block().cluster().block(wanted) == null) {
            throw new Halt(
                Fault.Kind.OUT_OF_BOUNDS, lane, "mapa: the cluster has no block " + wanted);
          }
          r[target + lane] = window + Windows.inBlock(wanted, offset);
        }));
  }

  private static boolean rankOf(Decoding d) {
    Space space = d.space();
    Type type = d.type(32, 64);
    int target = d.target(0, Type.U32);
    int address = d.source(1, type);
    return d.emit(
        Lanewise.each((warp, r, lane) ->
            r[target + lane] =
                sharedLocation(warp, lane, space, type.extend(r[address + lane])).block().rank()));
  }

  static Location sharedLocation(Warp warp, int lane, Space space, long address) {
    Location location = Location.of(warp, lane, space, address);
    if (location.space() != Space.SHARED || location.address() >>> Windows.SHARED_BITS != 0) {
      throw location.fault(Fault.Kind.OUT_OF_BOUNDS, lane, "there is no shared memory");
    }
    return location;
  }

  private static boolean allocate(Decoding d, Type type) {
    int target = d.target(0, type);
    int size = d.source(1, type);
    long alignment = d.operandCount() > 2 ? d.immediate(2) : STACK_ALIGNMENT;
    if (Long.bitCount(alignment) != 1 || alignment < 0 || alignment > MAX_STACK_ALIGNMENT) {
      throw d.error("an alignment must be a power of two up to " + MAX_STACK_ALIGNMENT);
    }
    d.slots().growStack();
    String name = "the alloca of PTX line " + d.statement().line();
    return d.emit(
        Lanewise.each((warp, r, lane) ->
            r[target + lane] =
                warp.stack(lane)
                    .pushUnforeseen(name, type.extend(r[size + lane]), (int) alignment)
                    .base()));
  }

  private static boolean restore(Decoding d, Type type) {
    int saved = d.source(0, type);
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          long top = type.extend(r[saved + lane]);
          if (!Windows.isLocal(top) || top > warp.stack(lane).top()) {
            throw new Halt(
                Fault.Kind.OTHER, lane, "stackrestore of a value that stacksave did not give");
          }
          warp.stack(lane).popTo(top);
        }));
  }

  private static Space namedSpace(Decoding d) {
    Space space = d.space();
    if (space == Space.GENERIC) {
      throw d.error("a state space is missing");
    }
    return space;
  }
}
