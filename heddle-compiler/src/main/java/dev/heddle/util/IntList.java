package dev.heddle.util;

import java.util.Arrays;

/** A growable list of ints, which also serves as a stack. */
public final class IntList {
  private int[] items;
  private int size;

  public IntList() {
    this(8);
  }

  public IntList(int capacity) {
    items = new int[capacity];
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int get(int index) {
    assert index < size;
    return items[index];
  }

  public void set(int index, int item) {
    assert index < size;
    items[index] = item;
  }

  public void add(int item) {
    if (size == items.length) {
      grow();
    }
    items[size++] = item;
  }

  private void grow() {
    items = Arrays.copyOf(items, size * 2 + 16);
  }

  public int last() {
    return items[size - 1];
  }

  public int pop() {
    return items[--size];
  }

  /** Keeps only the first {@code newSize} items. */
  public void truncate(int newSize) {
    assert newSize >= 0 && newSize <= size;
    size = newSize;
  }

  public void clear() {
    size = 0;
  }

  /** The first index of the item, or -1, by a linear search. */
  public int indexOf(int item) {
    for (int i = 0; i < size; i++) {
      if (items[i] == item) {
        return i;
      }
    }
    return -1;
  }

  public int[] toArray() {
    return Arrays.copyOf(items, size);
  }
}
