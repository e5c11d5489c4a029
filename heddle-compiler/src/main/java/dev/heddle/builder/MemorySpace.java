package dev.heddle.builder;

import dev.heddle.target.AddressSpace;

/** The memory that a pointer points into. */
public enum MemorySpace {
  /** Any of global, shared, constant and local memory. The compiler infers which where it can. */
  GENERIC(AddressSpace.GENERIC),
  /** The device's main memory. */
  GLOBAL(AddressSpace.GLOBAL),
  /** The memory of one block. */
  SHARED(AddressSpace.SHARED),
  /** The shared memory of all blocks in a cluster. */
  SHARED_CLUSTER(AddressSpace.SHARED_CLUSTER),
  /** Memory that kernels only read. */
  CONSTANT(AddressSpace.CONSTANT),
  /** The memory of one thread. */
  LOCAL(AddressSpace.LOCAL),
  /** The memory of the tensor cores, which only the {@code tcgen05} intrinsics reach. */
  TENSOR(AddressSpace.TENSOR);

  final AddressSpace ir;

  MemorySpace(AddressSpace ir) {
    this.ir = ir;
  }
}
