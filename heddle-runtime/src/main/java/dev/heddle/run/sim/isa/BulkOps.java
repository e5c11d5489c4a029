package dev.heddle.run.sim.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.async.BulkGroups;
import dev.heddle.run.sim.async.Transfer;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Mbarrier;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.ptx.Operand;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.ptx.Variable;
import dev.heddle.run.sim.tensor.Bits;
import dev.heddle.run.sim.tensor.Chunks;
import java.util.function.LongUnaryOperator;

/** Bulk copies and reductions, and the stores that an mbarrier completes. */
final class BulkOps {
  private static final int RESPONSE_BYTES = 16;

  /** Starts one lane's copy to one block; {@code move} turns a shared address into that block's. */
  interface Copy {
    Transfer start(Warp warp, long[] registers, int lane, LongUnaryOperator move);
  }

  private BulkOps() {}

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "cp" -> d.has("bulk") && bulk(d);
      case "st" -> d.has("bulk") ? clear(d) : d.has("async") && d.operandCount() > 2 && store(d);
      case "red" -> d.has("async") && d.operandCount() > 2 && store(d);
      case "tensormap" -> TensorMapOps.decode(d);
      case "clusterlaunchcontrol" -> d.has("try_cancel") ? tryCancel(d) : queryCancel(d);
      default -> false;
    };
  }

  /** Returns the site of an access through the asynchronous proxy. */
  static Site site(Decoding d, Operation operation, int bytes) {
    return site(d, operation, bytes, Role.ASYNCHRONOUS_PROXY);
  }

  /** Returns the delivery of a reduction, given by its name, of elements of a type. */
  static Transfer.Delivery reduction(String name, Type type, Space space) {
    Lanewise.Ternary update = AtomicOps.update(name, type);
    long global = space == Space.GLOBAL ? -1 : 0;
    return Transfer.reducing(type.bytes(), (old, operand) -> update.apply(old, operand, global));
  }

  static String takeReduction(Decoding d) {
    d.has("noftz");
    return d.oneOf("add", "min", "max", "inc", "dec", "and", "or", "xor");
  }

  /**
   * Emits a copy with its way of completion: the thread's group for one to global memory, and for
   * one to shared memory the mbarrier at an operand, after which the other operands follow.
   */
  static boolean emit(Decoding d, Space to, int next, Copy copy) {
    if (to == Space.GLOBAL) {
      d.oneOf("bulk_group");
      takePolicy(d, next);
      int line = d.statement().line();
      return d.emit(
          Lanewise.each((warp, r, lane) ->
              BulkGroups.start(warp, lane, copy.start(warp, r, lane, address -> address), line)));
    }
    d.oneOf("mbarrier::complete_tx::bytes");
    boolean paired = d.either("cta_group::1", "cta_group::2").equals("cta_group::2");
    Signal signal = new Signal(d, next);
    takePolicy(d, signal.nextOperand());
    Access target = d.operands().address(0, to, site(d, Operation.STORE, 1));
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          int own = target.lookUp(warp, r, lane).block().rank();
          for (int rank : signal.ranks(warp, r, lane, own)) {
            Transfer transfer =
                copy.start(warp, r, lane, address -> Signal.moved(warp, lane, to, address, rank));
            BulkGroups.finishBefore(warp, lane, transfer);
            Mbarrier barrier = signal.barrierFor(warp, r, lane, rank, paired);
            barrier.defer(
                warp,
                () -> {
                  transfer.finish();
                  barrier.signal(warp, lane, 0, transfer.bytes());
                });
          }
        }));
  }

  private static Site site(Decoding d, Operation operation, int bytes, Role role) {
    Ordering ordering = operation == Operation.REDUCTION ? Ordering.RELAXED : Ordering.WEAK;
    Scope scope = ordering.isStrong() ? Scope.DEVICE : Scope.BLOCK;
    return new Site(d.statement(), operation, bytes, ordering, scope, role);
  }

  private static void takePolicy(Decoding d, int operand) {
    if (d.has("L2::cache_hint")) {
      d.source(operand, Type.B64);
    }
  }

  private static boolean bulk(Decoding d) {
    d.oneOf("async");
    return switch (d.either("prefetch", "commit_group", "wait_group", "tensor")) {
      case "prefetch" -> d.ignore();
      case "commit_group" ->
          d.emit(Lanewise.each((warp, r, lane) -> BulkGroups.commit(warp, lane)));
      case "wait_group" -> {
        int spared = Math.clamp(d.immediate(0), 0, Integer.MAX_VALUE);
        boolean onlyReads = d.has("read");
        yield d.emit(
            Lanewise.each((warp, r, lane) -> BulkGroups.await(warp, lane, spared, onlyReads)));
      }
      case "tensor" -> TensorCopy.decode(d);
      default -> copy(d);
    };
  }

  private static boolean copy(Decoding d) {
    Space to = d.space();
    Space from = d.space();
    if (to == Space.GLOBAL ? from != Space.SHARED : to != Space.SHARED && to != Space.CLUSTER) {
      throw d.error("there is no bulk copy from ." + from + " to ." + to);
    }
    boolean reduces = d.has("reduce");
    Transfer.Delivery delivery =
        reduces ? reduction(takeReduction(d), d.type(16, 64), to) : Transfer.Delivery.COPY;
    Operation write = reduces ? Operation.REDUCTION : Operation.STORE;
    Access target = d.operands().address(0, to, site(d, write, Chunks.BYTES));
    Access source = d.operands().address(1, from, site(d, Operation.LOAD, Chunks.BYTES));
    int size = d.source(2, Type.U32);
    int mask = d.has("cp_mask") ? d.source(d.operandCount() - 1, Type.B16) : -1;
    return emit(
        d,
        to,
        3,
        (warp, r, lane, move) -> {
          Transfer transfer =
              new Transfer(mask < 0 ? delivery : Transfer.masked((int) r[mask + lane]), 0);
          Port reader = source.begin(warp);
          Port writer = target.begin(warp);
          long origin = source.address(r, lane);
          long goal = move.applyAsLong(target.address(r, lane));
          long bytes = checkSize(Type.U32.extend(r[size + lane]), Chunks.BYTES, lane);
          for (long at = 0; at < bytes; at += Chunks.BYTES) {
            transfer.add(
                reader.span(reader.reachAt(lane, origin + at)),
                writer.span(writer.reachAt(lane, goal + at)),
                Transfer.Conversion.NONE);
          }
          return transfer;
        });
  }

  private static long checkSize(long bytes, int unit, int lane) {
    if (bytes < 0 || bytes % unit != 0) {
      String cause = "a bulk operation's size must be a multiple of " + unit + ", not " + bytes;
      throw new Halt(Fault.Kind.MISALIGNED, lane, cause);
    }
    return bytes;
  }

  /** {@code st.bulk}, which is not asynchronous. */
  private static boolean clear(Decoding d) {
    d.has("weak");
    Site site = MemoryOps.weak(d, Operation.STORE, Long.BYTES, Role.ORDINARY);
    Access target = d.operands().address(0, d.space(), site);
    Variable register =
        d.operand(1) instanceof Operand.Name name ? d.operands().variable(name.text()) : null;
    Type type = register != null && register.type().bits() == Integer.SIZE ? Type.U32 : Type.U64;
    int size = d.source(1, type);
    if (d.immediate(2) != 0) {
      throw d.error("the value must be 0");
    }
    return d.emit(
        Lanewise.each((warp, r, lane) -> {
          Port port = target.begin(warp);
          long bytes = checkSize(type.extend(r[size + lane]), Long.BYTES, lane);
          for (long at = 0; at < bytes; at += Long.BYTES) {
            port.store(port.reachAt(lane, target.address(r, lane) + at), Long.BYTES, 0);
          }
        }));
  }

  /** {@code st.async} and {@code red.async}. Their forms without an mbarrier are ordinary ones. */
  private static boolean store(Decoding d) {
    MemoryOps.takeOrdering(d, Ordering.WEAK);
    d.has("cluster");
    Space space = d.space();
    Type type = d.type(32, 64);
    int[] values = MemoryOps.registers(d, 1, MemoryOps.vectorLength(d), type, false);
    int bytes = values.length * type.bytes();
    if (bytes > Chunks.BYTES) {
      throw d.error("an asynchronous store is at most " + Chunks.BYTES + " bytes wide");
    }
    boolean reduces = d.opcode().equals("red");
    Transfer.Delivery delivery =
        reduces ? reduction(takeReduction(d), type, space) : Transfer.Delivery.COPY;
    Site site = site(d, reduces ? Operation.REDUCTION : Operation.STORE, bytes, Role.ASYNCHRONOUS);
    Access target = d.operands().address(0, space, site);
    return emit(
        d,
        space,
        2,
        (warp, r, lane, move) -> {
          long[] chunk = new long[2];
          for (int i = 0; i < values.length; i++) {
            Bits.set(chunk, i * type.bits(), type.bits(), r[values[i] + lane]);
          }
          return of(
              delivery, chunk, target.begin(warp), lane, move.applyAsLong(target.address(r, lane)));
        });
  }

  /** Any attempt to take over a cluster may fail, and here each does: every cluster runs itself. */
  private static boolean tryCancel(Decoding d) {
    d.oneOf("async");
    d.type(128, 128);
    Space space = d.space() == Space.GENERIC ? Space.GENERIC : Space.CLUSTER;
    Site site = site(d, Operation.STORE, RESPONSE_BYTES, Role.ASYNCHRONOUS);
    Access target = d.operands().address(0, space, site);
    return emit(
        d,
        space,
        1,
        (warp, r, lane, move) ->
            of(
                Transfer.Delivery.COPY,
                new long[2],
                target.begin(warp),
                lane,
                move.applyAsLong(target.address(r, lane))));
  }

  private static boolean queryCancel(Decoding d) {
    d.oneOf("query_cancel");
    if (!d.has("is_canceled")) {
      return d.fault(Fault.Kind.OTHER, "no cluster was cancelled, so there is no first block");
    }
    int target = d.target(0, d.type(1, 1));
    int response = d.source(1, d.type(128, 128));
    return d.emit(Lanewise.test(target, response, response, (a, b) -> a != 0));
  }

  private static Transfer of(
      Transfer.Delivery delivery, long[] chunk, Port port, int lane, long address) {
    Transfer transfer = new Transfer(delivery, 0);
    transfer.add(chunk, port.span(port.reachAt(lane, address)));
    return transfer;
  }
}
