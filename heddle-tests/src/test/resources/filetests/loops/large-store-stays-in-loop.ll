; A constant that may only be stored is too large to be held in registers.
; RUN: -O2

; CHECK-LABEL: clear_often(
; CHECK: 400000
define void @clear_often(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store [100000 x i32] zeroinitializer, ptr %p
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
