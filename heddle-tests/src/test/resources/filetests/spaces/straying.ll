; A step that is not inbounds may leave its space's window. Accesses still name the space, but
; whatever sees the generic address gets all its 64 bits.
; RUN: -mcpu=sm_80 -nvptx-short-ptr

@pool = internal addrspace(3) global [64 x i8] undef

; CHECK-LABEL: .entry stored(
; CHECK-DAG: cvta.shared.u64 [[START:%rd[0-9]+]]
; CHECK-DAG: add.s64 [[FAR:%rd[0-9]+]], [[START]]
; CHECK: st.global.{{.}}64 {{.*}}[[FAR]]
; CHECK: st.volatile.shared
define ptx_kernel void @stored(ptr %out, i64 %n, i64 %back) {
  %far = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @pool to ptr), i64 %n
  store ptr %far, ptr %out
  %near = getelementptr i8, ptr %far, i64 %back
  store volatile i8 1, ptr %near
  ret void
}

; CHECK-LABEL: .entry compared(
; CHECK: setp.lt.u64
define ptx_kernel void @compared(ptr %out, i64 %m, i64 %n) {
  %a = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @pool to ptr), i64 %m
  %b = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @pool to ptr), i64 %n
  %below = icmp ult ptr %a, %b
  store i1 %below, ptr %out
  ret void
}

; CHECK-LABEL: is_start(
; CHECK: setp.eq.{{.}}64
define internal i1 @is_start(ptr %p) noinline {
  %start = icmp eq ptr %p, addrspacecast (ptr addrspace(3) @pool to ptr)
  ret i1 %start
}

define ptx_kernel void @passed(ptr %out, i64 %n) {
  %far = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @pool to ptr), i64 %n
  %start = call i1 @is_start(ptr %far)
  store i1 %start, ptr %out
  ret void
}
