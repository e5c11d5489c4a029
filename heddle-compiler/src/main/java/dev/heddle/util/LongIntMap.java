package dev.heddle.util;

import java.util.Arrays;

/** A hash map from long to int, in which 0 means absent. */
public final class LongIntMap {
  private long[] keys = new long[16];
  private int[] values = new int[16];
  private int size;

  /** One key made of two ints. */
  public static long key(int high, int low) {
    return (long) high << 32 | Integer.toUnsignedLong(low);
  }

  public int get(long key) {
    return values[slot(key)];
  }

  /** Maps the key to a value, which must not be 0. */
  public void put(long key, int value) {
    int slot = slot(key);
    boolean added = values[slot] == 0;
    keys[slot] = key;
    values[slot] = value;
    if (added && ++size * 2 > keys.length) {
      grow();
    }
  }

  /** Empties the map in time proportional to what it held. */
  public void clear() {
    if (keys.length > 16 + size * 8) {
      keys = new long[16];
      values = new int[16];
    } else if (size > 0) {
      Arrays.fill(values, 0);
    }
    size = 0;
  }

  private int slot(long key) {
    int mask = keys.length - 1;
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 33) & mask;
    while (values[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldValues = values;
    keys = new long[oldKeys.length * 4];
    values = new int[keys.length];
    for (int i = 0; i < oldKeys.length; i++) {
      if (oldValues[i] != 0) {
        int slot = slot(oldKeys[i]);
        keys[slot] = oldKeys[i];
        values[slot] = oldValues[i];
      }
    }
  }
}
