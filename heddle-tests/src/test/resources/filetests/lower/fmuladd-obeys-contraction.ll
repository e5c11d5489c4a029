; RUN: --check-prefix=FUSED
; RUN: -fp-contract=off --check-prefix=APART

; CHECK-LABEL: optional(
; FUSED: fma.rn.f32
; APART: mul.rn.f32
; APART-NEXT: add.rn.f32
define float @optional(float %a, float %b, float %c) {
  %r = call float @llvm.fmuladd.f32(float %a, float %b, float %c)
  ret float %r
}

; CHECK-LABEL: required(
; CHECK: fma.rn.f32
define float @required(float %a, float %b, float %c) {
  %r = call float @llvm.fma.f32(float %a, float %b, float %c)
  ret float %r
}
