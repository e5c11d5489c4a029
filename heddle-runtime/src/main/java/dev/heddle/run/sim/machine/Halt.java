package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.Place;
import dev.heddle.run.sim.ptx.Statement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Unwinds a launch that has faulted. */
public final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Fault.Kind kind;
  private final int lane;
  private final String cause;
  private final @Nullable String variable;
  private transient @Nullable Place place;

  /** Makes a fault of one lane of the running warp. */
  public Halt(Fault.Kind kind, int lane, String cause) {
    this(kind, lane, cause, null);
  }

  /** Makes a fault whose place is known. */
  public Halt(Fault.Kind kind, String cause, Place place) {
    this(kind, 0, cause, null);
    this.place = place;
  }

  Halt(Fault.Kind kind, int lane, String cause, @Nullable String variable) {
    super(cause, null, false, false);
    this.kind = kind;
    this.lane = lane;
    this.cause = cause;
    this.variable = variable;
  }

  /** Returns this fault with more words at the end. */
  Halt adding(String advice) {
    return new Halt(kind, lane, cause + "; " + advice, variable);
  }

  /** Says where the fault happened, and returns it. */
  public Halt at(Warp warp, Statement statement) {
    place = warp.place(lane, statement);
    return this;
  }

  Fault toFault() {
    return new Fault(kind, cause, Optional.ofNullable(place), Optional.ofNullable(variable));
  }
}
