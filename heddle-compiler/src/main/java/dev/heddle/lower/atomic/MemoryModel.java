package dev.heddle.lower.atomic;

import dev.heddle.ir.Access;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Feature;
import dev.heddle.target.Ordering;
import dev.heddle.target.Scope;
import dev.heddle.target.Target;

/**
 * The rules that turn LLVM's orderings and scopes into PTX's. An atomic operation becomes an
 * optional fence, one access, and another optional fence.
 */
final class MemoryModel {
  /** No fence. Any other is the {@link Access} of an {@link Op#FENCE}. */
  static final long NO_FENCE = 0;

  /** An {@code atom} or fence with no ordering modifier, or an access that is only volatile. */
  private static final Ordering UNSTATED = Ordering.UNORDERED;

  /** What an operation does to its location. */
  enum Kind {
    LOAD,
    STORE,
    /** One {@code atom}. */
    UPDATE,
    /** An {@code atom.cas} that may repeat, and so must not release each time. */
    LOOP
  }

  /** The immediates of an access and of the fences around it. */
  record Plan(long before, long access, long after) {}

  private final Target target;
  private final boolean hasOrderings;

  MemoryModel(Target target) {
    this.target = target;
    hasOrderings = target.has(Feature.MEMORY_ORDERING);
  }

  /** Lowers an access to memory that other threads can see. */
  Plan plan(Kind kind, long asked, AddressSpace space) {
    Ordering success = Access.ordering(asked);
    Ordering failure = Access.failureOrdering(asked);
    boolean sequential = success == Ordering.SEQ_CST || failure == Ordering.SEQ_CST;
    boolean acquires = kind != Kind.STORE && (success.acquires() || failure.acquires());
    boolean releases = kind != Kind.LOAD && (success.releases() || sequential);
    Scope scope = available(Access.scope(asked));
    Scope reach = narrowed(scope, space);

    boolean modifiersOrder = hasOrderings && scope != Scope.THREAD;
    boolean accessAcquires = acquires && modifiersOrder;
    boolean accessReleases = releases && modifiersOrder && !sequential && kind != Kind.LOOP;
    long before =
        sequential
            ? fence(Ordering.SEQ_CST, scope)
            : releases && !accessReleases ? fence(Ordering.RELEASE, reach) : NO_FENCE;
    long after = acquires && !accessAcquires ? fence(Ordering.ACQUIRE, reach) : NO_FENCE;

    Ordering ordering = ordering(accessAcquires, accessReleases);
    Scope accessScope = reach == Scope.THREAD ? Scope.BLOCK : reach;
    boolean isStrong = modifiersOrder && (acquires || releases);
    long access =
        kind == Kind.LOAD || kind == Kind.STORE
            ? loadOrStore(asked, ordering, accessScope, space, isStrong)
            : atom(asked, ordering, accessScope);
    return new Plan(before, access, after);
  }

  /** The first load of a loop, which is only a guess at the value. */
  long guess(long asked, AddressSpace space) {
    long relaxed = Access.aligned(Access.alignment(asked));
    relaxed = Access.withOrdering(relaxed, Ordering.MONOTONIC, Access.scope(asked));
    return plan(Kind.LOAD, relaxed, space).access();
  }

  /** A fence at thread scope prints nothing, and only holds the optimiser back. */
  long fence(Ordering ordering, Scope scope) {
    boolean oneSided = ordering == Ordering.ACQUIRE || ordering == Ordering.RELEASE;
    Ordering spelled =
        !hasOrderings
            ? UNSTATED
            : oneSided && !target.has(Feature.FENCE_ACQUIRE_RELEASE) ? Ordering.ACQ_REL : ordering;
    return Access.withOrdering(0, spelled, available(scope));
  }

  private long loadOrStore(
      long asked, Ordering ordering, Scope scope, AddressSpace space, boolean isStrong) {
    long plain = Access.aligned(Access.alignment(asked));
    boolean isVolatile = Access.isVolatile(asked);
    if (hasOrderings && (!isVolatile || isStrong)) {
      return Access.withOrdering(plain, ordering, isVolatile ? Scope.SYSTEM : scope);
    }
    boolean mmio = isVolatile && space == AddressSpace.GLOBAL && target.has(Feature.MMIO);
    return Access.withOrdering(
        plain | Access.VOLATILE, mmio ? Ordering.MONOTONIC : UNSTATED, Scope.SYSTEM);
  }

  private long atom(long asked, Ordering ordering, Scope scope) {
    return Access.withOrdering(
        Access.aligned(Access.alignment(asked)),
        hasOrderings ? ordering : UNSTATED,
        target.has(Feature.ATOM_SCOPE) ? scope : Scope.THREAD);
  }

  private static Ordering ordering(boolean acquires, boolean releases) {
    if (acquires) {
      return releases ? Ordering.ACQ_REL : Ordering.ACQUIRE;
    }
    return releases ? Ordering.RELEASE : Ordering.MONOTONIC;
  }

  /** A wider scope is always sound, so a GPU without clusters uses the device. */
  private Scope available(Scope scope) {
    return scope == Scope.CLUSTER && !target.has(Feature.CLUSTERS) ? Scope.DEVICE : scope;
  }

  /** Only the threads of one cluster, or of one block, can see shared memory. */
  private Scope narrowed(Scope scope, AddressSpace space) {
    Scope widest = target.has(Feature.CLUSTERS) ? Scope.CLUSTER : Scope.BLOCK;
    return hasOrderings && space.isShared() && scope.compareTo(widest) > 0 ? widest : scope;
  }
}
