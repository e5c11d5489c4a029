package dev.heddle.util;

import java.util.Arrays;

/** An int for each small index, such as a value or block. It grows as needed and starts as 0. */
public final class IntTable {
  private static final int[] EMPTY = {};

  private final int capacity;
  private int[] items = EMPTY;

  /** The room is taken at the first {@link #set}, so a table that stays empty costs nothing. */
  public IntTable(int capacity) {
    this.capacity = capacity;
  }

  public int get(int index) {
    return index < items.length ? items[index] : 0;
  }

  public void set(int index, int item) {
    if (index >= items.length) {
      grow(index);
    }
    items[index] = item;
  }

  private void grow(int index) {
    items = Arrays.copyOf(items, index < capacity ? capacity : index + (index >> 1) + 8);
  }
}
