; A front end may write SSA form and rotated loops itself. Nothing shows that it is optimised.
; RUN: -O2 --print-after=optimize

; CHECK-LABEL: @unrolled(
; CHECK: load
; CHECK-NOT: {{load|phi}}
; CHECK-COUNT-4: store volatile
; CHECK-NOT: store
define void @unrolled(ptr noalias %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %x = load i32, ptr %q
  store volatile i32 %x, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}
