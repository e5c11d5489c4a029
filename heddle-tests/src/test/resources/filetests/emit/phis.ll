; RUN: -mcpu=sm_80 -O0

; A counter stays in one register, and no conditional branch is `.uni`.
; CHECK-LABEL: .func counts(
; CHECK: mov.b32 [[I:%r\d+]], 0;
; CHECK-NEXT: [[LOOP:\S+]]:
; CHECK-NEXT: .pragma "nounroll";
; CHECK-NOT: mov
; CHECK: add.s32 [[I]], [[I]], 1;
; CHECK: @%p{{\d+}} bra [[LOOP]];
define void @counts(ptr %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %out
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; The old value is still wanted after the loop, so the new one needs another register.
; CHECK-LABEL: ) previous(
; CHECK: mov.b32 [[OLD:%r\d+]], [[NEW:%r\d+]];
; CHECK: add.s32 [[NEW]], [[OLD]], 1;
; CHECK: st.param.b32 [func_retval0], [[OLD]];
define i32 @previous(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
}

; A freeze never reads an unwritten register.
; CHECK-LABEL: ) frozen(
; CHECK: mov.b32 [[MAYBE:%r\d+]], 0;
; CHECK: ld.b32 [[MAYBE]],
define i32 @frozen(i1 %known, ptr %p) {
entry:
  br i1 %known, label %read, label %done
read:
  %v = load i32, ptr %p
  br label %done
done:
  %maybe = phi i32 [ undef, %entry ], [ %v, %read ]
  %fixed = freeze i32 %maybe
  ret i32 %fixed
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
