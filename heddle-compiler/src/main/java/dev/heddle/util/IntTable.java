package dev.heddle.util;

import java.util.Arrays;

/** An int for each small index, such as a value or block. It grows as needed and starts as 0. */
public final class IntTable {
  private int[] items;

  public IntTable(int capacity) {
    items = new int[capacity];
  }

  public int get(int index) {
    return index < items.length ? items[index] : 0;
  }

  public void set(int index, int item) {
    if (index >= items.length) {
      items = Arrays.copyOf(items, index + (index >> 1) + 8);
    }
    items[index] = item;
  }
}
