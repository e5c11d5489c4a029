package dev.heddle.analysis;

import dev.heddle.ir.Function;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Intrinsic.Extent;
import dev.heddle.ir.LaunchBound;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a kernel's launch bounds say about the registers that tell of its blocks and clusters. */
public final class LaunchShape {
  private LaunchShape() {}

  /** The one result that an intrinsic can have in a function, or -1. */
  public static long fixedResult(Function function, Intrinsic intrinsic) {
    Extent extent = function.isKernel() ? intrinsic.extent() : null;
    if (extent == null) {
      return -1;
    }
    long size = requiredSize(function, extent);
    return extent.isIndex() ? (size == 1 ? 0 : -1) : size;
  }

  /** The largest unsigned result that an intrinsic can have in a function, or -1. */
  static long largestResult(Function function, Intrinsic intrinsic) {
    Extent extent = function.isKernel() ? intrinsic.extent() : null;
    long always = intrinsic.largestResult();
    if (extent == null) {
      return always;
    }
    long size = requiredSize(function, extent);
    if (size < 0 && !extent.ofCluster()) {
      size = sizeAlong(function.launchBound(LaunchBound.MAX_THREADS), -1);
    }
    long largest = extent.isIndex() ? size - 1 : size;
    return size < 0 || Long.compareUnsigned(always, largest) < 0 ? always : largest;
  }

  private static long requiredSize(Function kernel, Extent extent) {
    LaunchBound bound =
        extent.ofCluster() ? LaunchBound.CLUSTER_SIZE : LaunchBound.REQUIRED_THREADS;
    return sizeAlong(kernel.launchBound(bound), extent.axis());
  }

  /** An axis that is left out has size 1. A size of 0 leaves the shape open, which gives -1. */
  private static long sizeAlong(@Nullable List<Integer> shape, int axis) {
    if (shape == null || shape.isEmpty()) {
      return -1;
    }
    long size = 1;
    for (int i = 0; i < shape.size(); i++) {
      if (shape.get(i) <= 0) {
        return -1;
      }
      size = axis < 0 || axis == i ? Math.min(size * shape.get(i), Integer.MAX_VALUE) : size;
    }
    return size;
  }
}
