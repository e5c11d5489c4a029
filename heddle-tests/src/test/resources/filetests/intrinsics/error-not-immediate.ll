; RUN: -mcpu=sm_90a
; CHECK-ERROR: argument 1 of llvm.nvvm.cp.async.wait.group must be the constant
define void @f(i32 %n, ptr %p) {
  call void @llvm.nvvm.cp.async.wait.group(i32 %n)
  ret void
}

declare void @llvm.nvvm.cp.async.wait.group(i32)
