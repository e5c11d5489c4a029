; RUN: -O2 --print-after=invariant-loads

; Nothing here shows raw input, so the loop is taken to have survived an optimiser.
; CHECK-LABEL: @kept(
; CHECK: store
; CHECK-NOT: store
define void @kept(ptr %p, i32 %n) {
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
