package dev.heddle.target;

import static dev.heddle.target.Gpu.SM_100;
import static dev.heddle.target.Gpu.SM_30;
import static dev.heddle.target.Gpu.SM_32;
import static dev.heddle.target.Gpu.SM_50;
import static dev.heddle.target.Gpu.SM_52;
import static dev.heddle.target.Gpu.SM_53;
import static dev.heddle.target.Gpu.SM_60;
import static dev.heddle.target.Gpu.SM_70;
import static dev.heddle.target.Gpu.SM_75;
import static dev.heddle.target.Gpu.SM_80;
import static dev.heddle.target.Gpu.SM_90;

/**
 * The parts of PTX that some targets lack, each with the first GPU and the first PTX version that
 * have it.
 */
@SuppressWarnings("ImmutableEnumChecker") // A Requirement never changes its arrays.
public enum Feature {
  /** 64-bit {@code atom.and}, {@code or}, {@code xor}, {@code min} and {@code max}. */
  ATOM_64_LOGIC(SM_32, 32),
  /** {@code lop3}. */
  LOP3(SM_50, 43),
  /** A scope on {@code atom}. */
  ATOM_SCOPE(SM_60, 50),
  /** {@code atom.add.f64}. */
  ATOM_ADD_F64(SM_60, 50),
  /**
   * {@code .relaxed}, {@code .acquire}, {@code .release}, {@code fence.sc} and {@code
   * fence.acq_rel}.
   */
  MEMORY_ORDERING(SM_70, 60),
  /** {@code atom.add.noftz.f16}. */
  ATOM_ADD_F16(SM_70, 63),
  /** {@code atom.cas.b16}. */
  ATOM_CAS_B16(SM_70, 63),
  /** {@code atom.add.noftz.bf16}. */
  ATOM_ADD_BF16(SM_90, 78),
  /** {@code ld.mmio} and {@code st.mmio}. */
  MMIO(SM_70, 82),
  /** {@code .b128} atomics below system scope. */
  ATOM_B128(SM_90, 83),
  /** {@code .b128} atomics at system scope. */
  ATOM_B128_SYSTEM(SM_90, 84),
  /** {@code fence.acquire} and {@code fence.release}. */
  FENCE_ACQUIRE_RELEASE(SM_90, 86),
  /**
   * The {@code .cluster} scope, {@code .shared::cluster}, and the cluster directives of a kernel.
   */
  CLUSTERS(SM_90, 78),
  /** The {@code .blocksareclusters} directive. */
  BLOCKS_ARE_CLUSTERS(SM_90, 90),

  /** {@code add}, {@code sub}, {@code mul}, {@code fma} and {@code setp} on f16 and f16x2. */
  F16_ARITHMETIC(SM_53, 42),
  /** {@code neg} on f16 and f16x2. */
  F16_NEG(SM_53, 60),
  /** {@code abs} on f16 and f16x2. */
  F16_ABS(SM_53, 65),
  /** {@code min} and {@code max} on f16 and f16x2. */
  F16_MIN_MAX(SM_80, 70),
  /** {@code ex2.approx} on f16 and f16x2. */
  F16_EX2(SM_75, 70),
  /** {@code cvt.rn.f16x2.f32} and {@code cvt.rn.bf16x2.f32}. */
  PACKED_CONVERT(SM_80, 70),
  /** {@code fma}, {@code neg}, {@code abs}, {@code min} and {@code max} on bf16 and bf16x2. */
  BF16_FMA(SM_80, 70),
  /** {@code cvt.rn.bf16.f32}. */
  BF16_FROM_F32(SM_80, 70),
  /** {@code cvt.f32.bf16}. */
  BF16_TO_F32(SM_80, 71),
  /** {@code add}, {@code sub}, {@code mul}, {@code setp} and {@code ex2} on bf16 and bf16x2. */
  BF16_ARITHMETIC(SM_90, 78),
  /**
   * {@code cvt} between bf16 and every other type, rounding to an integral bf16, and {@code
   * cvt.ftz.f32.bf16}.
   */
  BF16_CONVERT(SM_90, 78),
  /** {@code min.NaN} and {@code max.NaN}. */
  MIN_MAX_NAN(SM_80, 70),
  /** {@code tanh.approx}. */
  TANH(SM_75, 70),
  /** {@code add}, {@code sub}, {@code mul} and {@code fma} on f32x2. */
  F32X2(SM_100, 86),
  /** {@code add}, {@code min} and {@code max} on s16x2 and u16x2. */
  I16X2(SM_90, 80),
  /** {@code shf}. */
  FUNNEL_SHIFT(SM_32, 32),
  /** {@code add.cc}, {@code addc} and their kin on 64 bits. */
  CARRY_64(SM_30, 43),
  /** {@code .b128} registers. */
  B128_REGISTERS(SM_70, 83),

  /** {@code ld.global.nc}. */
  NON_COHERENT_LOAD(SM_32, 32),
  /** The pragma {@code used_bytes_mask}, which tells checkers what a load does not mean to read. */
  USED_BYTES_MASK(SM_50, 83),
  /** Loads and stores of 256 bits, in global memory. */
  ACCESS_256(SM_100, 88),
  /** {@code alloca}, {@code stacksave} and {@code stackrestore}. */
  ALLOCA(SM_52, 73),
  /** {@code cvta.param}, which takes the address of a {@code grid_constant} parameter. */
  CVTA_PARAM(SM_70, 77),
  /** Kernel parameters of more than 4,352 bytes in all, up to 32,764. */
  LARGE_KERNEL_PARAMETERS(SM_70, 81),
  /** {@code brx.idx} and {@code .branchtargets}. */
  BRANCH_TABLE(SM_30, 60),

  /** The {@code .alias} directive. */
  ALIAS(SM_30, 63),
  /** The {@code .noreturn} directive. */
  NORETURN(SM_30, 64),
  /** A texture, sampler or surface in a register, under {@code texmode_independent}. */
  INDIRECT_OPENCL_TEXTURES(SM_30, 43),
  /** A kernel parameter that points to a texture, sampler or surface. */
  HANDLE_PARAMETERS(SM_30, 43),
  /** {@code .common} linkage. */
  COMMON(SM_30, 50),
  /** {@code .attribute(.managed)}. */
  MANAGED(SM_30, 40),
  /** The {@code mask()} operator, which puts one byte of an address in an initialiser. */
  MASK_INITIALIZER(SM_30, 71),
  /** {@code function_name} and {@code inlined_at} in {@code .loc}. */
  INLINED_AT(SM_30, 72);

  private final Requirement requirement;

  Feature(Gpu gpu, int ptx) {
    this.requirement = Requirement.of(gpu, ptx);
  }

  /** Returns what a target needs to have this feature. */
  public Requirement requirement() {
    return requirement;
  }
}
