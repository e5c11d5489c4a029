package dev.heddle.run.sass.isa;

import dev.heddle.run.Dim3;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Warp;

/** Reads special registers. There is one multiprocessor, and its clocks count simulated work. */
final class SpecialUnit {
  private static final int WARP_NUMBER_SHIFT = 8;

  private SpecialUnit() {}

  static void read(Decoder d) {
    boolean wide = d.mnemonic().opcode().equals("CS2R") && !d.mnemonic().has("32");
    Token target = d.operands().next();
    String name = d.operands().next().name();
    int value =
        switch (name) {
          // The last is the lowest stack pointer, which the bounds of the stack make needless.
          case "SRZ", "SR_VIRTUALSMID", "SR_LMEMHIOFF" -> d.steps().constant(0);
          default -> d.steps().ofLane(function(d.kernel().environment(), name));
        };
    d.operands().set(target, value, wide ? Long.SIZE : Integer.SIZE);
  }

  private static Steps.LaneFunction function(Environment environment, String name) {
    char axis = name.charAt(name.length() - 1);
    return switch (name) {
      case "SR_TID.X", "SR_TID.Y", "SR_TID.Z" -> (warp, _, lane) -> along(axis, thread(warp, lane));
      case "SR_CTAID.X", "SR_CTAID.Y", "SR_CTAID.Z" ->
          (warp, _, _) -> along(axis, warp.block().index());
      case "SR_LANEID" -> (_, _, lane) -> lane;
      case "SR_EQMASK" -> (_, _, lane) -> 1L << lane;
      case "SR_LTMASK" -> (_, _, lane) -> (1L << lane) - 1;
      case "SR_LEMASK" -> (_, _, lane) -> (2L << lane) - 1;
      case "SR_GTMASK" -> (_, _, lane) -> -2L << lane;
      case "SR_GEMASK" -> (_, _, lane) -> -1L << lane;
      case "SR_VIRTID" -> (warp, _, lane) -> ((long) warp.index() << WARP_NUMBER_SHIFT) | lane;
      case "SR_SMEMSZ" -> (warp, _, _) -> environment.sharedBytes(warp.grid());
      case "SR_CLOCKLO", "SR_GLOBALTIMERLO" -> (warp, _, _) -> warp.worker().tick(1);
      case "SR_CLOCKHI", "SR_GLOBALTIMERHI" ->
          (warp, _, _) -> warp.worker().tick(1) >>> Integer.SIZE;
      default -> throw new Unsupported("special register " + name);
    };
  }

  private static Dim3 thread(Warp warp, int lane) {
    return Grid.coordinates(warp.firstThread() + lane, warp.grid().launch().block());
  }

  private static int along(char axis, Dim3 place) {
    return axis == 'X' ? place.x() : axis == 'Y' ? place.y() : place.z();
  }
}
