; RUN: -O2 -fp-contract=fast

; CHECK-LABEL: constants_fold(
; CHECK-NOT: {{cvt|mul}}
; CHECK: 0f40C00000
define float @constants_fold() {
  %slot = alloca float
  store float 2.5, ptr %slot
  %x = load float, ptr %slot
  %whole = call float @llvm.nvvm.round.f(float %x)
  %r = call float @llvm.nvvm.mul.rn.f(float %whole, float 3.0)
  ret float %r
}

; CHECK-LABEL: never_fused(
; CHECK: mul.rn.f32
; CHECK: add.rn.f32
define float @never_fused(float %x, float %y) {
  %product = call float @llvm.nvvm.mul.rn.f(float %x, float %y)
  %r = call float @llvm.nvvm.add.rn.f(float %product, float %y)
  ret float %r
}

; CHECK-LABEL: keeps_subnormals(
; CHECK: fma.rn.f32
define float @keeps_subnormals(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = call float @llvm.nvvm.fma.rn.f(float %x, float %x, float %x)
  ret float %r
}
