package dev.heddle.run.sim.weak;

import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.order.Flag;
import dev.heddle.run.sim.order.WordMap;
import dev.heddle.run.sim.ptx.Space;
import java.util.ArrayDeque;

/** The recent values of every word, within bounds on each history and on all together. */
final class Histories {
  /** After so many later writes to global memory, every thread sees a write. */
  private static final int GLOBAL_WRITES = 1 << 18;

  private record Entry(Region region, long word, Write write) {}

  private final WordMap<Write> latest = new WordMap<>(Write.NONE);

  /** The flag of the value in memory, which outlives the word's history. */
  private final WordMap<Flag> flags = new WordMap<>(Flag.NONE);

  private final ArrayDeque<Entry> globalWrites = new ArrayDeque<>();

  /** Returns a word's history, or {@link Write#NONE}. */
  Write of(Region region, long word) {
    Write write = latest.get(region, word);
    // The host may write its own memory while a kernel runs.
    if (write != Write.NONE && region.isMapped() && write.value != valueOf(region, word)) {
      forget(region, word);
      return Write.NONE;
    }
    return write;
  }

  /** Returns the flag of one of a word's values, or of its only one for {@link Write#NONE}. */
  Flag flagOf(Write write, Region region, long word) {
    return write == Write.NONE ? flags.get(region, word) : write.flag;
  }

  /** Changes the flag of the value in memory. */
  void setFlag(Region region, long word, Flag flag) {
    flags.put(region, word, flag);
    Write write = latest.get(region, word);
    if (write != Write.NONE) {
      write.flag = flag;
    }
  }

  /** Returns a word's history, which it begins with the value in memory if there is none. */
  Write begun(Region region, long word) {
    Write write = of(region, word);
    return write != Write.NONE
        ? write
        : Write.initial(valueOf(region, word), flags.get(region, word));
  }

  /** Makes a write, whose older ones are set, the latest. */
  void add(Region region, long word, Write write) {
    latest.put(region, word, write);
    flags.put(region, word, write.flag);
    trim(write);
    if (region.space() == Space.GLOBAL) {
      globalWrites.addLast(new Entry(region, word, write));
      if (globalWrites.size() > GLOBAL_WRITES) {
        expire(globalWrites.removeFirst());
      }
    }
  }

  /** Puts a write just before the latest, which hides all. */
  void addBefore(Write last, Write write) {
    write.older = last.older;
    last.older = write;
    trim(last);
  }

  /** Lets every thread see the value that a word has in memory. */
  void forget(Region region, long word) {
    latest.put(region, word, Write.NONE);
  }

  /** Lets every thread see all that a region has in memory. */
  void forget(Region region) {
    latest.clear(region);
  }

  /** Returns whether no word of a region has an older value. */
  boolean hasNone(Region region) {
    return latest.isClear(region);
  }

  /** Drops all about a region that is gone. */
  void remove(Region region) {
    latest.clear(region);
    flags.clear(region);
  }

  static int valueOf(Region region, long word) {
    return (int) region.load(word * Integer.BYTES, Integer.BYTES);
  }

  private void expire(Entry entry) {
    entry.write().settle();
    if (latest.get(entry.region(), entry.word()) == entry.write()) {
      forget(entry.region(), entry.word());
    }
  }

  private static void trim(Write latest) {
    Write write = latest;
    for (int depth = 1; write.older != null; write = write.older, depth++) {
      if (depth == Coherence.DEPTH) {
        // Nobody can read it now, but the queue of global writes would keep its clocks alive.
        write.older.flag = Flag.NONE;
        write.settle();
        return;
      }
    }
  }
}
