; RUN: --passes=inline --print-after=inline

define internal void @wait(i1 %forever) {
  br label %loop
loop:
  br i1 %forever, label %loop, label %done
done:
  ret void
}

; With this argument the callee never returns, so nothing is left of the code after the call.
; CHECK-LABEL: @stranded(
; CHECK-NOT: store
define ptx_kernel void @stranded(ptr %out) {
  call void @wait(i1 true)
  store i32 1, ptr %out
  ret void
}
