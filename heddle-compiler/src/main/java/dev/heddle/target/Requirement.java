package dev.heddle.target;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What an instruction or a directive needs of the target. Immutable.
 *
 * <p>It is a list of alternatives. Each one names a GPU, which the target's must {@linkplain
 * Gpu#includes include}, and a lowest PTX version.
 */
public final class Requirement {
  /** What every target has. */
  public static final Requirement NONE = ptx(PtxVersions.OLDEST);

  /** The answer of {@link #lowestPtx} for a GPU that cannot meet the requirement at any version. */
  public static final int NEVER = Integer.MAX_VALUE;

  /** What to call in place of an instruction that PTX has removed. */
  public static final String SUCCESSOR = "its successor, such as the .sync form of shfl or vote";

  private final Gpu[] gpus;
  private final int[] versions;

  private Requirement(Gpu[] gpus, int[] versions) {
    this.gpus = gpus;
    this.versions = versions;
  }

  /** Requires the features of {@code gpu}, and at least PTX version {@code ptx}. */
  public static Requirement of(Gpu gpu, int ptx) {
    return new Requirement(new Gpu[] {gpu}, new int[] {ptx});
  }

  /** Requires the features of {@code gpu}, at any PTX version. */
  public static Requirement of(Gpu gpu) {
    return of(gpu, PtxVersions.OLDEST);
  }

  /** Requires at least PTX version {@code ptx}, on any GPU. */
  public static Requirement ptx(int ptx) {
    return of(Gpu.SM_30, ptx);
  }

  /** Returns the requirement that either this one or {@code other} meets. */
  public Requirement or(Requirement other) {
    Gpu[] allGpus = Arrays.copyOf(gpus, gpus.length + other.gpus.length);
    int[] allVersions = Arrays.copyOf(versions, allGpus.length);
    System.arraycopy(other.gpus, 0, allGpus, gpus.length, other.gpus.length);
    System.arraycopy(other.versions, 0, allVersions, gpus.length, other.gpus.length);
    return new Requirement(allGpus, allVersions);
  }

  /** Returns the requirement to meet both this one and {@code other}. */
  public Requirement and(Requirement other) {
    if (this == NONE || other == NONE) {
      return this == NONE ? other : this;
    }
    Requirement both = new Requirement(new Gpu[0], new int[0]);
    for (Gpu gpu : Gpu.values()) {
      int ptx = Math.max(lowestPtx(gpu), other.lowestPtx(gpu));
      if (ptx < both.lowestPtx(gpu)) {
        both = both.or(of(gpu, ptx));
      }
    }
    return both;
  }

  /**
   * Returns the lowest PTX version at which {@code gpu} meets this requirement, or {@link #NEVER}.
   */
  public int lowestPtx(Gpu gpu) {
    int lowest = NEVER;
    for (int i = 0; i < gpus.length; i++) {
      if (gpu.includes(gpus[i])) {
        lowest = Math.min(lowest, versions[i]);
      }
    }
    return Math.max(lowest, gpu.lowestPtx());
  }

  /**
   * Says which option a target that does not {@linkplain Target#allows allow} this requirement
   * lacks, in words that follow the name of what needs it: "needs -mcpu=sm_80 or later, but the
   * target is sm_75".
   */
  public String explain(Target target) {
    int ptx = lowestPtx(target.gpu());
    if (ptx != NEVER) {
      return "needs -mattr=+ptx"
          + ptx
          + " or later, but the PTX version is "
          + PtxVersions.format(target.ptx());
    }
    int first = Arrays.stream(versions).min().orElseThrow();
    String version = target.allows(ptx(first)) ? "" : "; it also needs -mattr=+ptx" + first;
    return "needs -mcpu="
        + String.join(" or ", gpuNames())
        + ", but the target is "
        + target.gpu()
        + version;
  }

  /** Says, in the same way, that PTX has removed something for the targets that meet this. */
  public String explainRemoval(Target target) {
    int last = PtxVersions.before(Arrays.stream(versions).min().orElseThrow());
    String cure = last >= target.gpu().lowestPtx() ? "-mattr=+ptx" + last : "an older -mcpu";
    return "no longer exists for " + target + "; call " + SUCCESSOR + ", or use " + cure;
  }

  /**
   * Names the first portable GPU that will do, and each other GPU that will do and does not include
   * it.
   */
  private List<String> gpuNames() {
    List<String> names = new ArrayList<>();
    for (Gpu gpu : Gpu.values()) {
      if (lowestPtx(gpu) != NEVER) {
        names.add(gpu.toString());
        if (gpu.isPortable()) {
          names.add("later");
          break;
        }
      }
    }
    return names;
  }
}
