package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.machine.Collective;
import dev.heddle.run.sim.machine.Gathering;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.ptx.Type;
import java.util.Arrays;

/** Instructions by which the lanes of a warp exchange values. None of them orders memory. */
public final class WarpOps {
  private interface Exchange {
    void perform(Warp warp, Gathering gathering, int lanes);
  }

  // Every instruction here has these operands, in this order.
  private static final int RESULT = 0;
  private static final int FLAG = 1;
  private static final int VALUE = 2;
  private static final int SELECTOR = 3;
  private static final int BOUNDS = 4;

  private WarpOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "shfl" -> shuffle(d);
      case "vote" -> vote(d);
      case "match" -> match(d);
      case "redux" -> reduce(d);
      case "elect" -> emit(d, Type.B32, WarpOps::elect);
      case "activemask" -> {
        int target = d.target(0, d.type(32, 32));
        yield d.emit(
            Lanewise.once((warp, r, lanes) -> {
              for (int rest = lanes; rest != 0; rest &= rest - 1) {
                r[target + Lanes.first(rest)] = lanes;
              }
            }));
      }
      default -> false;
    };
  }

  /** Emits an instruction whose result is followed by its sources, and with .sync a member mask. */
  private static boolean emit(Decoding d, Type result, Exchange exchange, Type... sources) {
    int[] operands =
        Arrays.copyOf(d.operands().targetPair(d.operand(0), result), VALUE + sources.length);
    for (int i = 0; i < sources.length; i++) {
      operands[VALUE + i] = d.source(1 + i, sources[i]);
    }
    int members =
        d.has("sync") ? d.source(1 + sources.length, Type.B32) : Collective.WHOEVER_EXECUTES;
    return d.emit(
        new Collective(d.statement().mnemonic(), members, d.isLockstep(), operands) {
          @Override
          protected void perform(Warp warp, Gathering gathering, int lanes) {
            exchange.perform(warp, gathering, lanes);
          }
        });
  }

  private static boolean shuffle(Decoding d) {
    Shuffle mode = Shuffle.named(d.oneOf("up", "down", "bfly", "idx"));
    Type type = d.type(32, 32);
    Exchange exchange =
        (warp, gathering, lanes) -> {
          long[] values = gathering.getAll(lanes, VALUE);
          long[] bounds = gathering.getAll(lanes, BOUNDS);
          long[] results = gathering.getAll(lanes, SELECTOR);
          int inRange = 0;
          for (int rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Lanes.first(rest);
            int from = mode.sourceLane(lane, (int) results[lane], (int) bounds[lane]);
            inRange |= from >= 0 ? 1 << lane : 0;
            from = from >= 0 ? from : lane;
            results[lane] = Lanes.has(lanes, from) ? values[from] : warp.worker().garbage().next();
          }
          gathering.setEach(lanes, RESULT, results);
          gathering.setPredicate(lanes, FLAG, inRange);
        };
    return emit(d, type, exchange, type, Type.B32, Type.B32);
  }

  private static boolean vote(Decoding d) {
    String mode = d.oneOf("all", "any", "uni", "ballot");
    Exchange exchange =
        (warp, gathering, lanes) -> {
          int votes = gathering.getPredicate(lanes, VALUE);
          if (mode.equals("ballot")) {
            gathering.setAll(lanes, RESULT, votes);
            return;
          }
          boolean holds =
              mode.equals("any")
                  ? votes != 0
                  : votes == lanes || (mode.equals("uni") && votes == 0);
          gathering.setPredicate(lanes, RESULT, holds ? Lanes.ALL : 0);
        };
    return emit(d, d.type(1, 32), exchange, Type.PRED);
  }

  private static boolean match(Decoding d) {
    boolean all = d.oneOf("any", "all").equals("all");
    Type type = d.type(32, 64);
    Exchange exchange =
        (warp, gathering, lanes) -> {
          long[] values = gathering.getAll(lanes, VALUE);
          for (int rest = lanes; rest != 0; ) {
            int same = 0;
            for (int other = rest; other != 0; other &= other - 1) {
              boolean equal =
                  type.extend(values[Lanes.first(other)] ^ values[Lanes.first(rest)]) == 0;
              same |= equal ? Integer.lowestOneBit(other) : 0;
            }
            gathering.setAll(same, RESULT, all && same != lanes ? 0 : same);
            gathering.setPredicate(lanes, FLAG, same == lanes ? Lanes.ALL : 0);
            rest &= ~same;
          }
        };
    return emit(d, Type.B32, exchange, type);
  }

  private static boolean reduce(Decoding d) {
    String name = d.oneOf("add", "min", "max", "and", "or", "xor");
    Type type = d.type(32, 32);
    Lanewise.Ternary combine =
        type.isFloat() ? floatExtremum(d, name) : AtomicOps.integerUpdate(name, type);
    long kept = d.has("abs") ? ~Format.SINGLE.signBit() : -1;
    Exchange exchange =
        (warp, gathering, lanes) -> {
          long result = gathering.get(Lanes.first(lanes), VALUE) & kept;
          for (int rest = lanes & (lanes - 1); rest != 0; rest &= rest - 1) {
            result = combine.apply(result, gathering.get(Lanes.first(rest), VALUE) & kept, 0);
          }
          gathering.setAll(lanes, RESULT, result);
        };
    return emit(d, type, exchange, type);
  }

  static Lanewise.Ternary floatExtremum(Decoding d, String name) {
    boolean nanWins = d.has("NaN");
    Format format = Format.SINGLE;
    return (a, b, c) ->
        format.round(
            FloatOps.extremum(format.value(a), format.value(b), name.equals("min"), nanWins));
  }

  private static void elect(Warp warp, Gathering gathering, int lanes) {
    gathering.setAll(lanes, RESULT, Lanes.first(lanes));
    gathering.setPredicate(lanes, FLAG, Integer.lowestOneBit(lanes));
  }
}
