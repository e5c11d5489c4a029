; RUN: -mcpu=sm_90a
; CHECK-ERROR: unknown intrinsic llvm.nvvm.prefetch.tensormap.twice
define void @f(i32 %n, ptr %p) {
  call void @llvm.nvvm.prefetch.tensormap.twice(ptr %p)
  ret void
}

declare void @llvm.nvvm.prefetch.tensormap.twice(ptr)
