package dev.heddle.target;

/** What an access or fence promises about the order of the accesses around it. */
public enum Ordering {
  NOT_ATOMIC(""),
  UNORDERED("unordered"),
  MONOTONIC("monotonic"),
  ACQUIRE("acquire"),
  RELEASE("release"),
  ACQ_REL("acq_rel"),
  SEQ_CST("seq_cst");

  private final String keyword;

  Ordering(String keyword) {
    this.keyword = keyword;
  }

  /** How LLVM IR spells it. */
  public String keyword() {
    return keyword;
  }

  public boolean isAtomic() {
    return this != NOT_ATOMIC;
  }

  public boolean acquires() {
    return this == ACQUIRE || this == ACQ_REL || this == SEQ_CST;
  }

  public boolean releases() {
    return this == RELEASE || this == ACQ_REL || this == SEQ_CST;
  }
}
