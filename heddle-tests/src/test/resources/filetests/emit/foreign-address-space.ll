; Pointers into a front end's own spaces can be passed, stored, offset and compared.
; RUN: -mcpu=sm_80 -O0
; RUN: -mcpu=sm_80 -O2
; CHECK: .param .u64 .ptr .align 1 keep_param_0
; CHECK: add.s64
; CHECK: setp.eq.s64
; CHECK: selp.b64
define ptx_kernel void @keep(ptr addrspace(10) %object, ptr %slot) {
  %derived = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  %field = getelementptr i8, ptr addrspace(11) %derived, i64 8
  %boxed = addrspacecast ptr %slot to ptr addrspace(11)
  %none = icmp eq ptr addrspace(10) %object, null
  %kept = select i1 %none, ptr addrspace(11) %boxed, ptr addrspace(11) %field
  store ptr addrspace(11) %kept, ptr %slot
  ret void
}
