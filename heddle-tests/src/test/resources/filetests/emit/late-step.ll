; The step moves below the last use of the old value, so the counter needs no copy.
; RUN: -mcpu=sm_80 -O0

; CHECK: st.volatile.b32 [%rd{{\d+}}], [[I:%r\d+]];
; CHECK: add.s32 [[I]], [[I]], 3;
; CHECK-NEXT: bra
define void @counts(ptr %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 3
  store volatile i32 %i, ptr %out
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
