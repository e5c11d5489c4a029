; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @short(
; CHECK-NOT: phi
; CHECK: store volatile i32 3
; CHECK-NEXT: ret
define void @short(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @forbidden(
; CHECK: phi
; CHECK: store
; CHECK-NOT: store
; CHECK: }
define void @forbidden(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @long_but_requested(
; CHECK-NOT: phi
; CHECK: store volatile i32 999
define void @long_but_requested(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 1000
  br i1 %more, label %loop, label %end, !llvm.loop !1
end:
  ret void
}

; Three copies, and the loop itself for what is left.
; CHECK-LABEL: @three_times(
; CHECK-COUNT-4: store
; CHECK-NOT: store
; CHECK: }
define void @three_times(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !2
end:
  ret void
}

; CHECK-LABEL: @barrier_gets_no_remainder(
; CHECK: barrier
; CHECK-NOT: barrier
; CHECK: }
define void @barrier_gets_no_remainder(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  call void @llvm.nvvm.barrier0()
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @requested_with_barrier_keeps_its_tests(
; CHECK-COUNT-3: br i1
; CHECK-NOT: br i1
; CHECK: }
define void @requested_with_barrier_keeps_its_tests(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  call void @llvm.nvvm.barrier0()
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !3
end:
  ret void
}

; CHECK-LABEL: @array_ends_in_registers(
; CHECK-NOT: alloca
; CHECK: store i32 5, ptr %p0
define void @array_ends_in_registers(ptr %p, i32 %n) {
entry:
  %array = alloca [8 x i32]
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %element = getelementptr i32, ptr %array, i32 %i
  store i32 %i, ptr %element
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 8
  br i1 %more, label %loop, label %end
end:
  %sixth = getelementptr i32, ptr %array, i32 5
  %x = load i32, ptr %sixth
  store i32 %x, ptr %p
  ret void
}

; CHECK-LABEL: @halving(
; CHECK-NOT: phi
; CHECK: store volatile i32 1,
; CHECK-NEXT: ret
define void @halving(ptr %p) {
entry:
  br label %test
test:
  %step = phi i32 [16, %entry], [%half, %body]
  %more = icmp sgt i32 %step, 0
  br i1 %more, label %body, label %end
body:
  store volatile i32 %step, ptr %p
  %half = sdiv i32 %step, 2
  br label %test
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.enable"}}
!2 = distinct !{!2, !{!"llvm.loop.unroll.count", i32 3}}
!3 = distinct !{!3, !{!"llvm.loop.unroll.count", i32 3}}

; A variable in memory shows that the module has not been optimised.
define i32 @raw(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}
