package dev.heddle.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each constant and symbol one value in a body, so that equal ones compare equal as ints. */
final class LeafTable {
  private final Body body;
  private int[] slots = new int[16];
  private int size;

  LeafTable(Body body) {
    this.body = body;
  }

  int intern(Op op, Type type, long immediate, @Nullable Object payload) {
    int mask = slots.length - 1;
    int slot = hash(type, immediate, payload) & mask;
    for (int leaf = slots[slot]; leaf != Body.NONE; leaf = slots[slot]) {
      if (body.immediate(leaf) == immediate
          && body.is(leaf, op)
          && body.type(leaf).matches(type)
          && Objects.equals(body.payload(leaf), payload)) {
        return leaf;
      }
      slot = (slot + 1) & mask;
    }
    int leaf = body.create(op, type, 0);
    body.setImmediate(leaf, immediate);
    body.setPayload(leaf, payload);
    slots[slot] = leaf;
    if (++size * 2 > slots.length) {
      grow();
    }
    return leaf;
  }

  private void grow() {
    int[] old = slots;
    slots = new int[old.length * 4];
    int mask = slots.length - 1;
    for (int leaf : old) {
      if (leaf != Body.NONE) {
        int slot = hash(body.type(leaf), body.immediate(leaf), body.payload(leaf)) & mask;
        while (slots[slot] != Body.NONE) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = leaf;
      }
    }
  }

  private static int hash(Type type, long immediate, @Nullable Object payload) {
    long mixed =
        (immediate ^ (immediate >>> 32)) + type.stableHash() * 31L + Objects.hashCode(payload);
    return (int) ((mixed * 0x9E3779B97F4A7C15L) >>> 33);
  }
}
