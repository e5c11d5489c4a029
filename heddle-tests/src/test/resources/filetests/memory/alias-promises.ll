; RUN: -mcpu=sm_80

; CHECK-LABEL: scopes(
; CHECK: ld.global.v2
; CHECK: st.global.v2
define void @scopes(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) %in, align 8, !alias.scope !2
  store i32 %a, ptr addrspace(1) %out, align 8, !noalias !2
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %b = load i32, ptr addrspace(1) %in1, !alias.scope !2
  store i32 %b, ptr addrspace(1) %out1, !noalias !2
  ret void
}

; The store excludes only one of the load's two scopes.
; CHECK-LABEL: part_of_the_scopes(
; CHECK-COUNT-2: ld.global
define i32 @part_of_the_scopes(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load i32, ptr addrspace(1) %p, !alias.scope !4
  store i32 %a, ptr addrspace(1) %q, !noalias !2
  %b = load i32, ptr addrspace(1) %p, !alias.scope !4
  ret i32 %b
}

define internal void @copy_pair(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
  %a = load i32, ptr addrspace(1) %in, align 8
  store i32 %a, ptr addrspace(1) %out, align 8
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %b = load i32, ptr addrspace(1) %in1
  store i32 %b, ptr addrspace(1) %out1
  ret void
}

; Each call promises something about itself alone: %r may be %p.
; CHECK-LABEL: inlined(
; CHECK: ld.global.v2
; CHECK: st.global.v2
; CHECK: ld.global.v2
; CHECK: st.global.v2
; CHECK: ld.global.v2
define void @inlined(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r, ptr addrspace(1) %s) {
  call void @copy_pair(ptr addrspace(1) %p, ptr addrspace(1) %q)
  call void @copy_pair(ptr addrspace(1) %s, ptr addrspace(1) %r)
  call void @copy_pair(ptr addrspace(1) %p, ptr addrspace(1) %q)
  ret void
}

; A scope that starts in the loop says nothing about the stores of earlier iterations.
; CHECK-LABEL: scope_in_loop(
; CHECK: ld.global
; CHECK: $L
; CHECK: ld.global
define i32 @scope_in_loop(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n) {
entry:
  %first = load i32, ptr addrspace(1) %p
  br label %loop
loop:
  %i = phi i32 [%first, %entry], [%next, %write]
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %reads = icmp sgt i32 %i, 5
  br i1 %reads, label %read, label %write
read:
  %again = load i32, ptr addrspace(1) %p, !alias.scope !2
  br label %write
write:
  %step = phi i32 [1, %loop], [%again, %read]
  %at = getelementptr i32, ptr addrspace(1) %q, i32 %i
  store i32 %i, ptr addrspace(1) %at, !noalias !2
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

; CHECK-LABEL: types(
; CHECK: ld.global
; CHECK-NOT: ld.global
; CHECK: st.global.b8
; CHECK: ld.global
define i32 @types(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) {
  %a = load i32, ptr addrspace(1) %p, !tbaa !14
  store float 1.0, ptr addrspace(1) %q, !tbaa !15
  %b = load i32, ptr addrspace(1) %p, !tbaa !14
  store i8 1, ptr addrspace(1) %r, !tbaa !16
  %c = load i32, ptr addrspace(1) %p, !tbaa !14
  %ab = mul i32 %a, %b
  %abc = mul i32 %ab, %c
  ret i32 %abc
}

; CHECK-LABEL: one_buffer_as_two_types(
; CHECK-COUNT-2: ld.global
define i32 @one_buffer_as_two_types(ptr addrspace(1) %p, i64 %i) {
  %a = load i32, ptr addrspace(1) %p, !tbaa !14
  %q = getelementptr float, ptr addrspace(1) %p, i64 %i
  store float 1.0, ptr addrspace(1) %q, !tbaa !15
  %b = load i32, ptr addrspace(1) %p, !tbaa !14
  %ab = mul i32 %a, %b
  ret i32 %ab
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
!3 = distinct !{!3, !0}
!4 = !{!1, !3}
!10 = !{!"C"}
!11 = !{!"char", !10, i64 0}
!12 = !{!"int", !11, i64 0}
!13 = !{!"float", !11, i64 0}
!14 = !{!12, !12, i64 0}
!15 = !{!13, !13, i64 0}
!16 = !{!11, !11, i64 0}
