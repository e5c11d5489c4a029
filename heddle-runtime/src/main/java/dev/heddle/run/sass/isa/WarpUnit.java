package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.isa.AtomicOps;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.isa.Shuffle;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.ptx.Type;
import java.util.Locale;

/**
 * Exchanges between the lanes that execute an instruction. None of them waits: ptxas brings the
 * lanes together first.
 */
final class WarpUnit {
  private WarpUnit() {}

  static void fill(long[] r, int slot, int lanes, long value) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      r[slot + Lanes.first(rest)] = value;
    }
  }

  /** {@code SHFL inRange, d, value, selector, bounds}. */
  static void shuffle(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    Shuffle mode = Shuffle.named(d.mnemonic().oneOf("UP", "DOWN", "BFLY", "IDX"));
    Token inRange = in.next();
    Token target = in.next();
    int value = in.word();
    int selector = in.word();
    int bounds = in.word();
    int source =
        s.ofLane((_, r, lane) ->
            mode.sourceLane(lane, (int) r[selector + lane], (int) r[bounds + lane]));
    int result = s.temporary();
    s.run((warp, r, lanes) -> {
      for (int rest = lanes; rest != 0; rest &= rest - 1) {
        int lane = Lanes.first(rest);
        int from = r[source + lane] < 0 ? lane : (int) r[source + lane];
        r[result + lane] =
            Lanes.has(lanes, from) ? r[value + from] : warp.worker().garbage().next();
      }
    });
    in.set(target, result);
    if (!Arguments.isDiscarded(inRange)) {
      in.setPredicate(inRange, s.test(source, source, (from, _) -> from >= 0));
    }
  }

  /** {@code VOTE [ballot,] verdict, p}. */
  static void vote(Decoder d) {
    Arguments in = d.operands();
    String mode = d.mnemonic().oneOf("ALL", "ANY", "EQ");
    int ballot = in.targets(in.atPredicate() ? Token.of("RZ") : in.next(), 1)[0];
    int verdict = in.predicateTarget(in.next());
    int predicate = in.predicate();
    exchange(
        d,
        (_, r, lanes) -> {
          int votes = (int) r[predicate] & lanes;
          boolean holds =
              mode.equals("ANY") ? votes != 0 : votes == lanes || (mode.equals("EQ") && votes == 0);
          fill(r, ballot, lanes, votes);
          Lanes.setPredicate(r, verdict, lanes, holds ? Lanes.ALL : 0);
        });
  }

  /** {@code MATCH [allAgree,] d, value}. */
  static void match(Decoder d) {
    Arguments in = d.operands();
    boolean all = d.mnemonic().oneOf("ANY", "ALL").equals("ALL");
    int allAgree = in.predicateTarget(in.optionalPredicate());
    int target = in.targets(in.next(), 1)[0];
    int[] words = in.sources(in.next(), d.mnemonic().has("U64") ? 2 : 1);
    exchange(
        d,
        (_, r, lanes) -> {
          for (int rest = lanes; rest != 0; ) {
            int same = rest;
            for (int word : words) {
              same = Lanes.agreeing(r, word, same);
            }
            fill(r, target, same, all && same != lanes ? 0 : same);
            Lanes.setPredicate(r, allAgree, same, same == lanes ? Lanes.ALL : 0);
            rest &= ~same;
          }
        });
  }

  /** Without an operation, {@code REDUX} is a bitwise and. */
  static void reduce(Decoder d) {
    Arguments in = d.operands();
    String name =
        switch (d.mnemonic().either("SUM", "MIN", "MAX", "OR", "XOR").toLowerCase(Locale.ROOT)) {
          case "" -> "and";
          case "sum" -> "add";
          case String other -> other;
        };
    Lanewise.Ternary combine =
        AtomicOps.integerUpdate(name, d.mnemonic().has("S32") ? Type.S32 : Type.U32);
    int target = in.targets(in.next(), 1)[0];
    int value = in.word();
    exchange(
        d,
        (_, r, lanes) -> {
          long result = r[value + Lanes.first(lanes)];
          for (int rest = lanes & (lanes - 1); rest != 0; rest &= rest - 1) {
            result = combine.apply(result, r[value + Lanes.first(rest)], 0);
          }
          fill(r, target, lanes, result);
        });
  }

  /** {@code R2UR [differs,] d, value} takes the first lane's value, and says who has another. */
  static void toUniform(Decoder d) {
    Arguments in = d.operands();
    int differs = in.predicateTarget(in.optionalPredicate());
    int target = in.targets(in.next(), 1)[0];
    int value = in.word();
    d.steps()
        .run((_, r, lanes) -> {
          Lanes.setPredicate(r, differs, lanes, ~Lanes.agreeing(r, value, lanes));
          fill(r, target, lanes, r[value + Lanes.first(lanes)]);
        });
  }

  /** Acts once for each group of lanes that a {@code WARPSYNC.EXCLUSIVE} keeps apart. */
  private static void exchange(Decoder d, Lanewise.WarpAction action) {
    int groups = d.kernel().exclusiveMask();
    d.steps()
        .run((warp, r, lanes) -> {
          for (int rest = lanes; rest != 0; ) {
            int same = Lanes.agreeing(r, groups, rest);
            action.perform(warp, r, same);
            rest &= ~same;
          }
        });
  }
}
