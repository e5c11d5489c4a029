package dev.heddle.run.sim.weak;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Block;
import dev.heddle.run.sim.machine.Grid;
import dev.heddle.run.sim.machine.Monitor;
import dev.heddle.run.sim.machine.Ordering;
import dev.heddle.run.sim.machine.Scope;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.order.Causality;
import dev.heddle.run.sim.order.Flag;
import dev.heddle.run.sim.order.WarpClocks;
import dev.heddle.run.sim.ptx.Space;
import java.util.SplittableRandom;

/**
 * Stands between a launch and its global and shared memory. Memory itself always holds the write
 * that is last in coherence order, and a read may be answered with an older one.
 */
public final class WeakMemory implements Monitor {
  /** The widest strong access, which arrives in two halves. */
  private static final int WIDEST = 16;

  private final Causality causality;
  private final Histories histories = new Histories();
  private final Coherence coherence;
  private final Chooser chooser;
  private final StaleReads staleReads;
  private long serial;

  /** Whether the latest read got an older value, and whether a write has followed it. */
  private boolean stale;

  private boolean stored;

  public WeakMemory(Grid grid) {
    causality = new Causality(grid, Causality.FenceOrder.AS_RUN);
    coherence = new Coherence(causality.topology(), grid.isLockstep());
    // Split, or the choices would follow the scheduler's, which has the same seed.
    SplittableRandom random = new SplittableRandom(grid.options().schedule()).split();
    chooser = new Chooser(histories, coherence, random);
    staleReads = new StaleReads(causality.topology());
  }

  /** Returns a fault with the stale reads that came before it. */
  public Fault explain(Fault fault) {
    return new Fault(
        fault.kind(),
        fault.message(),
        fault.place(),
        fault.variable(),
        staleReads.list(fault.place()));
  }

  @Override
  public Meeting newMeeting() {
    return causality.newMeeting();
  }

  @Override
  public void fence(Warp warp, int lanes, Ordering ordering, Scope scope) {
    causality.fence(warp, lanes, ordering, scope);
  }

  @Override
  public long load(
      Site site, Warp warp, int lane, Region region, long index, int bytes, long latest) {
    if (!isCommon(region) || site.role().isAsynchronous()) {
      return latest;
    }
    if (!site.ordering().isStrong() && ignoresWeakLoads(region)) {
      return latest;
    }
    int width = widthOf(site, bytes);
    if ((index & (width - 1)) == 0) {
      read(site, warp, lane, region, index, Math.ceilDiv(width, Integer.BYTES));
    }
    if (!stale) {
      return latest;
    }
    long value = chosenValue(index, bytes);
    Write missed = histories.of(region, index >>> 2);
    if (value != latest && missed.site != null) {
      staleReads.add(
          region,
          index,
          new StaleReads.Side(site, causality.clocksOf(warp).id, lane),
          new StaleReads.Side(missed.site, missed.warp, missed.lane));
    }
    return value;
  }

  @Override
  public long store(
      Site site, Warp warp, int lane, Region region, long index, int bytes, long value) {
    if (!isCommon(region)) {
      return value;
    }
    WarpClocks clocks = causality.clocksOf(warp);
    if ((index & (widthOf(site, bytes) - 1)) == 0) {
      serial++;
      clocks.beginAccess();
    }
    stored = true;
    long word = index >>> 2;
    if (bytes == Long.BYTES) {
      write(site, clocks, lane, region, word, (int) value);
      write(site, clocks, lane, region, word + 1, (int) (value >>> Integer.SIZE));
      return value;
    }
    int shift = Byte.SIZE * (int) (index & 3);
    int mask = (int) maskOf(bytes) << shift;
    int whole = (Histories.valueOf(region, word) & ~mask) | (((int) value << shift) & mask);
    return write(site, clocks, lane, region, word, whole) ? value : region.load(index, bytes);
  }

  /** A failed swap writes nothing, but may still release. */
  @Override
  public void access(Site site, Warp warp, int lane, Region region, long index, int changed) {
    if (changed != 0 || stored || stale) {
      return;
    }
    WarpClocks clocks = causality.clocksOf(warp);
    for (long word = index >>> 2; word * Integer.BYTES < index + site.bytes(); word++) {
      Flag flag = histories.flagOf(chooser.sourceOf(word), region, word);
      histories.setFlag(region, word, causality.rewrite(site, clocks, lane, region, word, flag));
    }
  }

  @Override
  public boolean ignoresWeakLoads(Region region) {
    return histories.hasNone(region);
  }

  /** In a cluster, the threads of other blocks may still get the older values. */
  @Override
  public void gathered(Block block) {
    if (!causality.topology().hasClusters()) {
      block.shared().regions().forEach(histories::forget);
    }
  }

  @Override
  public void finished(Block block) {
    causality.finished(block);
    block.shared().regions().forEach(histories::remove);
  }

  private void read(Site site, Warp warp, int lane, Region region, long index, int words) {
    WarpClocks clocks = causality.clocksOf(warp);
    long first = index >>> 2;
    stale = chooser.choose(site, clocks, lane, region, first, words);
    stored = false;
    if (stale) {
      // A loop that spins on an old value will get the new one, so it is in no deadlock.
      warp.worker().changed();
    }
    if (!site.ordering().isStrong()) {
      return;
    }
    clocks.beginAccess();
    for (long word = first; word < first + words; word++) {
      Write source = chooser.sourceOf(word);
      if (coherence.observes(site, clocks, source)) {
        source.observeBy(clocks, lane);
      }
      causality.read(site, clocks, lane, region, word, histories.flagOf(source, region, word));
    }
  }

  /** Adds a word's new value to its history, and returns whether memory is to hold it. */
  private boolean write(Site site, WarpClocks warp, int lane, Region region, long word, int value) {
    Write latest = histories.begun(region, word);
    boolean isAtomic = site.operation() != Operation.STORE && !site.role().isAsynchronous();
    Write source = isAtomic ? chooser.sourceOf(word) : Write.NONE;
    Flag replaced = isAtomic && source != Write.NONE ? source.flag : latest.flag;
    Flag flag = causality.write(site, warp, lane, region, word, replaced);
    if (site.role().isAsynchronous()) {
      // Its data has arrived only once it was waited for, which shows a missing wait already.
      histories.forget(region, word);
      histories.setFlag(region, word, flag);
      return true;
    }
    Write write = new Write(site, warp.id, lane, warp.time(), serial, value);
    write.flag = flag;
    if (chooser.goesBefore(latest, site, warp, lane)) {
      histories.addBefore(latest, write);
      return false;
    }
    write.hides = coherence.hiddenBy(latest, site, warp, lane, source);
    write.older = latest;
    histories.add(region, word, write);
    return true;
  }

  private long chosenValue(long index, int bytes) {
    long word = index >>> 2;
    long low = Integer.toUnsignedLong(chooser.sourceOf(word).value);
    long high = (long) chooser.sourceOf(word + 1).value << Integer.SIZE;
    return ((high | low) >>> (Byte.SIZE * (index & 3))) & maskOf(bytes);
  }

  /** Returns how many bytes are read or written as one, where so many arrive at a time. */
  private static int widthOf(Site site, int bytes) {
    boolean halved = bytes == Long.BYTES && site.bytes() == WIDEST && site.skipped() == 0;
    return halved && site.ordering().isStrong() ? WIDEST : bytes;
  }

  private static boolean isCommon(Region region) {
    return region.space() == Space.GLOBAL || region.space() == Space.SHARED;
  }

  private static long maskOf(int bytes) {
    return -1L >>> (Long.SIZE - Byte.SIZE * bytes);
  }
}
