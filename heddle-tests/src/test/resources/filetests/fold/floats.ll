; Float rules keep NaNs, signed zeros and roundings, unless a flag lets them go.
; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @add_negative_zero(
; CHECK: ret float %p0
define float @add_negative_zero(float %x) {
  %r = fadd float %x, -0.0
  ret float %r
}

; -0 + 0 is +0.
; CHECK-LABEL: @add_zero(
; CHECK: fadd float
define float @add_zero(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}

; CHECK-LABEL: @add_zero_nsz(
; CHECK: ret float %p0
define float @add_zero_nsz(float %x) {
  %r = fadd nsz float %x, 0.0
  ret float %r
}

; CHECK-LABEL: @subtract_from_zero(
; CHECK: fsub float
define float @subtract_from_zero(float %x) {
  %r = fsub float 0.0, %x
  ret float %r
}

; CHECK-LABEL: @subtract_from_negative_zero(
; CHECK: fneg float %p0
define float @subtract_from_negative_zero(float %x) {
  %r = fsub float -0.0, %x
  ret float %r
}

; It may be a NaN.
; CHECK-LABEL: @times_zero(
; CHECK: fmul nsz float
define float @times_zero(float %x) {
  %r = fmul nsz float %x, 0.0
  ret float %r
}

; CHECK-LABEL: @times_zero_fast(
; CHECK-NOT: fmul
define float @times_zero_fast(float %x) {
  %r = fmul nnan nsz float %x, 0.0
  ret float %r
}

; CHECK-LABEL: @times_minus_one(
; CHECK: fneg float %p0
define float @times_minus_one(float %x) {
  %r = fmul float %x, -1.0
  ret float %r
}

; CHECK-LABEL: @divide_by_four(
; CHECK: fmul float
define float @divide_by_four(float %x) {
  %r = fdiv float %x, 4.0
  ret float %r
}

; CHECK-LABEL: @divide_by_three(
; CHECK: fdiv float
define float @divide_by_three(float %x) {
  %r = fdiv float %x, 3.0
  ret float %r
}

; CHECK-LABEL: @divide_by_three_arcp(
; CHECK: fmul arcp float
define float @divide_by_three_arcp(float %x) {
  %r = fdiv arcp float %x, 3.0
  ret float %r
}

; CHECK-LABEL: @two_factors(
; CHECK: fmul
; CHECK: fmul
define float @two_factors(float %x) {
  %a = fmul float %x, 3.0
  %r = fmul float %a, 5.0
  ret float %r
}

; CHECK-LABEL: @two_factors_reassoc(
; CHECK: fmul
; CHECK-NOT: fmul
define float @two_factors_reassoc(float %x) {
  %a = fmul reassoc nsz float %x, 3.0
  %r = fmul reassoc nsz float %a, 5.0
  ret float %r
}

; CHECK-LABEL: @add_negated(
; CHECK: fsub float %p0, %p1
define float @add_negated(float %x, float %y) {
  %n = fneg float %y
  %r = fadd float %x, %n
  ret float %r
}

; CHECK-LABEL: @both_negated(
; CHECK: fmul float %p0, %p1
define float @both_negated(float %x, float %y) {
  %m = fneg float %x
  %n = fneg float %y
  %r = fmul float %m, %n
  ret float %r
}

; CHECK-LABEL: @positive_sign(
; CHECK: llvm.fabs
define float @positive_sign(float %x) {
  %r = call float @llvm.copysign.f32(float %x, float 2.0)
  ret float %r
}

; CHECK-LABEL: @nan_is_left_to_the_gpu(
; CHECK: fdiv float
define float @nan_is_left_to_the_gpu() {
  %r = fdiv float 0.0, 0.0
  ret float %r
}

; CHECK-LABEL: @out_of_range_is_left_to_the_gpu(
; CHECK: fptosi
define i32 @out_of_range_is_left_to_the_gpu() {
  %r = fptosi float 1.0e10 to i32
  ret i32 %r
}

; CHECK-LABEL: @compare_with_nan(
; CHECK: ret i1 true
define i1 @compare_with_nan(float %x) {
  %r = fcmp ult float %x, 0x7FF8000000000000
  ret i1 %r
}

; CHECK-LABEL: @compare_with_itself(
; CHECK: fcmp oeq
define i1 @compare_with_itself(float %x) {
  %r = fcmp oeq float %x, %x
  ret i1 %r
}

; CHECK-LABEL: @negated_comparison(
; CHECK: fcmp uge
define i1 @negated_comparison(float %x, float %y) {
  %c = fcmp olt float %x, %y
  %r = xor i1 %c, true
  ret i1 %r
}

; CHECK-LABEL: @needs_no_double(
; CHECK: fmul float
; CHECK-NOT: double
define float @needs_no_double(float %x) {
  %w = fpext float %x to double
  %h = fmul double %w, 1.5
  %r = fptrunc double %h to float
  ret float %r
}

; CHECK-LABEL: @needs_double(
; CHECK: fmul double
define float @needs_double(float %x) {
  %w = fpext float %x to double
  %h = fmul double %w, 0.1
  %r = fptrunc double %h to float
  ret float %r
}

; Two products become one, which may not be fused.
; CHECK-LABEL: @merged_fusion(
; CHECK: fmul float
; CHECK-NOT: fmul
define float @merged_fusion(float %x, float %y) {
  %a = fmul contract float %x, %y
  %b = fmul float %x, %y
  %r = fadd contract float %a, %b
  ret float %r
}
