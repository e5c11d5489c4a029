package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.TensorMap;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Location;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.EncodedMap;
import java.util.Arrays;

/** {@code tensormap}: how a kernel makes its own tensor maps, and how a copy reads one. */
final class TensorMapOps {
  private static final int WORDS = TensorMap.BYTES / Long.BYTES;
  private static final int ALIGNMENT = 64;
  private static final int MAX_ORDINAL = 4;

  private TensorMapOps() {}

  static boolean decode(Decoding d) {
    return d.oneOf("replace", "cp_fenceproxy").equals("replace") ? replace(d) : publish(d);
  }

  /** Takes the address of a map, which is reached word by word. */
  static Access access(Decoding d, int operand, Space space, Operation operation) {
    Site site = MemoryOps.weak(d, operation, Long.BYTES, Site.Role.ORDINARY);
    return d.operands().address(operand, space, site);
  }

  /** Returns the map that a tensor copy names. */
  static TensorMap read(Access access, Warp warp, long[] r, int lane) {
    EncodedMap encoded = new EncodedMap(load(access, warp, r, lane));
    Location location = access.lookUp(warp, r, lane);
    if (location.space() == Space.SHARED || location.space() == Space.LOCAL) {
      String cause = "a tensor map must be a parameter, or in global or constant memory, not";
      throw location.fault(Fault.Kind.OTHER, lane, cause);
    }
    if (!encoded.isSupported()) {
      String cause = "the simulator does not support the interleaved or 96-byte tensor map";
      throw location.fault(Fault.Kind.UNSUPPORTED, lane, cause);
    }
    try {
      return encoded.decode();
    } catch (IllegalArgumentException e) {
      throw location.fault(Fault.Kind.OTHER, lane, e.getMessage() + ":");
    }
  }

  private static boolean replace(Decoding d) {
    d.oneOf("tile");
    d.oneOf("b1024");
    String perDimension = d.either("box_dim", "global_dim", "global_stride", "element_stride");
    String field =
        perDimension.isEmpty()
            ? d.oneOf(
                "global_address",
                "rank",
                "elemtype",
                "interleave_layout",
                "swizzle_mode",
                "swizzle_atomicity",
                "fill_mode")
            : perDimension;
    long ordinal = perDimension.isEmpty() ? 0 : d.immediate(1);
    if (ordinal < 0 || ordinal > MAX_ORDINAL - (field.equals("global_stride") ? 1 : 0)) {
      throw d.error("a tensor map has no ." + field + " " + ordinal);
    }
    Type type = d.type(32, 64);
    int value = d.source(perDimension.isEmpty() ? 1 : 2, type);
    Space space = d.space();
    Access source = access(d, 0, space, Operation.LOAD);
    Access target = access(d, 0, space, Operation.STORE);
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          long[] words = load(source, warp, r, lane);
          new EncodedMap(words).replace(field, (int) ordinal, type.extend(r[value + lane]));
          store(target, warp, r, lane, words);
        }));
  }

  /** The warp copies the map as one, so the copy is ordered with all of its lanes. */
  private static boolean publish(Decoding d) {
    Access target = access(d, 0, d.space(), Operation.STORE);
    Access source = access(d, 1, d.space(), Operation.LOAD);
    d.oneOf("tensormap::generic");
    d.oneOf("release");
    Scope scope = MemoryOps.takeScope(d, Scope.SYSTEM);
    if (d.immediate(2) != TensorMap.BYTES) {
      throw d.error("a tensor map has " + TensorMap.BYTES + " bytes");
    }
    return MatrixOps.emitForWholeWarp(
        d,
        (warp, r, lanes) -> {
          BarrierOps.order(warp, lanes);
          store(target, warp, r, 0, load(source, warp, r, 0));
          BarrierOps.order(warp, lanes);
          warp.grid().monitor().fence(warp, lanes, Ordering.RELEASE, scope);
        });
  }

  private static long[] load(Access access, Warp warp, long[] r, int lane) {
    long address = aligned(access, warp, r, lane);
    Port port = access.begin(warp);
    long[] words = new long[WORDS];
    Arrays.setAll(
        words, i -> port.load(port.reachAt(lane, address + (long) i * Long.BYTES), Long.BYTES));
    return words;
  }

  private static void store(Access access, Warp warp, long[] r, int lane, long[] words) {
    long address = aligned(access, warp, r, lane);
    Port port = access.begin(warp);
    for (int i = 0; i < WORDS; i++) {
      port.store(port.reachAt(lane, address + (long) i * Long.BYTES), Long.BYTES, words[i]);
    }
  }

  private static long aligned(Access access, Warp warp, long[] r, int lane) {
    long address = access.address(r, lane);
    if (address % ALIGNMENT != 0) {
      String cause = "misaligned tensor map, which needs " + ALIGNMENT + " bytes,";
      throw access.lookUp(warp, r, lane).fault(Fault.Kind.MISALIGNED, lane, cause);
    }
    return address;
  }
}
