; RUN: -O2 --print-after=dead-code
declare double @llvm.fabs.f64(double)

; CHECK: fcmp uno double %p0, %p0
define i1 @is_nan(double %x) {
  %size = call double @llvm.fabs.f64(double %x)
  %r = fcmp ugt double %size, 0x7FF0000000000000
  ret i1 %r
}
