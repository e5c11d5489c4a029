; RUN: -O2

; CHECK-LABEL: overwritten(
; CHECK: st.global
; CHECK-NOT: st.global
define void @overwritten(ptr addrspace(1) %p, i32 %a, i64 %b) {
  store i32 %a, ptr addrspace(1) %p, align 8
  store i64 %b, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: perhaps_read(
; CHECK-COUNT-2: st.global
define void @perhaps_read(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %a) {
  store i32 %a, ptr addrspace(1) %p
  %b = load i32, ptr addrspace(1) %q
  store i32 %b, ptr addrspace(1) %p
  ret void
}
