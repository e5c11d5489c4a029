; Valid PTX that ptxas 13.0 assembles into something else.
; RUN: -mcpu=sm_100 -O0
; RUN: -mcpu=sm_100 -O2

; CHECK-LABEL: short_negation(
; CHECK: sub.u16 {{%rs\d+}}, 0,
define i16 @short_negation(i16 %x) {
  %r = sub i16 0, %x
  ret i16 %r
}

; CHECK-LABEL: shifted_negation(
; CHECK-DAG: sub.u32 [[FOR_SIGNED:%r\d+]], 0,
; CHECK-DAG: shr.s32 {{%r\d+}}, [[FOR_SIGNED]], 9
; CHECK-DAG: {{neg|sub}}.s32 [[FOR_UNSIGNED:%r\d+]],
; CHECK-DAG: shr.u32 {{%r\d+}}, [[FOR_UNSIGNED]], 5
define i32 @shifted_negation(i32 %x) {
  %n = sub i32 0, %x
  %signed = ashr i32 %n, 9
  %unsigned = lshr i32 %n, 5
  %r = add i32 %signed, %unsigned
  ret i32 %r
}

; CHECK-LABEL: short_magnitude(
; CHECK: abs.s32
; CHECK: cvt.u16.u32
; CHECK: cvt.rn.f32.s16
define float @short_magnitude(i16 %x) {
  %a = call i16 @llvm.abs.i16(i16 %x, i1 false)
  %r = sitofp i16 %a to float
  ret float %r
}

; CHECK-LABEL: magnitudes(
; CHECK-NOT: abs.s
; CHECK: max.s32
; CHECK-NOT: abs.s
; CHECK: selp.b64
define void @magnitudes(i32 %x, i64 %y, ptr %p, ptr %q) {
  %a = call i32 @llvm.abs.i32(i32 %x, i1 false)
  store i32 %a, ptr %p
  %b = call i64 @llvm.abs.i64(i64 %y, i1 false)
  store i64 %b, ptr %q
  ret void
}

; CHECK-LABEL: never_least(
; CHECK-COUNT-2: abs.s32
define i32 @never_least(i32 %x, i32 %y) {
  %promised = call i32 @llvm.abs.i32(i32 %x, i1 true)
  %half = ashr i32 %y, 1
  %known = call i32 @llvm.abs.i32(i32 %half, i1 false)
  %r = xor i32 %promised, %known
  ret i32 %r
}

; CHECK-LABEL: seen_bits(
; CHECK-DAG: xor.b32 {{.*}}, -2147483648;
; CHECK-DAG: and.b64 {{.*}}, 9223372036854775807;
; CHECK-DAG: xor.b32 {{.*}}, -2147450880;
define void @seen_bits(float %x, double %y, <2 x half> %z, i1 %c, ptr %p, ptr %q, ptr %r) {
  %negated = fneg float %x
  %chosen = select i1 %c, float %negated, float 1.0
  store float %chosen, ptr %p
  %size = call double @llvm.fabs.f64(double %y)
  store double %size, ptr %q
  %pair = fneg <2 x half> %z
  store <2 x half> %pair, ptr %r
  ret void
}

; CHECK-LABEL: lends_its_sign(
; CHECK: xor.b32
; CHECK: copysign.f32
define float @lends_its_sign(float %x, float %y) {
  %negated = fneg float %x
  %signed = call float @llvm.copysign.f32(float %y, float %negated)
  %r = fadd float %signed, %y
  ret float %r
}

; CHECK-LABEL: only_numbers(
; CHECK: abs.f32
; CHECK: neg.f32
define float @only_numbers(float %x, float %y, i1 %c) {
  %size = call float @llvm.fabs.f32(float %x)
  %negated = fneg float %size
  %chosen = select i1 %c, float %negated, float %y
  %r = fmul float %chosen, %y
  ret float %r
}

; CHECK-LABEL: asked_for(
; CHECK: abs.f32
define float @asked_for(float %x) {
  %r = call float @llvm.nvvm.fabs.f32(float %x)
  ret float %r
}

; CHECK-LABEL: rounded_pair(
; CHECK: mul.rn.f32x2
; CHECK-COUNT-2: add.rn.f32 %
define <2 x float> @rounded_pair(<2 x float> %x, <2 x float> %y) {
  %product = fmul <2 x float> %x, %y
  %r = fadd <2 x float> %product, %y
  ret <2 x float> %r
}
