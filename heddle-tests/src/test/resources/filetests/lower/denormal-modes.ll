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

; CHECK-LABEL: to_bfloat(
; CHECK: mul.rn.ftz.f32 [[FLUSHED:%r\d+]], {{%r\d+}}, 0f3F800000;
; CHECK: cvt.rn.bf16.f32 {{%rs\d+}}, [[FLUSHED]];
define bfloat @to_bfloat(float %x) "denormal-fp-math"="preserve-sign" {
  %r = fptrunc float %x to bfloat
  ret bfloat %r
}

; CHECK-LABEL: up_to_half(
; CHECK: mul.rn.ftz.f32 [[FLUSHED:%r\d+]], {{%r\d+}}, 0f3F800000;
; CHECK: cvt.rp.f16.f32 {{%rs\d+}}, [[FLUSHED]];
define half @up_to_half(float %x) "denormal-fp-math"="preserve-sign" {
  %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.upward")
  ret half %r
}

; CHECK-LABEL: directed(
; CHECK: selp.b32 [[FLUSHED:%r\d+]],
; CHECK: sqrt.rz.f32 {{%r\d+}}, [[FLUSHED]];
define float @directed(float %x) "denormal-fp-math-f32"="ieee,preserve-sign" {
  %r = call float @llvm.experimental.constrained.sqrt.f32(float %x, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  ret float %r
}

; CHECK-LABEL: logarithm(
; CHECK: selp.b32 [[FLUSHED:%r\d+]],
; CHECK: lg2.approx.f32 {{%r\d+}}, [[FLUSHED]];
define float @logarithm(float %x) "denormal-fp-math-f32"="ieee,preserve-sign" {
  %r = call afn float @llvm.log2.f32(float %x)
  ret float %r
}
