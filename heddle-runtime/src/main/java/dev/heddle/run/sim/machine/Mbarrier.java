package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The state of an {@code mbarrier} object in shared memory. */
public final class Mbarrier {
  private static final int MAX_COUNT = (1 << 20) - 1;

  private final List<AsyncCopies.Copy> copies = new ArrayList<>();
  private final ArrayDeque<Runnable> deferred = new ArrayDeque<>();
  private Monitor.Meeting current;
  private Monitor.Meeting previous;
  private int phase;
  private int expected;
  private int pending;
  private int transactions;
  private int asyncArrivals;
  private boolean valid = true;

  /** Whether asynchronous work signals this. Its end is seen by any acquire, whoever began it. */
  private boolean signalled;

  public Mbarrier(Warp warp, int lane, int count) {
    if (count < 1 || count > MAX_COUNT) {
      throw new Halt(Fault.Kind.OTHER, lane, "an mbarrier cannot count " + count + " arrivals");
    }
    expected = count;
    pending = count;
    previous = warp.grid().monitor().newMeeting();
    current = previous.next();
  }

  public boolean isValid() {
    return valid;
  }

  public void invalidate() {
    valid = false;
  }

  /** Returns the opaque state that an arrival gives: the phase, above the pending count. */
  public long state() {
    return ((long) phase << Integer.SIZE) | pending;
  }

  /** Returns the parity of the phase in which a {@link #state} was taken. */
  public static int parityOf(long state) {
    return (int) (state >>> Integer.SIZE) & 1;
  }

  /** Takes some arrivals away from every later phase. */
  public void drop(int count) {
    expected -= count;
  }

  public void arrive(Warp warp, int lane, int count, Ordering ordering, Scope scope) {
    if (count < 1 || count > pending) {
      String cause = count + " arrivals at an mbarrier whose phase expects " + pending + " more";
      throw new Halt(Fault.Kind.OTHER, lane, cause);
    }
    current.arrive(warp, 1 << lane, ordering, scope);
    pending -= count;
    settle(warp);
  }

  /** Has a lane's copies arrive when they are complete, which is when a thread next looks. */
  public void arriveAfterCopies(Warp warp, int lane, boolean counted) {
    copies.addAll(warp.copies().handOver(lane));
    current.arrive(warp, 1 << lane, Ordering.RELEASE, Scope.BLOCK);
    pending += counted ? 0 : 1;
    asyncArrivals++;
    warp.worker().changed();
  }

  /** Adds to the bytes that the phase waits for; a negative number completes some. */
  public void expectTransactions(Warp warp, int bytes) {
    transactions += bytes;
    settle(warp);
  }

  /** Keeps work that will {@link #signal} this, until a thread cannot go on without it. */
  public void defer(Warp warp, Runnable work) {
    deferred.add(work);
    warp.worker().changed();
  }

  /** Counts the arrivals and the bytes of finished work that a lane had started. */
  public void signal(Warp warp, int lane, int arrivals, int bytes) {
    if (arrivals > pending) {
      throw new Halt(
          Fault.Kind.OTHER, lane, "a commit arrives at an mbarrier that expects no more");
    }
    current.arrive(warp, 1 << lane, Ordering.RELEASE, Scope.CLUSTER);
    signalled = true;
    pending -= arrivals;
    expectTransactions(warp, -bytes);
  }

  /** Returns whether the latest phase of a parity is over, and if so orders a lane after it. */
  public boolean test(Warp warp, int lane, int parity, Ordering ordering, Scope scope) {
    copies.forEach(AsyncCopies.Copy::deliver);
    copies.clear();
    for (; asyncArrivals > 0; asyncArrivals--) {
      pending--;
      settle(warp);
    }
    while (parity == (phase & 1) && !deferred.isEmpty()) {
      deferred.removeFirst().run();
    }
    boolean over = parity != (phase & 1);
    if (over) {
      previous.depart(warp, 1 << lane, ordering, signalled ? Scope.CLUSTER : scope);
    }
    return over;
  }

  private void settle(Warp warp) {
    warp.worker().changed();
    if (pending == 0 && transactions == 0) {
      phase++;
      pending = expected;
      previous = current;
      current = current.next();
    }
  }
}
