; RUN: -mcpu=sm_80
; CHECK-ERROR: @llvm.square.f32 is not an intrinsic that Heddle supports
declare float @llvm.square.f32(float)

define float @f(float %x) {
  %y = call float @llvm.square.f32(float %x)
  ret float %y
}
