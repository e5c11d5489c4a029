; RUN: -O2

; CHECK-LABEL: only_read(
; CHECK: ld.global.nc
define ptx_kernel void @only_read(ptr addrspace(1) noalias %in, ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(1) %in
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: written_through_select(
; CHECK-NOT: .nc
define ptx_kernel void @written_through_select(ptr addrspace(1) noalias %in, ptr addrspace(1) %out, i1 %c) {
  %v = load i32, ptr addrspace(1) %in
  %either = select i1 %c, ptr addrspace(1) %in, ptr addrspace(1) %out
  %next = getelementptr i32, ptr addrspace(1) %either, i32 %v
  store i32 %v, ptr addrspace(1) %next
  ret void
}

; The caller may have written it earlier in the same launch.
; CHECK-LABEL: device_function(
; CHECK-NOT: .nc
define i32 @device_function(ptr addrspace(1) noalias readonly %in) {
  %v = load i32, ptr addrspace(1) %in
  ret i32 %v
}
