; RUN: -mcpu=sm_80
; CHECK-ERROR: with the rounding mode round.tonearestaway
define half @f(float %x) {
  %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.tonearestaway")
  ret half %r
}
