; RUN: -mcpu=sm_80
; CHECK-ERROR: an atomic i64 must have align 8
define i64 @f(ptr %p) {
  %v = load atomic i64, ptr %p monotonic, align 4
  ret i64 %v
}
