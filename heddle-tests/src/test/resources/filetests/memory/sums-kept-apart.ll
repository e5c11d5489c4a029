; A sum with nsw stays apart from one inside it that may wrap. That hides no counter and no distance.
; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @distance(
; CHECK: ret i32 3
define i32 @distance(i32 %x) {
  %i = add i32 %x, 1
  %after = add nsw i32 %i, 2
  %r = sub i32 %after, %x
  ret i32 %r
}

; CHECK-LABEL: @range(
; CHECK-COUNT-4: store volatile
; CHECK-NOT: {{store|br i1}}
; CHECK: }
define void @range(ptr %p, i32 %x) {
entry:
  %start = add i32 %x, 1
  %end = add nsw i32 %start, 4
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @two_steps(
; CHECK: [[I:%[\w.]+]] = phi i32
; CHECK: add i32 [[I]], 2
define void @two_steps(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %half = add i32 %i, 1
  %next = add nsw i32 %half, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
