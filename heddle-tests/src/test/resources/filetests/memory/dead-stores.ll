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

; CHECK-LABEL: perhaps_last(
; CHECK: st.global
; CHECK: exit
; CHECK: st.global
define void @perhaps_last(ptr addrspace(1) %p, i1 %stop) {
  store i32 1, ptr addrspace(1) %p
  call void asm sideeffect "@$0 exit;", "b"(i1 %stop) memory(none)
  store i32 2, ptr addrspace(1) %p
  ret void
}
