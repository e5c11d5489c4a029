package dev.heddle.util;

import java.util.Arrays;

/** Ints grouped by a small key, such as a graph's edges by node, in two flat arrays. */
public final class IntGroups {
  private final int[] starts;
  private final int[] items;

  /** Groups {@code pairs}, which alternates keys and items. Each group keeps the given order. */
  public IntGroups(int keyCount, IntList pairs) {
    starts = new int[keyCount + 2];
    items = new int[pairs.size() / 2];
    for (int i = 0; i < pairs.size(); i += 2) {
      starts[pairs.get(i) + 2]++;
    }
    for (int key = 2; key < starts.length; key++) {
      starts[key] += starts[key - 1];
    }
    for (int i = 0; i < pairs.size(); i += 2) {
      items[starts[pairs.get(i) + 1]++] = pairs.get(i + 1);
    }
  }

  /** The size of a key's group; 0 for a key beyond those that were grouped. */
  public int count(int key) {
    return key + 2 < starts.length ? starts[key + 1] - starts[key] : 0;
  }

  public boolean isSameAs(IntGroups other) {
    return Arrays.equals(starts, other.starts) && Arrays.equals(items, other.items);
  }

  public int get(int key, int index) {
    assert index >= 0 && index < count(key);
    return items[starts[key] + index];
  }
}
