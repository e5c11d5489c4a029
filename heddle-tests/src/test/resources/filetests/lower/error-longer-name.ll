; A known name with another word after it is a different intrinsic.
; RUN: -mcpu=sm_80
; CHECK-ERROR: @llvm.round.down.f32 is not an intrinsic that Heddle supports
declare float @llvm.round.down.f32(float)

define float @f(float %x) {
  %y = call float @llvm.round.down.f32(float %x)
  ret float %y
}
