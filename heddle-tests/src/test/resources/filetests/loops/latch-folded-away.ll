; RUN: -O3 -mcpu=sm_80
; The second copy always leaves at its first test, so it has no latch that leads back.
; CHECK-COUNT-2: st.volatile.global
; CHECK-NOT: st.volatile.global
define void @f(ptr addrspace(1) %p, i32 %first) {
entry:
  br label %head
head:
  %state = phi i32 [ %first, %entry ], [ 2, %latch ]
  store volatile i32 %state, ptr addrspace(1) %p
  %fresh = icmp eq i32 %state, 0
  br i1 %fresh, label %latch, label %done
latch:
  %seen = load volatile i32, ptr addrspace(1) %p
  %again = icmp ne i32 %seen, 0
  br i1 %again, label %head, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
