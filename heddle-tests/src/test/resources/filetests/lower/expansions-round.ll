; ptxas would fuse the additions and multiplications of an expansion that had no .rn.
; RUN: -mcpu=sm_52
; CHECK: mul.rn.f32
; CHECK-NOT: {{(add|sub|mul)\.f(32|64)}}
define void @expansions(ptr %out, half %h, float %f, double %d, i32 %n, i128 %wide) {
  %product = fmul half %h, %h
  %sum = fadd half %product, %h
  %fused = call half @llvm.fma.f16(half %sum, half %h, half %h)
  store volatile half %fused, ptr %out
  %scaled = call float @llvm.ldexp.f32.i32(float %f, i32 %n)
  %rounded = call float @llvm.round.f32(float %scaled)
  store volatile float %rounded, ptr %out
  %narrow = fptrunc double %d to bfloat
  store volatile bfloat %narrow, ptr %out
  %converted = uitofp i128 %wide to double
  store volatile double %converted, ptr %out
  ret void
}
