package dev.heddle.run.sim.race;

import java.util.HashMap;
import java.util.Map;

/** What has been released through one location or barrier, by where it can be acquired. */
final class Channel {
  private final Map<Integer, Clock> blocks = new HashMap<>();
  private final Map<Integer, Clock> clusters = new HashMap<>();
  private Clock device = Clock.EMPTY;

  /** The latest release that does not reach the whole device, to explain a race with. */
  private Views narrow = Views.NONE;

  void publish(WarpClocks from, Views views) {
    if (views.isEmpty()) {
      return;
    }
    blocks.merge(from.block, views.block(), Clock::join);
    if (from.hasClusters()) {
      clusters.merge(from.cluster, views.cluster(), Clock::join);
    }
    device = device.join(views.device());
    narrow = views.device() == views.block() ? narrow : views;
  }

  Views readBy(WarpClocks reader) {
    return new Views(
        blocks.getOrDefault(reader.block, Clock.EMPTY),
        clusters.getOrDefault(reader.cluster, Clock.EMPTY),
        device);
  }

  Views narrow() {
    return narrow;
  }

  Channel copy() {
    Channel copy = new Channel();
    copy.blocks.putAll(blocks);
    copy.clusters.putAll(clusters);
    copy.device = device;
    return copy;
  }
}
