; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @first(
; CHECK: store volatile i32 7
; CHECK: phi i32
; CHECK-NOT: store
; CHECK: ret i32
define i32 @first(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i32 %i, 0
  br i1 %first, label %start, label %latch
start:
  store volatile i32 7, ptr %p
  br label %latch
latch:
  %seen = load volatile i32, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %seen
}

; This counter may come back to 0.
; CHECK-LABEL: @wraps(
; CHECK: icmp eq i8
; CHECK: store volatile i32 7
; CHECK-NOT: store
define void @wraps(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i8 %i, 0
  br i1 %first, label %start, label %latch
start:
  store volatile i32 7, ptr %p
  br label %latch
latch:
  %more = load volatile i1, ptr %p
  %next = add i8 %i, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}
