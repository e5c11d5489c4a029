; A call or assembly may hold a barrier although the front end has not marked it convergent.
; RUN: -mcpu=sm_60 -O3

define weak void @synchronise() {
  call void @llvm.nvvm.barrier0()
  ret void
}

; CHECK-LABEL: call_has_no_remainder(
; CHECK-COUNT-2: call.uni synchronise
; CHECK-NOT: call.uni synchronise
define void @call_has_no_remainder(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @synchronise()
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK-LABEL: assembly_has_no_remainder(
; CHECK: bar.sync 0;
; CHECK-NOT: bar.sync
define void @assembly_has_no_remainder(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void asm sideeffect "bar.sync 0;", ""()
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: test_is_not_copied(
; CHECK: call.uni synchronise
; CHECK-NOT: call.uni synchronise
define void @test_is_not_copied(ptr %p) {
entry:
  br label %test
test:
  call void @synchronise()
  %left = load i32, ptr %p
  %more = icmp ne i32 %left, 0
  br i1 %more, label %work, label %done
work:
  store volatile i32 1, ptr %p
  br label %test
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 2}}
