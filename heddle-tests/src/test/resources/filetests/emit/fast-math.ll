; RUN: -mcpu=sm_80 --fast-math --check-prefix=FAST
; RUN: -mcpu=sm_80 -nvptx-prec-divf32=2 --fast-math -fp-contract=off --check-prefix=CHOSEN

declare float @__nv_sinf(float)
declare float @__nv_powf(float, float)
declare void @__nv_sincosf(float, ptr, ptr)

; CHECK-LABEL: arithmetic(
; FAST: fma.rn.ftz.f32
; FAST: div.approx.ftz.f32
; CHOSEN: add.rn.ftz.f32
; CHOSEN: div.rn.ftz.f32
; CHECK: sqrt.approx.ftz.f32
; CHECK: div.rn.f64
define double @arithmetic(float %a, float %b, double %c) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %a
  %quotient = fdiv float %sum, %b
  %root = call float @llvm.sqrt.f32(float %quotient)
  %wide = fpext float %root to double
  %r = fdiv double %wide, %c
  ret double %r
}

; CHECK-LABEL: functions(
; CHECK: sin.approx.ftz.f32
; CHECK: lg2.approx.ftz.f32
; CHECK: ex2.approx.ftz.f32
; CHECK: tanh.approx.f32
; CHECK: sin.approx.ftz.f32
; CHECK: cos.approx.ftz.f32
; CHECK-NOT: call
define void @functions(float %x, ptr %p, ptr %q) {
  %sine = call float @__nv_sinf(float %x)
  %power = call float @__nv_powf(float %sine, float %x)
  %tangent = call float @llvm.tanh.f32(float %power)
  call void @__nv_sincosf(float %tangent, ptr %p, ptr %q)
  ret void
}
