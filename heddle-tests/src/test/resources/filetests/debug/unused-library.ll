; RUN: -mcpu=sm_75 --link %S/inputs/full.ll

; CHECK-NOT: debug
; CHECK: ret;
define ptx_kernel void @k() {
  ret void
}
