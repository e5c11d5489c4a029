package dev.heddle.target;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTest {
  @ParameterizedTest
  @CsvSource({
    "SM_120, SM_90, true",
    "SM_100A, SM_90A, false",
    "SM_100A, SM_100F, true",
    "SM_103F, SM_100F, true",
    "SM_103, SM_100F, false",
    "SM_100F, SM_100A, false",
    "SM_101A, SM_100F, false",
    "SM_120A, SM_100F, false"
  })
  void variantsIncludeOnlyTheirOwnFamily(Gpu gpu, Gpu other, boolean included) {
    assertEquals(included, gpu.includes(other));
  }

  @Test
  void onlyAnOpenVersionIsRaised() {
    Target open = Target.of(Gpu.SM_70);
    assertFalse(open.has(Feature.MMIO));
    assertTrue(open.allows(Feature.MMIO));
    assertEquals(82, open.ptxFor(Feature.MMIO.requirement()));
    assertFalse(open.withPtx(81).allows(Feature.MMIO));
    assertFalse(open.allows(Feature.CLUSTERS));
  }

  @Test
  void requirementsNameTheMissingOption() {
    Requirement fp8 = Requirement.of(Gpu.SM_89, 81).or(Requirement.of(Gpu.SM_90));
    assertEquals(
        "needs -mcpu=sm_89 or later, but the target is sm_80", fp8.explain(Target.of(Gpu.SM_80)));
    assertEquals(
        "needs -mattr=+ptx81 or later, but the PTX version is 7.8",
        fp8.explain(Target.of(Gpu.SM_89).withPtx(78)));
    assertEquals(
        "needs -mcpu=sm_120f or sm_120a or sm_121f or sm_121a, but the target is sm_120",
        fp8.and(Requirement.of(Gpu.SM_120F)).explain(Target.of(Gpu.SM_120)));
  }

  @Test
  void refusesVersionsThatDoNotKnowTheGpu() {
    Target target = Target.of(Gpu.SM_90A);
    assertEquals(
        "sm_90a needs -mattr=+ptx80 or later, but the PTX version is 7.8",
        assertThrows(IllegalArgumentException.class, () -> target.withPtx(78)).getMessage());
    assertThrows(IllegalArgumentException.class, () -> target.withPtx(89));
  }

  /** The first GPU has the statement at the first version, and lacks it one step below either. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ATOM_64_LOGIC     | atom.and.b64 %b64_0, [%b64_1], %b64_2;
          ATOM_SCOPE        | atom.cta.add.u32 %b32_0, [%b64_0], 1;
          ATOM_ADD_F64      | atom.add.f64 %b64_0, [%b64_1], %b64_2;
          MEMORY_ORDERING   | ld.acquire.gpu.b32 %b32_0, [%b64_0];
          ATOM_ADD_F16      | atom.add.noftz.f16 %b16_0, [%b64_0], %b16_1;
          ATOM_CAS_B16      | atom.cas.b16 %b16_0, [%b64_0], %b16_1, %b16_2;
          ATOM_ADD_BF16     | atom.add.noftz.bf16 %b16_0, [%b64_0], %b16_1;
          MMIO              | ld.mmio.relaxed.sys.global.b32 %b32_0, [%b64_0];
          ATOM_B128         | { .reg .b128 %q; atom.exch.b128 %q, [%b64_0], %q; }
          ATOM_B128_SYSTEM  | { .reg .b128 %q; atom.sys.exch.b128 %q, [%b64_0], %q; }
          CLUSTERS          | fence.sc.cluster;
          F16_ARITHMETIC    | add.rn.f16x2 %b32_0, %b32_1, %b32_2;
          F16_NEG           | neg.f16 %b16_0, %b16_1;
          F16_ABS           | abs.f16 %b16_0, %b16_1;
          F16_MIN_MAX       | min.f16 %b16_0, %b16_1, %b16_2;
          F16_EX2           | ex2.approx.f16 %b16_0, %b16_1;
          PACKED_CONVERT    | cvt.rn.f16x2.f32 %b32_0, %b32_1, %b32_2;
          BF16_FMA          | fma.rn.bf16 %b16_0, %b16_1, %b16_2, %b16_3;
          BF16_FROM_F32     | cvt.rn.bf16.f32 %b16_0, %b32_0;
          BF16_TO_F32       | cvt.f32.bf16 %b32_0, %b16_0;
          BF16_ARITHMETIC   | add.rn.bf16 %b16_0, %b16_1, %b16_2;
          BF16_CONVERT      | cvt.rn.bf16.f64 %b16_0, %b64_0;
          MIN_MAX_NAN       | min.NaN.f32 %b32_0, %b32_1, %b32_2;
          TANH              | tanh.approx.f32 %b32_0, %b32_1;
          F32X2             | add.rn.f32x2 %b64_0, %b64_1, %b64_2;
          I16X2             | add.s16x2 %b32_0, %b32_1, %b32_2;
          FUNNEL_SHIFT      | shf.l.wrap.b32 %b32_0, %b32_1, %b32_2, %b32_3;
          CARRY_64          | add.cc.u64 %b64_0, %b64_1, %b64_2;
          B128_REGISTERS    | { .reg .b128 %q; mov.b128 %q, {%b64_0, %b64_1}; }
          NON_COHERENT_LOAD | ld.global.nc.b32 %b32_0, [%b64_0];
          ACCESS_256        | ld.global.v4.b64 {%b64_1, %b64_2, %b64_3, %b64_4}, [%b64_0];
          ALLOCA            | alloca.u64 %b64_0, %b64_1;
          CVTA_PARAM        | cvta.param.u64 %b64_0, %b64_1;
          BRANCH_TABLE      | to: list: .branchtargets to; brx.idx %b32_0, list;
          """)
  void featuresStartWherePtxasSays(Feature feature, String statement, @TempDir Path folder)
      throws IOException {
    List<Gpu> gpus = List.of(Gpu.values());
    Gpu first =
        gpus.stream().filter(gpu -> Target.of(gpu).allows(feature)).findFirst().orElseThrow();
    int ptx = feature.requirement().lowestPtx(first);
    List<String> lines = List.of(statement);
    assertEquals(Map.of(), PtxasVerdicts.objections(first, ptx, "", lines, folder));
    if (ptx > first.lowestPtx()) {
      assertEquals(
          1, PtxasVerdicts.objections(first, PtxVersions.before(ptx), "", lines, folder).size());
    }
    if (first != gpus.getFirst()) {
      Gpu older = gpus.get(gpus.indexOf(first) - 1);
      assertEquals(
          1, PtxasVerdicts.objections(older, PtxVersions.NEWEST, "", lines, folder).size());
    }
  }
}
