; RUN: -mcpu=sm_80
; CHECK-ERROR: :4:{{.*}}an address space that NVPTX lacks can be neither accessed
define i32 @read(ptr addrspace(10) %object) {
  %r = load i32, ptr addrspace(10) %object
  ret i32 %r
}
