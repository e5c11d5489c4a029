package dev.heddle.emit.debug;

import dev.heddle.emit.debug.Directives.Section;
import dev.heddle.util.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Encodes trees of entries as {@code .debug_info} and {@code .debug_abbrev}. */
final class InfoWriter {
  /** The one version that ptxas and cuda-gdb are documented to read. */
  private static final int VERSION = 2;

  private final Data info = new Data();
  private final Abbreviations abbreviations = new Abbreviations();

  /** Stands for the end of a list of children. */
  private final Die end = new Die(0, abbreviations);

  // The references within the unit in hand: where each stands, and what it names.
  private final IntList holes = new IntList();
  private final List<Die> targets = new ArrayList<>();

  Abbreviations abbreviations() {
    return abbreviations;
  }

  void add(Die unit) {
    int start = info.size();
    info.fixed(0, Data.OFFSET_SIZE).fixed(VERSION, 2);
    info.offset(Section.ABBREVIATIONS, 0).u8(Data.ADDRESS_SIZE);
    Deque<Die> pending = new ArrayDeque<>();
    pending.push(unit);
    while (!pending.isEmpty()) {
      Die die = pending.pop();
      if (die == end) {
        info.u8(0);
        continue;
      }
      encode(die);
      if (!die.children.isEmpty()) {
        die.children.sort((a, b) -> Long.compare(a.rank, b.rank));
        pending.push(end);
        die.children.reversed().forEach(pending::push);
      }
    }
    info.patch(start, info.size() - start - Data.OFFSET_SIZE, Data.OFFSET_SIZE);
    while (!holes.isEmpty()) {
      info.patch(holes.pop(), targets.removeLast().offset - start, Data.OFFSET_SIZE);
    }
  }

  void write(Directives out) {
    abbreviations.write(out);
    info.write(Section.INFO, out);
  }

  private void encode(Die die) {
    die.offset = info.size();
    info.unsigned(die.abbreviation()).append(die.values);
    for (Die.Reference reference : die.references) {
      holes.add(info.size());
      targets.add(reference.target());
      info.fixed(0, Data.OFFSET_SIZE);
    }
  }
}
