; RUN: -mcpu=sm_80 --needs-libdevice --check-prefix=EXACT,FLAGS
; RUN: -mcpu=sm_80 --needs-libdevice -nvptx-prec-sqrtf32=true --check-prefix=EXACT,ALWAYS
; RUN: -mcpu=sm_80 --needs-libdevice -nvptx-prec-sqrtf32=false --check-prefix=LOOSE,FLAGS
; RUN: -mcpu=sm_80 --needs-libdevice -nvvm-reflect-add=__CUDA_PREC_SQRT=0 --check-prefix=LOOSE,FLAGS

; CHECK-LABEL: plain(
; EXACT: sqrt.rn.f32
; LOOSE: sqrt.approx.f32
define float @plain(float %x) {
  %r = call float @__nv_sqrtf(float %x)
  ret float %r
}

; CHECK-LABEL: flagged(
; FLAGS: sqrt.approx.f32
; ALWAYS: sqrt.rn.f32
define float @flagged(float %x) {
  %r = call afn float @__nv_sqrtf(float %x)
  ret float %r
}

declare float @__nv_sqrtf(float)
