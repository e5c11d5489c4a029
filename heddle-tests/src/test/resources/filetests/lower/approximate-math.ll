; RUN: -mcpu=sm_80
; CHECK-NOT: __nv_
; CHECK-DAG: sin.approx.f32
; CHECK-DAG: ex2.approx.f32
; CHECK-DAG: lg2.approx.f32
; CHECK-DAG: tanh.approx.f32
; CHECK-NOT: call
define float @all(float %x) {
  %a = call afn float @llvm.sin.f32(float %x)
  %b = call afn float @llvm.exp.f32(float %a)
  %c = call afn float @llvm.log10.f32(float %b)
  %d = call afn float @llvm.tanh.f32(float %c)
  %e = call float @llvm.powi.f32.i32(float %d, i32 -3)
  ret float %e
}
