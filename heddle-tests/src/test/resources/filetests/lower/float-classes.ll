; RUN: -O2

; CHECK-LABEL: is_nan(
; CHECK: setp.nan.f32
define i1 @is_nan(float %x) {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 3)
  ret i1 %r
}

; CHECK-LABEL: is_infinite(
; CHECK: setp.eq.f64 {{.*}} 0d7FF0000000000000
define i1 @is_infinite(double %x) {
  %r = call i1 @llvm.is.fpclass.f64(double %x, i32 516)
  ret i1 %r
}

; CHECK-LABEL: is_finite(
; CHECK: setp.ne.f32 {{.*}} 0f7F800000
define i1 @is_finite(float %x) {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 504)
  ret i1 %r
}
