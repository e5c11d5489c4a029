; RUN: -mcpu=sm_80
; CHECK-ERROR: @kernel is a kernel, which can neither return a value nor be variadic
define ptx_kernel void @kernel(i32 %count, ...) {
  ret void
}
