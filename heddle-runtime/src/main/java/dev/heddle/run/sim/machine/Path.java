package dev.heddle.run.sim.machine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lanes of a warp that are at the same instruction of the same call, and run together. */
final class Path {
  Frame frame;
  Join join;
  int pc;
  int lanes;
  @Nullable Wait wait;

  Path(Frame frame, Join join, int pc, int lanes) {
    this.frame = frame;
    this.join = join;
    this.pc = pc;
    this.lanes = lanes;
  }

  boolean isWith(Path other) {
    return pc == other.pc && frame == other.frame && join == other.join;
  }

  /** Moves the path beyond its join. */
  Path passJoin() {
    frame = join.frame;
    pc = join.pc;
    join = Objects.requireNonNull(join.outer);
    return this;
  }
}
