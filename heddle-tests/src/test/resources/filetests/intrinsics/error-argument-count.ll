; RUN: -mcpu=sm_90a
; CHECK-ERROR: llvm.nvvm.bar.warp.sync takes 1 argument, but the call has 0
define void @f(i32 %n, ptr %p) {
  call void @llvm.nvvm.bar.warp.sync()
  ret void
}

declare void @llvm.nvvm.bar.warp.sync()
