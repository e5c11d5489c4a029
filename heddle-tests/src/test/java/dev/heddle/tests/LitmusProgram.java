package dev.heddle.tests;

import java.util.List;
import java.util.function.Predicate;

/**
 * Litmus programs in LLVM IR. A copy of one has the locations {@code %x}, {@code %y} and {@code
 * %z}, and the results {@code %r0} to {@code %r3}. {@code ACQ} and {@code REL} stand for orderings
 * with their scope, and {@code RLX} for monotonic.
 */
@SuppressWarnings("ImmutableEnumChecker") // the predicates have no state, and the lists are List.of
enum LitmusProgram {
  MESSAGE(
      r -> r[0] == 1 && r[1] == 0,
      store("x", 1, "RLX") + store("y", 1, "REL"),
      load("y", 0, "ACQ") + load("x", 1, "RLX")),
  MESSAGE_BY_FENCES(
      r -> r[0] == 1 && r[1] == 0,
      store("x", 1, "RLX") + "fence REL\n" + store("y", 1, "RLX"),
      load("y", 0, "RLX") + "fence ACQ\n" + load("x", 1, "RLX")),
  STORE_BUFFERING(
      r -> r[0] == 0 && r[1] == 0,
      store("x", 1, "REL") + load("y", 0, "ACQ"),
      store("y", 1, "REL") + load("x", 1, "ACQ")),
  INDEPENDENT_READS(
      r -> r[0] == 1 && r[1] == 0 && r[2] == 1 && r[3] == 0,
      store("x", 1, "REL"),
      store("y", 1, "REL"),
      load("x", 0, "ACQ") + load("y", 1, "ACQ"),
      load("y", 2, "ACQ") + load("x", 3, "ACQ")),
  LOCK(r -> r[0] + r[1] != 1, countUnderLock(0), countUnderLock(1)),
  /** A queue of one slot, {@code %z}, which counts items in at {@code %x} and out at {@code %y}. */
  QUEUE(
      r -> r[0] != 10 || r[1] != 20,
      put(1) + await("y", 1) + put(2),
      await("x", 1) + take(0) + store("y", 1, "REL") + await("x", 2) + take(1));

  /** Whether the results are those that the program's orderings are there to rule out. */
  final Predicate<int[]> isWeak;

  final List<String> threads;

  LitmusProgram(Predicate<int[]> isWeak, String... threads) {
    this.isWeak = isWeak;
    this.threads = List.of(threads);
  }

  /** Returns whether acquire and release are too little for it. */
  boolean needsTotalOrder() {
    return this == STORE_BUFFERING || this == INDEPENDENT_READS;
  }

  private static String store(String location, int value, String ordering) {
    return "store atomic i32 %d, ptr %%%s %s, align 4\n".formatted(value, location, ordering);
  }

  private static String load(String location, int result, String ordering) {
    return "%%v%d = load atomic i32, ptr %%%s %s, align 4\nstore i32 %%v%1$d, ptr %%r%1$d\n"
        .formatted(result, location, ordering);
  }

  private static String await(String location, int value) {
    return """
    br label %Nwait
    Nwait:
    %Nseen = load atomic i32, ptr %LOCATION ACQ, align 4
    %Nthere = icmp eq i32 %Nseen, VALUE
    br i1 %Nthere, label %Ndone, label %Nwait
    Ndone:
    """
        .replace("LOCATION", location)
        .replace("VALUE", "" + value)
        .replace("N", location + value);
  }

  private static String put(int item) {
    return "store i32 " + 10 * item + ", ptr %z\n" + store("x", item, "REL");
  }

  private static String take(int result) {
    return "%vN = load i32, ptr %z\nstore i32 %vN, ptr %rN\n".replace("N", "" + result);
  }

  private static String countUnderLock(int result) {
    return """
    br label %spinN
    spinN:
    %heldN = atomicrmw xchg ptr %x, i32 1 ACQ
    %mineN = icmp eq i32 %heldN, 0
    br i1 %mineN, label %lockedN, label %spinN
    lockedN:
    %oldN = load i32, ptr %z
    %newN = add i32 %oldN, 1
    store i32 %newN, ptr %z
    %wasN = atomicrmw xchg ptr %x, i32 0 REL
    store i32 %oldN, ptr %rN
    """
        .replace("N", "" + result);
  }
}
