package dev.heddle.builder;

import dev.heddle.target.Scope;

/** The threads that an atomic operation or a fence synchronises with. */
public enum MemoryScope {
  /** No other thread. */
  THREAD(Scope.THREAD),
  /** Those of the same block. */
  BLOCK(Scope.BLOCK),
  /** Those of the same cluster; on a GPU without clusters, of the device. */
  CLUSTER(Scope.CLUSTER),
  /** All on this GPU. */
  DEVICE(Scope.DEVICE),
  /** Also those of the host and of other GPUs. */
  SYSTEM(Scope.SYSTEM);

  final Scope ir;

  MemoryScope(Scope ir) {
    this.ir = ir;
  }
}
