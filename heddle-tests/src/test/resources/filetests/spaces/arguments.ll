; RUN: -O2 --print-after=invariant-loads

@tile = internal addrspace(3) global [256 x i32] undef
@hook = addrspace(1) global ptr @address_taken

; CHECK-LABEL: define internal void @always_shared(
; CHECK: store i32 1, ptr addrspace(3)
define internal void @always_shared(ptr %p) noinline {
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: define internal void @mixed(
; CHECK: store i32 2, ptr %p0
define internal void @mixed(ptr %p) noinline {
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: define internal void @address_taken(
; CHECK: store i32 3, ptr %p0
define internal void @address_taken(ptr %p) noinline {
  store i32 3, ptr %p
  ret void
}

define ptx_kernel void @kernel(ptr %global) {
  %shared = addrspacecast ptr addrspace(3) @tile to ptr
  call void @always_shared(ptr %shared)
  call void @mixed(ptr %shared)
  call void @mixed(ptr %global)
  call void @address_taken(ptr %shared)
  ret void
}
