; RUN: -mcpu=sm_80

; Memory may change its type, as with placement new. The float says nothing about the integers.
; CHECK-LABEL: overwritten(
; CHECK: st.global
; CHECK: ld.global
; CHECK: st.global
define i32 @overwritten(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  store i32 1, ptr addrspace(1) %p, !tbaa !4
  %r = load i32, ptr addrspace(1) %q, !tbaa !4
  store float 2.0, ptr addrspace(1) %p, !tbaa !5
  ret i32 %r
}

; The first store is of another type than the load, but the second one to that place is not.
; CHECK-LABEL: in_a_loop(
; CHECK: $L__BB
; CHECK: st.global
; CHECK: ld.global
; CHECK: bra
define i32 @in_a_loop(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  store i32 0, ptr addrspace(1) %p, !tbaa !5
  %skips = icmp eq i32 %i, 7
  br i1 %skips, label %latch, label %retype
retype:
  store i32 %i, ptr addrspace(1) %p, !tbaa !4
  %element = getelementptr i32, ptr addrspace(1) %q, i32 %i
  %read = load i32, ptr addrspace(1) %element, !tbaa !4
  br label %latch
latch:
  %step = phi i32 [1, %loop], [%read, %retype]
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}

!0 = !{!"Simple C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
