package dev.heddle.emit.storage;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.emit.ptx.Streamer;
import dev.heddle.emit.select.MemorySelection;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.util.IntGroups;
import dev.heddle.util.IntList;
import dev.heddle.util.IntTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each stack slot a local variable. Slots that are never alive together share one. */
public final class Frame {
  /** One local variable, and when it is in use; null stands for always. */
  private static final class Area {
    final IntList slots = new IntList(2);
    String name = "";
    long size = 1;
    int alignment = 1;
    @Nullable Ranges busy;
  }

  private final Body body;
  private final BlockOrder layout;
  private final MemorySelection memory;
  private final int function;
  private final List<Area> areas = new ArrayList<>();
  private final IntTable indexes = new IntTable(0);
  private final IntTable visitors = new IntTable(0);
  private final IntTable firstMarkers = new IntTable(0);
  private long steps;

  public Frame(BlockOrder layout, MemorySelection memory, int function) {
    this.memory = memory;
    this.function = function;
    this.body = layout.cfg().body();
    this.layout = layout;
    if (body.mayContain(Op.ALLOCA)) {
      allocate();
    }
  }

  /** The local variable that holds a slot. */
  public String nameOf(int slot) {
    return areas.get(indexes.get(slot)).name;
  }

  public void declare(Streamer out) {
    for (int i = 0; i < areas.size(); i++) {
      out.frameVariable(areas.get(i).name, areas.get(i).alignment, areas.get(i).size);
    }
  }

  private void allocate() {
    List<Integer> slots = new ArrayList<>();
    for (int value = body.first(Body.ENTRY); value != NONE; value = body.next(value)) {
      if (body.is(value, Op.ALLOCA)) {
        slots.add(value);
      }
    }
    slots.sort((a, b) -> Long.compare(size(b), size(a)));
    IntGroups markers = slots.size() > 1 && body.mayContain(Op.LIFETIME_START) ? markers() : null;
    for (int slot : slots) {
      boolean affordable = markers != null && steps < layout.budget();
      Area area = areaFor(markers != null && affordable ? life(slot, markers) : null);
      area.slots.add(slot);
      area.size = Math.max(area.size, size(slot));
      area.alignment = Math.max(area.alignment, body.alignment(slot));
    }
    areas.sort((a, b) -> Integer.compare(b.alignment, a.alignment));
    for (int i = 0; i < areas.size(); i++) {
      areas.get(i).name = Streamer.frameName(function, i);
      for (int slot : areas.get(i).slots.toArray()) {
        indexes.set(slot, i);
      }
    }
  }

  private long size(int slot) {
    return Access.slotSize(body.immediate(slot));
  }

  private Area areaFor(@Nullable Ranges life) {
    for (int i = 0; life != null && i < areas.size(); i++, steps++) {
      Area area = areas.get(i);
      if (area.busy != null) {
        steps += area.busy.count();
        Ranges both = area.busy.union(life);
        if (both != null) {
          area.busy = both;
          return area;
        }
      }
    }
    areas.add(new Area());
    areas.getLast().busy = life;
    return areas.getLast();
  }

  /** The lifetime markers of each slot in order, or null if some marker's slot is unknown. */
  private @Nullable IntGroups markers() {
    layout.number();
    IntList pairs = new IntList();
    for (int place = 0; place < layout.size(); place++) {
      for (int value = body.first(layout.block(place)); value != NONE; value = body.next(value)) {
        if (body.is(value, Op.LIFETIME_START) || body.is(value, Op.LIFETIME_END)) {
          int slot = memory.slot(value);
          if (slot == NONE) {
            return null;
          }
          pairs.add(slot);
          pairs.add(value);
        }
      }
    }
    return new IntGroups(body.valueCount(), pairs);
  }

  /**
   * Everything that a start of the slot reaches before another marker; null if nothing starts it.
   */
  private @Nullable Ranges life(int slot, IntGroups markers) {
    Ranges.Collector life = new Ranges.Collector();
    IntList aliveAtEnd = new IntList();
    for (int i = markers.count(slot) - 1; i >= 0; i--) {
      int marker = markers.get(slot, i);
      int next = firstMarker(slot, body.block(marker));
      if (body.is(marker, Op.LIFETIME_START)) {
        live(slot, layout.position(marker), body.block(marker), next, life, aliveAtEnd);
      }
      firstMarkers.set(body.block(marker), marker);
    }
    while (!aliveAtEnd.isEmpty()) {
      int from = aliveAtEnd.pop();
      for (int i = 0; i < body.successorCount(from); i++, steps++) {
        int block = body.successor(from, i);
        if (visitors.get(block) != slot) {
          visitors.set(block, slot);
          live(slot, layout.start(block), block, firstMarker(slot, block), life, aliveAtEnd);
        }
      }
    }
    Ranges ranges = life.take();
    return ranges.count() == 0 ? null : ranges;
  }

  private void live(
      int slot, int start, int block, int until, Ranges.Collector life, IntList aliveAtEnd) {
    life.add(start, until == NONE ? layout.end(block) : layout.position(until), slot);
    if (until == NONE) {
      aliveAtEnd.add(block);
    }
  }

  private int firstMarker(int slot, int block) {
    int marker = firstMarkers.get(block);
    return memory.slot(marker) == slot ? marker : NONE;
  }
}
