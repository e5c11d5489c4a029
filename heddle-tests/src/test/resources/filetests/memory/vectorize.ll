; RUN: -O2

; CHECK-LABEL: swap(
; CHECK: ld.global.v2
; CHECK: st.global.v2
define void @swap(ptr addrspace(1) %p) {
  %q = getelementptr float, ptr addrspace(1) %p, i64 1
  %a = load float, ptr addrspace(1) %p, align 8
  %b = load float, ptr addrspace(1) %q, align 4
  store float %a, ptr addrspace(1) %q, align 4
  store float %b, ptr addrspace(1) %p, align 8
  ret void
}

; CHECK-LABEL: halves(
; CHECK: ld.global.{{[bu]}}32
; CHECK-NOT: ld.global
define i16 @halves(ptr addrspace(1) %p) {
  %q = getelementptr i16, ptr addrspace(1) %p, i64 1
  %a = load i16, ptr addrspace(1) %p, align 4
  %b = load i16, ptr addrspace(1) %q, align 2
  %r = add i16 %a, %b
  ret i16 %r
}

; CHECK-LABEL: unaligned(
; CHECK-NOT: .v2
define i32 @unaligned(ptr addrspace(1) %p) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = load i32, ptr addrspace(1) %p, align 4
  %b = load i32, ptr addrspace(1) %q, align 4
  %r = add i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: store_between(
; CHECK-NOT: .v2
define i32 @store_between(ptr addrspace(1) %p, ptr addrspace(1) %other) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = load i32, ptr addrspace(1) %p, align 8
  store i32 %a, ptr addrspace(1) %other
  %b = load i32, ptr addrspace(1) %q, align 4
  ret i32 %b
}
