package dev.heddle.target;

import dev.heddle.diag.CompileError;

/** What a module is compiled for: a GPU, a PTX version and a pointer width. Immutable. */
public final class Target {
  private final Gpu gpu;
  private final int ptx;
  private final int assemblyPtx;
  private final boolean ptxFixed;
  private final boolean shortPointers;

  private Target(Gpu gpu, int ptx, boolean ptxFixed, boolean shortPointers) {
    this.gpu = gpu;
    this.ptx = Math.min(ptx, PtxVersions.NEWEST);
    assemblyPtx = ptx;
    this.ptxFixed = ptxFixed;
    this.shortPointers = shortPointers;
  }

  /**
   * Returns the target with 64-bit pointers whose PTX version is the lowest that the GPU and the
   * module need.
   */
  public static Target of(Gpu gpu) {
    return new Target(gpu, gpu.lowestPtx(), false, false);
  }

  /**
   * Returns this target with its PTX version fixed, so that nothing raises it.
   *
   * @throws IllegalArgumentException with a message for the user, if the version was skipped or
   *     predates the GPU
   */
  public Target withPtx(int version) {
    if (version < PtxVersions.NEWEST && !PtxVersions.exists(version)) {
      throw new IllegalArgumentException(
          "unknown PTX version +ptx"
              + version
              + "; Heddle writes the releases from +ptx"
              + PtxVersions.OLDEST
              + " to +ptx"
              + PtxVersions.NEWEST);
    }
    Target fixed = new Target(gpu, version, true, shortPointers);
    if (version < gpu.lowestPtx()) {
      throw new IllegalArgumentException(gpu + " " + Requirement.NONE.explain(fixed));
    }
    return fixed;
  }

  /**
   * Returns this target with 32-bit or with 64-bit pointers into shared, constant and local memory.
   */
  public Target withShortPointers(boolean enabled) {
    return new Target(gpu, assemblyPtx, ptxFixed, enabled);
  }

  /** Returns this target with at least the version that a module states, unless one is fixed. */
  public Target withStatedPtx(int stated) {
    int version = stated;
    while (version > ptx && version < PtxVersions.NEWEST && !PtxVersions.exists(version)) {
      version--;
    }
    return ptxFixed ? this : new Target(gpu, Math.max(version, assemblyPtx), false, shortPointers);
  }

  /** Returns the GPU. */
  public Gpu gpu() {
    return gpu;
  }

  /** Returns the compute capability times ten. */
  public int sm() {
    return gpu.sm();
  }

  /**
   * Returns the PTX version times ten: the user's, or else the lowest that the GPU and the module
   * allow, which emission may raise.
   */
  public int ptx() {
    return ptx;
  }

  /**
   * Returns the version that assembly may count on. It exceeds {@link #ptx} if it is newer than all
   * that Heddle knows, and so of no use to the instructions that Heddle chooses.
   */
  public int assemblyPtx() {
    return assemblyPtx;
  }

  /** Tells whether pointers into shared, constant and local memory have 32 bits. */
  public boolean shortPointers() {
    return shortPointers;
  }

  /**
   * Tells whether the feature is usable without raising the PTX version. Ask this for optional
   * improvements.
   */
  public boolean has(Feature feature) {
    return has(feature.requirement());
  }

  /** Tells whether the requirement is met without raising the PTX version. */
  public boolean has(Requirement requirement) {
    return requirement.lowestPtx(gpu) <= ptx;
  }

  /**
   * Tells whether the feature is usable, if need be by raising a PTX version that the user left
   * open.
   */
  public boolean allows(Feature feature) {
    return allows(feature.requirement());
  }

  /**
   * Tells whether the requirement can be met, if need be by raising a PTX version that the user
   * left open.
   */
  public boolean allows(Requirement requirement) {
    return requirement.lowestPtx(gpu) <= (ptxFixed ? ptx : PtxVersions.NEWEST);
  }

  /** Fails, with the option that {@code user} would need, unless the feature is allowed. */
  public void require(Feature feature, String user) {
    if (!allows(feature)) {
      throw new CompileError(user + " " + feature.requirement().explain(this));
    }
  }

  /**
   * Returns the PTX version that a module must declare to use something that this target allows.
   */
  public int ptxFor(Requirement requirement) {
    return Math.max(ptx, requirement.lowestPtx(gpu));
  }

  @Override
  public String toString() {
    return gpu + " with PTX " + PtxVersions.format(ptx);
  }
}
