package dev.heddle.run.sim.machine;

import dev.heddle.run.sim.machine.Routine.Value;
import dev.heddle.run.sim.memory.Fingerprint;
import dev.heddle.run.sim.ptx.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a warp's lanes are divided: into paths that can run or that wait, and lanes that are parked
 * at a join until the others arrive. The public methods act on the running path.
 */
public final class Paths {
  private final Warp warp;
  private final List<Path> paths = new ArrayList<>();
  private final List<Join> parked = new ArrayList<>();
  private Path running;
  private int live;

  Paths(Warp warp, Frame kernel, int lanes) {
    this.warp = warp;
    live = lanes;
    running = new Path(kernel, new Join(null, kernel, -1, -1, lanes), 0, lanes);
    paths.add(running);
  }

  /** Returns the lanes that have not exited. */
  public int live() {
    return live;
  }

  /** Returns the running path's lanes, whatever their guard says. */
  public int active() {
    return running.lanes;
  }

  /** Has the path's lanes wait for each other at an instruction; -1 means at the return. */
  public void reconvergeAt(int pc) {
    if (pc >= 0 && pc != running.join.arrivalPc) {
      running.join = new Join(running.join, running.frame, pc, pc, running.lanes);
    }
  }

  public void jump(int lanes, int pc) {
    split(lanes).pc = pc;
  }

  public void call(int lanes, Routine callee, List<Value> arguments, List<Value> results) {
    if (lanes != running.lanes) {
      reconvergeAt(running.pc);
    }
    Frame frame = new Frame(warp.worker(), callee, running.frame, results, lanes);
    frame.enter(warp, arguments);
    Path path = split(lanes);
    path.join = new Join(path.join, path.frame, path.pc, -1, lanes);
    path.frame = frame;
    path.pc = 0;
  }

  /** Returns from a device function. */
  public void leave(int lanes) {
    running.frame.leave(warp, lanes);
    arrive(split(lanes));
  }

  /** Stops some lanes until a wait is over. */
  public void block(int lanes, Wait wait) {
    split(lanes).wait = wait;
  }

  void exit(int lanes) {
    running.frame.abandon(lanes);
    paths.remove(split(lanes));
    live &= ~lanes;
    for (Join join : List.copyOf(parked)) {
      if ((join.expected & live) == join.arrived) {
        open(join);
      }
    }
  }

  /** Parks a path at its join, or passes the join with all that were expected there. */
  void arrive(Path path) {
    Join join = path.join;
    if ((join.expected & live) == path.lanes) {
      path.passJoin();
      return;
    }
    paths.remove(path);
    if (join.arrived == 0) {
      parked.add(join);
    }
    join.arrived |= path.lanes;
    if ((join.expected & live) == join.arrived) {
      open(join);
    }
  }

  /** Returns the newest path that can run, with all that are at the same place merged into it. */
  @Nullable Path next() {
    if (paths.size() == 1 && paths.getFirst().wait == null) {
      running = paths.getFirst();
      return running;
    }
    Path chosen = null;
    for (int i = paths.size() - 1; i >= 0; i--) {
      Path path = paths.get(i);
      if (path.wait != null && !path.wait.tryFinish()) {
        continue;
      }
      path.wait = null;
      if (chosen == null) {
        chosen = path;
      } else if (chosen.isWith(path)) {
        chosen.lanes |= paths.remove(i).lanes;
      }
    }
    if (chosen == null) {
      // The lanes that wait may be waiting for the parked ones.
      return releaseParked() ? next() : null;
    }
    running = chosen;
    return chosen;
  }

  /** Puts the running path last in line, and then brings one of the paths to the front. */
  void rotate(int choice) {
    if (paths.size() > 1 && paths.remove(running)) {
      paths.addFirst(running);
      paths.add(paths.remove(paths.size() - 1 - choice % paths.size()));
    }
  }

  boolean hasParked() {
    return !parked.isEmpty();
  }

  /** Returns whether lanes are parked where others have run out of patience before. */
  boolean isParkedInVain() {
    return hasParked() && warp.grid().waitedInVain.contains(parked.getLast().instruction());
  }

  /** Lets parked lanes go on alone because the others spin, and remembers the place. */
  void giveUp() {
    warp.worker().needsOrder();
    warp.grid().waitedInVain.add(parked.getLast().instruction());
    releaseParked();
  }

  /** Lets parked lanes go on alone, and returns whether there were any. */
  private boolean releaseParked() {
    boolean any = hasParked();
    while (hasParked()) {
      open(parked.getLast());
    }
    return any;
  }

  Path running() {
    return running;
  }

  /** Returns the path that best shows why the warp gets nowhere: one that runs, if any does. */
  Path stuck() {
    return running.wait == null && paths.contains(running) ? running : paths.getLast();
  }

  /** Returns where all the live lanes are, given what the whole warp is held by. */
  List<Whereabouts.Group> groups(@Nullable Wait held) {
    List<Whereabouts.Group> groups = new ArrayList<>();
    for (Path path : paths) {
      Wait wait = held != null ? held : path.wait;
      Statement statement = path.frame.routine.statement(wait != null ? path.pc - 1 : path.pc);
      groups.add(
          new Whereabouts.Group(
              path.lanes, statement, Optional.ofNullable(wait).map(Wait::describe)));
    }
    for (Join join : parked) {
      Statement statement = join.frame.routine.statement(join.pc);
      groups.add(
          new Whereabouts.Group(join.arrived, statement, Optional.of("for the rest of the warp")));
    }
    return groups;
  }

  long fingerprint() {
    long digest = live;
    Set<Frame> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Path path : paths) {
      digest = Fingerprint.of(Fingerprint.of(digest, path.pc), path.lanes);
      for (Join join = path.join; join != null; join = join.outer) {
        digest = Fingerprint.of(Fingerprint.of(digest, join.pc), join.arrived);
      }
      for (Frame frame = path.frame; frame != null && seen.add(frame); frame = frame.caller()) {
        digest = Fingerprint.of(digest, frame.registers);
      }
    }
    return digest;
  }

  private void open(Join join) {
    parked.remove(join);
    paths.add(new Path(join.frame, join, join.pc, join.arrived).passJoin());
    join.expected &= ~join.arrived;
    join.arrived = 0;
  }

  private Path split(int lanes) {
    if (lanes == running.lanes) {
      return running;
    }
    running.lanes &= ~lanes;
    Path path = new Path(running.frame, running.join, running.pc, lanes);
    paths.add(path);
    return path;
  }
}
