; RUN: -mcpu=sm_90a
; CHECK-ERROR: must be from 0 to 15, but is 16
define void @f(i32 %n, ptr %p) {
  call void @llvm.nvvm.barrier.cta.sync.all(i32 16)
  ret void
}

declare void @llvm.nvvm.barrier.cta.sync.all(i32)
