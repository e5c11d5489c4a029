; RUN: -O2 --print-after=optimize

; Only an optimiser marks calls `tail`, so the loop is taken to have survived one.
; CHECK-LABEL: @kept(
; CHECK: store
; CHECK-NOT: store
define void @kept(ptr %p) {
entry:
  %thread = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store volatile i32 %thread, ptr %p
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}
