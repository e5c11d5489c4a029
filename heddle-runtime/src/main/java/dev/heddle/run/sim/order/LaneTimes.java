package dev.heddle.run.sim.order;

import dev.heddle.run.sim.machine.Lanes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable time for each lane of a warp. Most have only two values, and then need no array. */
final class LaneTimes {
  /** The lanes that have the later of two times. */
  private final int leaders;

  private final int later;
  private final int earlier;
  private final int @Nullable [] each;

  private LaneTimes(int leaders, int later, int earlier, int @Nullable [] each) {
    this.leaders = leaders;
    this.later = later;
    this.earlier = earlier;
    this.each = each;
  }

  /** Returns a time for some lanes, and zero for the rest. */
  static LaneTimes of(int lanes, int time) {
    return new LaneTimes(lanes, time, 0, null);
  }

  /** Returns those of some lanes that have not reached a time. */
  int before(int lanes, int time) {
    if (each == null) {
      return lanes & ((later < time ? leaders : 0) | (earlier < time ? ~leaders : 0));
    }
    int behind = 0;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      behind |= each[Lanes.first(rest)] < time ? Integer.lowestOneBit(rest) : 0;
    }
    return behind;
  }

  /** Returns each lane's later time; if those are all in one of the two, that very one. */
  LaneTimes join(LaneTimes other) {
    if (other.covers(this)) {
      return other;
    }
    if (covers(other)) {
      return this;
    }
    if (each == null && other.each == null && later == other.later) {
      return new LaneTimes(leaders | other.leaders, later, Math.max(earlier, other.earlier), null);
    }
    int[] latest = new int[Lanes.WARP_SIZE];
    Arrays.setAll(latest, lane -> Math.max(timeOf(lane), other.timeOf(lane)));
    return packed(latest);
  }

  private boolean covers(LaneTimes other) {
    if (other.each == null) {
      return (before(other.leaders, other.later) | before(~other.leaders, other.earlier)) == 0;
    }
    for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
      if (timeOf(lane) < other.each[lane]) {
        return false;
      }
    }
    return true;
  }

  private int timeOf(int lane) {
    return each != null ? each[lane] : Lanes.has(leaders, lane) ? later : earlier;
  }

  private static LaneTimes packed(int[] times) {
    int later = 0;
    int earlier = Integer.MAX_VALUE;
    for (int time : times) {
      later = Math.max(later, time);
      earlier = Math.min(earlier, time);
    }
    int leaders = 0;
    for (int lane = 0; lane < Lanes.WARP_SIZE; lane++) {
      if (times[lane] == later) {
        leaders |= 1 << lane;
      } else if (times[lane] != earlier) {
        return new LaneTimes(0, 0, 0, times);
      }
    }
    return new LaneTimes(leaders, later, earlier, null);
  }
}
