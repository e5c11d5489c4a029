package dev.heddle.builder;

/** Which lane of its warp a thread reads in a shuffle. Where there is none, it reads itself. */
public enum Shuffle {
  /** The lane that the operand names. */
  INDEX("idx", 31),
  /** Its own lane less the operand. */
  UP("up", 0),
  /** Its own lane plus the operand. */
  DOWN("down", 31),
  /** Its own lane with the operand's bits flipped. */
  XOR("bfly", 31);

  final String intrinsic;
  final int farthestLane;

  Shuffle(String mode, int farthestLane) {
    this.intrinsic = "llvm.nvvm.shfl.sync." + mode + ".i32";
    this.farthestLane = farthestLane;
  }
}
