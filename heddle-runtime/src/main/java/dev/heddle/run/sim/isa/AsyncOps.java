package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Location;
import dev.heddle.run.sim.machine.Mbarrier;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.machine.Span;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.ptx.Variable;

/** {@code cp.async} and {@code mbarrier}. */
final class AsyncOps {
  private interface BarrierAction {
    void perform(Mbarrier barrier, Warp warp, long[] registers, int lane);
  }

  private AsyncOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "cp" -> d.has("async") && asynchronous(d);
      case "mbarrier" -> mbarrier(d);
      default -> false;
    };
  }

  private static boolean asynchronous(Decoding d) {
    return switch (d.either("commit_group", "wait_group", "wait_all", "mbarrier")) {
      case "commit_group" -> d.emit(Lanewise.each((warp, r, lane) -> warp.copies().commit(lane)));
      case "wait_group" -> await(d, Math.clamp(d.immediate(0), 0, Integer.MAX_VALUE));
      case "wait_all" ->
          d.emit(Lanewise.each((warp, r, lane) -> warp.copies().commit(lane))) && await(d, 0);
      case "mbarrier" -> {
        d.oneOf("arrive");
        boolean counted = d.has("noinc");
        yield on(d, 0, (barrier, warp, r, lane) -> barrier.arriveAfterCopies(warp, lane, counted));
      }
      default -> copy(d);
    };
  }

  private static boolean await(Decoding d, int spared) {
    return d.emit(Lanewise.each((warp, r, lane) -> warp.copies().await(lane, spared)));
  }

  private static boolean copy(Decoding d) {
    long size = d.immediate(2);
    if (size != 4 && size != 8 && size != 16) {
      throw d.error("a copy is of 4, 8 or 16 bytes");
    }
    int bytes = (int) size;
    Access target =
        d.operands()
            .address(0, d.space(), MemoryOps.weak(d, Operation.STORE, bytes, Role.ASYNCHRONOUS));
    Space from = d.space();
    // A copy that fills with zeros reads, and is checked for, only the bytes that it takes.
    Access[] sources = new Access[bytes + 1];
    for (int taken = 1; taken <= bytes; taken++) {
      Site site = MemoryOps.weak(d, Operation.LOAD, taken, Role.ASYNCHRONOUS);
      sources[taken] = d.operands().address(1, from, site).alignedTo(bytes);
    }
    int length = sourceLength(d, bytes);
    MemoryOps.takeCacheHints(d);
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          long taken = Type.U32.extend(r[length + lane]);
          if (taken > bytes) {
            throw new Halt(
                Fault.Kind.OTHER, lane, "cp.async of " + bytes + " bytes takes " + taken);
          }
          Span source = taken == 0 ? null : reach(sources[(int) taken], warp, r, lane);
          warp.copies().start(lane, source, reach(target, warp, r, lane));
        }));
  }

  /** Returns the slot of how many bytes are read: given, or none where a predicate says so. */
  private static int sourceLength(Decoding d, int bytes) {
    int whole = d.slots().constant(bytes);
    boolean hinted = d.statement().mnemonic().contains("cache_hint");
    if (d.operandCount() - (hinted ? 1 : 0) < 4) {
      return whole;
    }
    Variable register =
        d.operand(3) instanceof Operand.Name name ? d.operands().variable(name.text()) : null;
    if (register == null || register.type() != Type.PRED) {
      return d.source(3, Type.U32);
    }
    int length = d.slots().allocate(1);
    d.emit(MoveOps.select(length, d.slots().constant(0), whole, d.source(3, Type.PRED)));
    return length;
  }

  private static Span reach(Access access, Warp warp, long[] r, int lane) {
    Port port = access.begin(warp);
    return port.span(port.reach(r, lane));
  }

  private static boolean mbarrier(Decoding d) {
    String operation =
        d.oneOf(
            "init",
            "inval",
            "arrive",
            "arrive_drop",
            "test_wait",
            "try_wait",
            "pending_count",
            "expect_tx",
            "complete_tx");
    return switch (operation) {
      case "init" -> initialize(d);
      case "inval" -> on(d, 0, (barrier, warp, r, lane) -> barrier.invalidate());
      case "arrive", "arrive_drop" -> arrive(d, operation.equals("arrive_drop"));
      case "test_wait", "try_wait" -> test(d);
      case "pending_count" ->
          d.emit(MoveOps.copy(d.target(0, Type.B32), d.source(1, d.type(64, 64))));
      default -> {
        MemoryOps.takeOrdering(d, Ordering.RELAXED);
        MemoryOps.takeScope(d, Scope.BLOCK);
        int sign = operation.equals("expect_tx") ? 1 : -1;
        int bytes = d.source(1, Type.U32);
        yield on(
            d,
            0,
            (barrier, warp, r, lane) ->
                barrier.expectTransactions(warp, sign * (int) r[bytes + lane]));
      }
    };
  }

  private static boolean initialize(Decoding d) {
    Site site = MemoryOps.weak(d, Operation.STORE, d.type(64, 64).bytes(), Role.ORDINARY);
    Access access = d.operands().address(0, d.space(), site);
    int count = d.source(1, Type.U32);
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          // The bytes are opaque, but the race checker sees a store only with its value.
          reach(access, warp, r, lane).store(0, Long.BYTES, r[count + lane] & 0xffff_ffffL);
          Location location = inShared(access, warp, r, lane);
          location
              .block()
              .mbarriers()
              .put(location.address(), new Mbarrier(warp, lane, (int) r[count + lane]));
        }));
  }

  private static boolean arrive(Decoding d, boolean drops) {
    d.has("noComplete");
    boolean expects = d.has("expect_tx");
    Ordering ordering = MemoryOps.takeOrdering(d, Ordering.RELEASE);
    Scope scope = MemoryOps.takeScope(d, Scope.BLOCK);
    int state = d.target(0, Type.B64);
    int amount = d.operandCount() > 2 ? d.source(2, Type.U32) : d.slots().constant(1);
    return on(
        d,
        1,
        (barrier, warp, r, lane) -> {
          int count = expects ? 1 : (int) r[amount + lane];
          if (expects) {
            barrier.expectTransactions(warp, (int) r[amount + lane]);
          }
          r[state + lane] = barrier.state();
          barrier.drop(drops ? count : 0);
          barrier.arrive(warp, lane, count, ordering, scope);
        });
  }

  private static boolean test(Decoding d) {
    boolean byParity = d.has("parity");
    Ordering ordering = MemoryOps.takeOrdering(d, Ordering.ACQUIRE);
    Scope scope = MemoryOps.takeScope(d, Scope.BLOCK);
    int target = d.target(0, Type.PRED);
    int phase = d.source(2, byParity ? Type.U32 : Type.B64);
    if (d.operandCount() > 3) {
      d.source(3, Type.U32); // how long try_wait may sleep
    }
    d.emit(Lanewise.once((warp, r, lanes) -> warp.poll()));
    return on(
        d,
        1,
        (barrier, warp, r, lane) -> {
          int parity = byParity ? (int) r[phase + lane] & 1 : Mbarrier.parityOf(r[phase + lane]);
          boolean over = barrier.test(warp, lane, parity, ordering, scope);
          Lanes.setPredicate(r, target, 1 << lane, over ? Lanes.ALL : 0);
        });
  }

  /**
   * Emits an action on the mbarrier at an operand. To the race checker, it reads what init wrote.
   */
  private static boolean on(Decoding d, int operand, BarrierAction action) {
    Site site = MemoryOps.weak(d, Operation.LOAD, d.type(64, 64).bytes(), Role.ORDINARY);
    Access access = d.operands().address(operand, d.space(), site);
    return d.emit(
        Lanewise.each((warp, r, lane) ->
            action.perform(barrierAt(locate(access, warp, r, lane), lane), warp, r, lane)));
  }

  static Mbarrier barrierAt(Location location, int lane) {
    Mbarrier barrier = location.block().mbarriers().get(location.address());
    if (barrier == null || !barrier.isValid()) {
      String cause =
          barrier == null ? "there is no initialised mbarrier" : "use of an invalidated mbarrier";
      throw location.fault(Fault.Kind.OTHER, lane, cause);
    }
    return barrier;
  }

  private static Location locate(Access access, Warp warp, long[] r, int lane) {
    reach(access, warp, r, lane);
    return inShared(access, warp, r, lane);
  }

  private static Location inShared(Access access, Warp warp, long[] r, int lane) {
    Location location = access.lookUp(warp, r, lane);
    if (location.space() != Space.SHARED) {
      throw location.fault(Fault.Kind.OTHER, lane, "an mbarrier must be in shared memory, not");
    }
    return location;
  }
}
