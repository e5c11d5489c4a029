package dev.heddle.run.sim.async;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.async.WarpProduct.Promise;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Fingerprint;
import dev.heddle.run.sim.tensor.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One warp's {@code wgmma} products that are in flight, oldest first. */
public final class ProductQueue {
  private final List<WarpProduct> pending = new ArrayList<>();
  private int committed;
  private int nextPlaceholder;
  private boolean fenced;

  /** A digest of the descriptors so far, in which the warps of a warpgroup have to agree. */
  private long descriptors;

  ProductQueue() {}

  public void fence() {
    fenced = true;
  }

  public void commit() {
    committed++;
  }

  /** Starts a product, whose {@code addition} adds A times B to the sums when it is waited for. */
  public void start(
      WarpProduct.Form form,
      long[] r,
      long digest,
      boolean accumulates,
      Consumer<Matrix> addition) {
    if (!fenced) {
      throw new Halt(Fault.Kind.OTHER, 0, "no wgmma.fence comes before the first wgmma.mma_async");
    }
    descriptors = Fingerprint.of(descriptors, digest);
    WarpProduct product = new WarpProduct(form, committed, nextPlaceholder, accumulates, addition);
    for (int register = 0; register < form.accumulators().length; register++) {
      product.take(r, register, promiseIn(r, form.accumulators()[register]));
    }
    nextPlaceholder = (nextPlaceholder + 2 * form.accumulators().length) & Placeholder.NUMBERS;
    pending.add(product);
  }

  /** Completes all groups but the latest few. */
  void await(Warp warp, int spared) {
    int due = 0;
    while (due < pending.size() && pending.get(due).group < committed - spared) {
      due++;
    }
    complete(warp, due);
  }

  /** Completes the products up to the one whose placeholder is in a register, and no later ones. */
  void awaitResult(Warp warp, long[] r, int slot) {
    for (int shift = 0; shift < Long.SIZE && !pending.isEmpty(); shift += Placeholder.BITS) {
      WarpProduct product = ownerOf(Placeholder.at(r, slot, shift), pending);
      if (product != null) {
        complete(warp, pending.indexOf(product) + 1);
      }
    }
  }

  /** Works out so many of the oldest products. A caller may have started them. */
  private void complete(Warp warp, int due) {
    if (due > 0) {
      List<WarpProduct> done = pending.subList(0, due);
      done.forEach(WarpProduct::compute);
      warp.interpreter().forEachFrame(r -> deliver(done, r));
      done.clear();
    }
  }

  /** Replaces the placeholders of some products with their results. */
  private static void deliver(List<WarpProduct> done, long[] r) {
    for (int slot = 0; slot + Lanes.WARP_SIZE <= r.length; slot += Lanes.WARP_SIZE) {
      for (int shift = 0; shift < Long.SIZE; shift += Placeholder.BITS) {
        int number = Placeholder.at(r, slot, shift);
        WarpProduct product = ownerOf(number, done);
        if (product != null) {
          product.deliver(halfOf(number, product), r, slot, shift);
        }
      }
    }
  }

  long descriptors() {
    return descriptors;
  }

  private @Nullable Promise promiseIn(long[] r, int slot) {
    int low = Placeholder.at(r, slot, 0);
    WarpProduct product = ownerOf(low, pending);
    if (product == null || low % 2 != 0 || Placeholder.at(r, slot, Placeholder.BITS) != low + 1) {
      return null;
    }
    return new Promise(product, halfOf(low, product) / 2);
  }

  private static @Nullable WarpProduct ownerOf(int number, List<WarpProduct> products) {
    for (int i = products.size() - 1; number != Placeholder.NONE && i >= 0; i--) {
      WarpProduct product = products.get(i);
      if (halfOf(number, product) < 2 * product.form.accumulators().length) {
        return product;
      }
    }
    return null;
  }

  private static int halfOf(int number, WarpProduct product) {
    return (number - product.firstPlaceholder) & Placeholder.NUMBERS;
  }
}
