package dev.heddle.cli.cuda.model;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The program's own memory that a test framework lends to kernels, array by array. Arrays may
 * overlap, which allocations cannot, so those that do share one until the last is taken back.
 */
public final class Loans {
  private record Group(Allocation allocation, int arrays) {}

  private final NavigableMap<Long, Group> groups = new TreeMap<>();
  private final Memory memory;
  private final Context owner;

  /** The owner is a context of its own, so that no reset by the program ends a loan. */
  Loans(Memory memory, Context owner) {
    this.memory = memory;
    this.owner = owner;
  }

  public void lend(long address, long bytes) {
    if (groupAt(address) == null && memory.find(address).isPresent()) {
      return; // an array over pinned or managed memory
    }
    long start = address;
    long end = address + bytes;
    int arrays = 1;
    for (Map.Entry<Long, Group> below = groups.lowerEntry(end);
        below != null && below.getValue().allocation.end() > start;
        below = groups.lowerEntry(end)) {
      Group group = below.getValue();
      start = Math.min(start, group.allocation.address());
      end = Math.max(end, group.allocation.end());
      arrays += group.arrays;
      remove(group);
    }
    memory.register(start, end - start, false, owner, 0);
    groups.put(start, new Group(memory.get(start), arrays));
  }

  public void takeBack(long address) {
    Group group = groupAt(address);
    if (group != null && group.arrays == 1) {
      remove(group);
    } else if (group != null) {
      groups.put(group.allocation.address(), new Group(group.allocation, group.arrays - 1));
    }
  }

  private @Nullable Group groupAt(long address) {
    Map.Entry<Long, Group> below = groups.floorEntry(address);
    return below != null && address < below.getValue().allocation.end() ? below.getValue() : null;
  }

  private void remove(Group group) {
    groups.remove(group.allocation.address());
    memory.free(group.allocation);
  }
}
