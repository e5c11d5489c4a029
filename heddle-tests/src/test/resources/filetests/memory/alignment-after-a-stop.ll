; An access proves an alignment only for threads that reach it.
; RUN: -O2

; CHECK-LABEL: proved_too_late(
; CHECK-NOT: .v2
; CHECK: call
define float @proved_too_late(ptr addrspace(1) %p) {
  %p2 = getelementptr float, ptr addrspace(1) %p, i64 2
  %p3 = getelementptr float, ptr addrspace(1) %p, i64 3
  %a = load float, ptr addrspace(1) %p2, align 4
  %b = load float, ptr addrspace(1) %p3, align 4
  %sum = fadd float %a, %b
  call void @may_exit(float %sum)
  %c = load float, ptr addrspace(1) %p, align 8
  ret float %c
}

; CHECK-LABEL: proved_in_time(
; CHECK: call
; CHECK: ld.global.v2
define float @proved_in_time(ptr addrspace(1) %p) {
  %p2 = getelementptr float, ptr addrspace(1) %p, i64 2
  %p3 = getelementptr float, ptr addrspace(1) %p, i64 3
  %c = load float, ptr addrspace(1) %p, align 8
  call void @may_exit(float %c)
  %a = load float, ptr addrspace(1) %p2, align 4
  %b = load float, ptr addrspace(1) %p3, align 4
  %sum = fadd float %a, %b
  ret float %sum
}

declare void @may_exit(float)
