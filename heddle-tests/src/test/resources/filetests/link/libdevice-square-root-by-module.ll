; RUN: -mcpu=sm_80 --needs-libdevice --check-prefix=LOOSE
; RUN: -mcpu=sm_80 --needs-libdevice -nvptx-prec-sqrtf32=true --check-prefix=EXACT
; LOOSE: sqrt.approx.f32
; EXACT: sqrt.rn.f32
define float @root(float %x) {
  %r = call float @__nv_sqrtf(float %x)
  ret float %r
}

declare float @__nv_sqrtf(float)

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-prec-sqrt", i32 0}
