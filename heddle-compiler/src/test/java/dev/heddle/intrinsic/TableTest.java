package dev.heddle.intrinsic;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.target.Gpu;
import dev.heddle.target.PtxVersions;
import dev.heddle.target.PtxasVerdicts;
import dev.heddle.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds every entry of the table against ptxas. */
class TableTest {
  private static final List<Entry> ENTRIES = SampleCall.instructions();
  private static final Map<Entry, String> PTX =
      ENTRIES.stream().collect(toMap(entry -> entry, entry -> SampleCall.ptx(entry, false)));

  private static final Pattern SEPARATE_SAMPLER = Pattern.compile("\\.(tex|tld4)\\.(?!unified)");

  /** ptxas takes these on sm_100 too, but the PTX ISA promises them only for sm_120. */
  private static final Pattern UNPROMISED = Pattern.compile("f8f6f4\\.f\\d+(\\.e4m3|\\.e5m2){2}");

  /** Each entry is tried at the newest version, and on both sides of each step in its needs. */
  @ParameterizedTest
  @EnumSource
  void needsAreThoseOfPtxas(Gpu gpu, @TempDir Path folder) throws IOException {
    List<String> faults = new ArrayList<>();
    for (int ptx = gpu.lowestPtx(); ptx <= PtxVersions.NEWEST; ptx++) {
      if (PtxVersions.exists(ptx)) {
        Target target = Target.of(gpu).withPtx(ptx);
        List<Entry> atStep = ENTRIES.stream().filter(entry -> isAtStep(entry, target)).toList();
        faults.addAll(disagreements(atStep, false, target, folder));
        faults.addAll(disagreements(atStep, true, target, folder));
      }
    }
    assertEquals(List.of(), faults.stream().limit(10).toList());
  }

  @ParameterizedTest
  @EnumSource(names = {"SM_60", "SM_100A", "SM_120A"})
  void ptxasTakesLiteralsAndOffsetsWhereTemplatesAllowThem(Gpu gpu, @TempDir Path folder)
      throws IOException {
    Target target = Target.of(gpu).withPtx(PtxVersions.NEWEST);
    List<String> statements =
        ENTRIES.stream()
            .filter(entry -> entry.needs.areMetBy(target) && !hasSeparateSampler(entry))
            .map(entry -> SampleCall.ptx(entry, true))
            .toList();
    Map<Integer, String> objections =
        PtxasVerdicts.objections(gpu, target.ptx(), "", statements, folder);
    assertEquals(List.of(), objections.keySet().stream().map(statements::get).toList());
  }

  @Test
  void eachEntryIsFoundByItsName() {
    for (Entry entry : ENTRIES) {
      assertTrue(Table.overloads(entry.stem).contains(entry), entry.name());
    }
  }

  private static boolean isAtStep(Entry entry, Target target) {
    int ptx = target.ptx();
    return ptx == PtxVersions.NEWEST
        || stepsUpTo(ptx, entry, target.gpu())
        || stepsUpTo(
            PtxVersions.exists(ptx + 1) ? ptx + 1 : (ptx / 10 + 1) * 10, entry, target.gpu());
  }

  private static boolean stepsUpTo(int ptx, Entry entry, Gpu gpu) {
    return entry.needs.requirement.lowestPtx(gpu) == ptx
        || (entry.needs.removal != null && entry.needs.removal.lowestPtx(gpu) == ptx);
  }

  private static boolean hasSeparateSampler(Entry entry) {
    return SEPARATE_SAMPLER.matcher(entry.stem).find();
  }

  private static List<String> disagreements(
      List<Entry> all, boolean openCl, Target target, Path folder) throws IOException {
    List<Entry> entries = all.stream().filter(e -> hasSeparateSampler(e) == openCl).toList();
    // The samples' handles are registers, which OpenCL's texture mode takes from PTX 4.3 on.
    if (entries.isEmpty() || (openCl && target.ptx() < 43)) {
      return List.of();
    }
    Map<Integer, String> objections =
        PtxasVerdicts.objections(
            target.gpu(),
            target.ptx(),
            openCl ? ", texmode_independent" : "",
            entries.stream().map(PTX::get).toList(),
            folder);
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      String objection = objections.get(i);
      boolean met = entry.needs.areMetBy(target);
      if (met && objection != null) {
        faults.add(entry + " on " + target + ": " + objection);
      } else if (!met && objection == null && !UNPROMISED.matcher(entry.stem).find()) {
        faults.add(entry + " needs too much: ptxas takes it on " + target);
      }
    }
    return faults;
  }
}
