; A convergent operation stays with the threads that reach it, even if it touches no memory.
; RUN: -mcpu=sm_70 -O3

; CHECK-LABEL: not_hoisted(
; CHECK: bra
; CHECK: call.uni {{.*}}vote,
define i32 @not_hoisted(i1 %c) {
entry:
  br i1 %c, label %some, label %done
some:
  %v = call i32 @vote()
  br label %done
done:
  %r = phi i32 [ %v, %some ], [ 0, %entry ]
  ret i32 %r
}

; CHECK-LABEL: not_sunk(
; CHECK-NOT: bra
; CHECK: call.uni {{.*}}vote,
define void @not_sunk(i1 %c, ptr %out) {
  %v = call i32 @vote()
  br i1 %c, label %some, label %done
some:
  store i32 %v, ptr %out
  br label %done
done:
  ret void
}

; Threads in a remainder loop would vote apart from those in the unrolled one, so there is none.
; CHECK-LABEL: no_remainder(
; CHECK-COUNT-4: call.uni {{.*}}vote,
; CHECK-NOT: vote,
define i32 @no_remainder(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %v = call i32 @vote()
  %total = add i32 %sum, %v
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret i32 %total
}

declare i32 @vote() convergent memory(none) willreturn nounwind

!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 4}}

; A variable in memory shows that the module has not been optimised.
define i32 @raw(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %r = load i32, ptr %slot
  ret i32 %r
}
