package dev.heddle.target;

/** LLVM's NVPTX address spaces, with the PTX state space that each stands for. */
public enum AddressSpace {
  GENERIC(0, ""),
  GLOBAL(1, ".global"),
  SHARED(3, ".shared"),
  CONSTANT(4, ".const"),
  LOCAL(5, ".local"),
  TENSOR(6, ""),
  SHARED_CLUSTER(7, ".shared::cluster"),
  PARAM(101, ".param"),
  /** Every space that NVPTX lacks, such as a front end's own. Nothing can be accessed there. */
  FOREIGN(2, "");

  private static final AddressSpace[] ALL = values();

  private final int number;
  private final String suffix;

  AddressSpace(int number, String suffix) {
    this.number = number;
    this.suffix = suffix;
  }

  /** The space that IR writes as {@code addrspace(number)}. */
  public static AddressSpace numbered(long number) {
    for (AddressSpace space : ALL) {
      if (space.number == number) {
        return space;
      }
    }
    return FOREIGN;
  }

  public int number() {
    return number;
  }

  /** The modifier of an instruction that accesses this space. */
  public String suffix() {
    return suffix;
  }

  public int pointerBits(boolean shortPointers) {
    return switch (this) {
      case GENERIC, GLOBAL, PARAM, FOREIGN -> 64;
      case SHARED, CONSTANT, LOCAL, SHARED_CLUSTER -> shortPointers ? 32 : 64;
      case TENSOR -> 32;
    };
  }

  /** Whether one byte can have an address in both spaces. A cluster's window holds its blocks'. */
  public boolean overlaps(AddressSpace other) {
    return this == other || this == GENERIC || other == GENERIC || (isShared() && other.isShared());
  }

  public boolean isReadOnly() {
    return this == CONSTANT || this == PARAM;
  }

  public boolean isShared() {
    return this == SHARED || this == SHARED_CLUSTER;
  }
}
