; RUN: -mcpu=sm_80

; CHECK-LABEL: both(
; CHECK-NOT: selp
; CHECK: mul.rn.ftz.f32
define float @both(float %x) "denormal-fp-math"="preserve-sign" {
  %r = fmul float %x, %x
  ret float %r
}

; Results need not be flushed, and inputs must not be.
; CHECK-LABEL: results(
; CHECK-NOT: selp
; CHECK: mul.rn.f32
define float @results(float %x) "denormal-fp-math-f32"="preserve-sign,ieee" {
  %r = fmul float %x, %x
  ret float %r
}

; CHECK-LABEL: inputs(
; CHECK: and.b32 [[ZERO:%r\d+]], [[X:%r\d+]], -2147483648;
; CHECK: selp.b32 [[FLUSHED:%r\d+]], [[ZERO]], [[X]],
; CHECK: mul.rn.f32 {{%r\d+}}, [[FLUSHED]], [[FLUSHED]];
define float @inputs(float %x) denormal_fpenv(float: ieee|preservesign) {
  %r = fmul float %x, %x
  ret float %r
}

; CHECK-LABEL: positive(
; CHECK: selp.b32 [[FLUSHED:%r\d+]], 0,
; CHECK: cvt.f64.f32 {{%rd\d+}}, [[FLUSHED]];
define double @positive(float %x) "denormal-fp-math-f32"="positive-zero,positive-zero" {
  %r = fpext float %x to double
  ret double %r
}
