; RUN: -mcpu=sm_80
; CHECK-ERROR: GPUs have no fp128 arithmetic
define fp128 @f(fp128 %x) {
  %y = fadd fp128 %x, %x
  ret fp128 %y
}
