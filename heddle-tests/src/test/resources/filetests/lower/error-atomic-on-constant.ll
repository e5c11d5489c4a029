; RUN: -mcpu=sm_80
; CHECK-ERROR: an atomic cannot write .const memory
define void @f(ptr addrspace(4) %p) {
  store atomic i32 0, ptr addrspace(4) %p monotonic, align 4
  ret void
}
