; nvlink must find a definition of each variable that the PTX declares.
; RUN: -mcpu=sm_80 -O0
; RUN: -mcpu=sm_80 -O2
; CHECK-NOT: unused
; CHECK: .extern .global {{.*}} used;
; CHECK-NOT: unused
@unused_weak = extern_weak addrspace(1) global i32
@used = external addrspace(1) global i32
@unused_strong = external addrspace(4) constant i32

define i32 @read() {
  %r = load i32, ptr addrspace(1) @used
  ret i32 %r
}
