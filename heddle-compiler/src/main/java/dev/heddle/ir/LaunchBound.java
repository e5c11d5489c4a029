package dev.heddle.ir;

/** What a kernel can promise or demand about its launch. Each holds one to three numbers. */
public enum LaunchBound {
  MAX_THREADS("nvvm.maxntid"),
  REQUIRED_THREADS("nvvm.reqntid"),
  MIN_BLOCKS_PER_SM("nvvm.minctasm"),
  MAX_REGISTERS("nvvm.maxnreg"),
  CLUSTER_SIZE("nvvm.cluster_dim"),
  MAX_CLUSTER_RANK("nvvm.maxclusterrank"),
  /** Holds no number. */
  BLOCKS_ARE_CLUSTERS("nvvm.blocksareclusters");

  private final String attribute;

  LaunchBound(String attribute) {
    this.attribute = attribute;
  }

  /** The function attribute that states it. */
  public String attribute() {
    return attribute;
  }
}
