package dev.heddle.cli.common;

import dev.heddle.Options;
import dev.heddle.PtxVersion;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * What {@code -mcpu} and {@code -mattr} have said so far.
 *
 * @param cpu one GPU, a list of them, or ""
 * @param featureGpu the GPU that {@code -mattr} names, which counts only without {@code -mcpu}
 */
record GpuFlags(String cpu, String featureGpu, int ptxVersion) {
  private static final int UNSET = -1;

  static final GpuFlags NONE = new GpuFlags("", "", UNSET);

  GpuFlags withCpu(String names) {
    return new GpuFlags(names, featureGpu, ptxVersion);
  }

  GpuFlags withFeatures(Arguments option) {
    String gpu = featureGpu;
    int version = ptxVersion;
    for (String feature : option.value().split(",", -1)) {
      if (feature.startsWith("+sm_")) {
        gpu = laterGpu(gpu, feature.substring(1));
      } else if (!feature.isEmpty() && !isDisabled(feature)) {
        version = Math.max(version, ptxVersion(feature, option));
      }
    }
    return new GpuFlags(cpu, gpu, version);
  }

  /** These flags once for each GPU that {@code -mcpu} lists. */
  List<GpuFlags> forEachGpu() {
    var each = new LinkedHashSet<>(List.of(cpu.split(",", -1)));
    if (each.contains("") && !cpu.isEmpty()) {
      throw new UsageException("-mcpu=" + cpu + " lacks a name beside a comma");
    }
    return each.stream().map(this::withCpu).toList();
  }

  Options applyTo(Options options) {
    if (cpu.contains(",")) {
      throw new UsageException("only -filetype=fatbin takes several GPUs, as in -mcpu=" + cpu);
    }
    String gpu = cpu.isEmpty() ? featureGpu : cpu;
    Options all = gpu.isEmpty() ? options : options.withGpu(gpu);
    return ptxVersion == UNSET
        ? all
        : all.withPtxVersion(new PtxVersion(ptxVersion / 10, ptxVersion % 10));
  }

  /** Front ends list the versions and GPUs that they do not want, which are off anyway. */
  private static boolean isDisabled(String feature) {
    return feature.startsWith("-ptx") || feature.startsWith("-sm_");
  }

  private static String laterGpu(String first, String second) {
    List<String> known = Options.gpus();
    return known.contains(second) && known.indexOf(second) < known.indexOf(first) ? first : second;
  }

  private static int ptxVersion(String feature, Arguments option) {
    String digits = feature.startsWith("+ptx") ? feature.substring("+ptx".length()) : "";
    try {
      return Math.toIntExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(digits)));
    } catch (NumberFormatException | ArithmeticException _) {
      throw option.badValue("a list of +ptxNN and +sm_NN");
    }
  }
}
