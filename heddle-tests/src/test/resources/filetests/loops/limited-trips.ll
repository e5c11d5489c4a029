; A loop is unrolled fully where its trip count has a limit.
; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @two_tests(
; CHECK-COUNT-5: store volatile
; CHECK-NOT: store volatile
define void @two_tests(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %fits = icmp slt i32 %next, 5
  %left = icmp slt i32 %next, %n
  %more = and i1 %fits, %left
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK-LABEL: @capped(
; CHECK-COUNT-6: store volatile
; CHECK-NOT: store volatile
define void @capped(ptr %p, i32 %n) {
entry:
  %end = call i32 @llvm.smin.i32(i32 %n, i32 6)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK-LABEL: @inclusive(
; CHECK-COUNT-4: store volatile
; CHECK-NOT: store volatile
define void @inclusive(ptr %p, i32 %n) {
entry:
  %end = and i32 %n, 3
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp ule i32 %next, %end
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK-LABEL: @from_thread(
; CHECK-COUNT-4: store volatile
; CHECK-NOT: store volatile
define void @from_thread(ptr %p, i32 %n) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ %thread, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1024
  %more = icmp slt i32 %next, 4096
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @relative(
; CHECK-COUNT-3: store volatile
; CHECK-NOT: store volatile
define void @relative(ptr %p, i32 %n) {
entry:
  %end = add nsw i32 %n, 3
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A start that may be negative gives no limit: there are eight copies and a remainder.
; CHECK-LABEL: @negative_start(
; CHECK-COUNT-9: store volatile
; CHECK-NOT: store volatile
define void @negative_start(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 3
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; The count of an outer loop holds although the loop inside is unrolled too.
; CHECK-LABEL: @nested(
; CHECK-COUNT-2: call void @mark
; CHECK-NOT: @mark
define void @nested(ptr %p, i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  store volatile i32 %j, ptr %p
  %j.next = add nsw i32 %j, 1
  %again = icmp slt i32 %j.next, %n
  br i1 %again, label %inner, label %latch
latch:
  call void @mark()
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %outer, label %done, !llvm.loop !1
done:
  ret void
}

declare void @mark()

!0 = distinct !{!0, !{!"llvm.loop.unroll.enable"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 2}}

; No pragma asks for it, and the second test is behind a phi.
; CHECK-LABEL: @while_with_a_load(
; CHECK-COUNT-3: load i8
; CHECK-NOT: load i8
define i32 @while_with_a_load(ptr %text) {
entry:
  %count = alloca i32
  store i32 0, ptr %count
  br label %test
test:
  %i = load i32, ptr %count
  %fits = icmp slt i32 %i, 3
  br i1 %fits, label %read, label %join
read:
  %at = getelementptr i8, ptr %text, i32 %i
  %letter = load i8, ptr %at
  %is_set = icmp ne i8 %letter, 0
  br label %join
join:
  %more = phi i1 [ false, %test ], [ %is_set, %read ]
  br i1 %more, label %step, label %done
step:
  %next = add nsw i32 %i, 1
  store i32 %next, ptr %count
  br label %test
done:
  ret i32 %i
}
