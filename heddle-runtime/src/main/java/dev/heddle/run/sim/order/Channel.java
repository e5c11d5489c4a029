package dev.heddle.run.sim.order;

/** What has been released through one location or barrier, by where it can be acquired. */
final class Channel {
  static final Channel EMPTY =
      new Channel(GroupClocks.NONE, GroupClocks.NONE, Clock.EMPTY, Views.NONE);

  private final GroupClocks blocks;
  private final GroupClocks clusters;
  private final Clock device;

  /** The latest release that does not reach the whole device, to explain a race with. */
  final Views narrow;

  private Channel(GroupClocks blocks, GroupClocks clusters, Clock device, Views narrow) {
    this.blocks = blocks;
    this.clusters = clusters;
    this.device = device;
    this.narrow = narrow;
  }

  /** Returns this channel with a warp's release too. */
  Channel with(WarpClocks from, Views views) {
    if (views.isEmpty()) {
      return this;
    }
    Topology topology = from.topology;
    return new Channel(
        blocks.joining(from.block, views.block(), topology::isBlockOver),
        topology.hasClusters()
            ? clusters.joining(from.cluster, views.cluster(), topology::isClusterOver)
            : clusters,
        device.join(views.device()),
        views.device() == views.block() ? narrow : views);
  }

  Views readBy(WarpClocks reader) {
    return this == EMPTY
        ? Views.NONE
        : new Views(blocks.of(reader.block), clusters.of(reader.cluster), device);
  }
}
